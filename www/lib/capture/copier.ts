// Copies a tree of HTML or SVG with its computed styles, so that it looks the same with none of the page around it.

import { languageOf, selfAndAncestors, textBackgroundOwner } from "../common/flat-tree.js";
import { hasForcedColors } from "../dom/page-state.js";
import { isHtml, px } from "./boxes.js";
import { canvasTextCopy } from "./canvas-text.js";
import { addStyles } from "./clipped-box.js";
import { partRulesOf } from "./control-parts.js";
import { DefaultStyles, mendControl } from "./controls.js";
import { Definitions, SVG } from "./definitions.js";
import { familiesOf } from "./fonts.js";
import { passUpMargins } from "./margins.js";
import { type Media, STOOD_IN_FOR } from "./media.js";
import { type PlannedElement, type PlannedText, planCopy } from "./plan.js";
import { COUNTERS, pseudoElementsOf } from "./pseudo.js";
import { boxStyles, declarationsOf, drawingStyles } from "./styles.js";

/** In an SVG picture, Firefox seldom draws a background that shows through text, and no probe tells when. */
const LOSES_TEXT_BACKGROUND = CSS.supports("-moz-appearance", "none");

export interface CopyTarget {
  readonly root: HTMLElement;
  /** The part of the screen that is wanted. */
  readonly view: DOMRect;
  /** All else in the root only keeps its room. */
  readonly only?: Element;
  /** The tag whose content is wanted. Its own boxes are left out. */
  readonly tag?: Element;
  /** The root is an <svg> that is wanted as a drawing, with nothing of its box on the page. */
  readonly isDrawing?: boolean;
}

export class Copier {
  readonly families = new Set<string>();
  /** Of pseudo-elements, whose text we cannot draw ourselves. */
  readonly pseudoFamilies = new Set<string>();
  readonly rules: string[] = [];
  readonly definitions: Definitions;
  /** The copy of `only`. */
  only: HTMLElement | undefined;
  readonly #defaultStyles = new DefaultStyles();
  /** Nothing in it loads or runs. */
  readonly #inert = document.implementation.createHTMLDocument();
  readonly #floats: HTMLElement[] = [];

  /** Text in one of the `canvasFamilies` families is drawn by us, `scale` times as fine. */
  constructor(
    private readonly subject: CopyTarget,
    private readonly media: Media,
    private readonly canvasFamilies: ReadonlySet<string>,
    private readonly scale: number,
  ) {
    this.definitions = new Definitions(media);
  }

  /** It yields after each element, so that the page can be given a turn. */
  *copyAll(): Generator<void, HTMLElement> {
    const { root, view, tag } = this.subject;
    const copy = yield* this.#copy(planCopy(root, view, tag));
    for (const original of this.definitions.missing())
      this.definitions.add(yield* this.#copy(planCopy(original, view)));
    return copy;
  }

  /** Takes all that is ours out of the page. It can go on afterwards. */
  detach(): void {
    this.#defaultStyles.close();
  }

  *#copy({ node, children, clippedBox }: PlannedElement): Generator<void, HTMLElement> {
    const copy = node.matches(STOOD_IN_FOR) ? this.media.standIn(node) : this.#clone(node);
    const css = this.#stylesOf(node);
    copy.style.cssText = css;
    this.definitions.note(node, copy, css);
    const copies = new Map<Node, Node>();
    for (const child of children)
      copies.set(child.node, "text" in child ? this.#copyText(node, child) : yield* this.#copy(child));
    copy.append(...copies.values());
    if (!this.#isWanted(node)) addStyles(copy, "visibility:hidden");
    if (isHtml(node)) this.#mend(node, copy);
    if (clippedBox) clippedBox.pin(copy, copies, this.#floats);
    else passUpMargins(node, copy, copies);
    const whole = (isHtml(node) && mendControl(node, copy, this.#defaultStyles)) || copy;
    if (node === this.subject.only) this.only = whole;
    yield;
    return whole;
  }

  #clone(original: HTMLElement): HTMLElement {
    // A true copy of a custom element would run the page's code, and XML would take a colon for a prefix.
    const isPlain = !isHtml(original) || /^\w+$/.test(original.localName);
    const copy = this.#inert.adoptNode(isPlain ? original.cloneNode() : document.createElement("span")) as HTMLElement;
    // The copy is read as XML, in which a name such as `x-on:click` is an error.
    for (const { name, namespaceURI } of [...copy.attributes])
      if (!namespaceURI && /^(xmlns|on|\d)|[^\w-]/.test(name)) copy.removeAttribute(name);
    const language = original === this.subject.root ? languageOf(original) : original.lang;
    if (language) copy.setAttribute("lang", language);
    return copy;
  }

  #stylesOf(original: HTMLElement): string {
    const style = getComputedStyle(original);
    for (const family of familiesOf(style.fontFamily)) this.families.add(family);
    const { root, isDrawing } = this.subject;
    if (isDrawing && original === root) return drawingStyles(original, null);
    if ((original as Element as SVGElement).ownerSVGElement) return drawingStyles(original, original.parentElement);
    const isBox = isHtml(original) || original.namespaceURI === SVG;
    return isBox ? boxStyles(style) + declarationsOf(style, COUNTERS) : "";
  }

  #copyText(parent: HTMLElement, { node, text }: PlannedText): Node {
    const { fontFamily, visibility } = getComputedStyle(parent);
    const isDrawn = isHtml(parent) && text.trim() && visibility === "visible" && !parent.matches("option,textarea");
    if (isDrawn && this.#isWanted(parent)) {
      const lacksFont = familiesOf(fontFamily).some((name) => this.canvasFamilies.has(name));
      const backgroundOwner = lacksFont || LOSES_TEXT_BACKGROUND ? textBackgroundOwner(parent) : undefined;
      if (lacksFont || backgroundOwner) return canvasTextCopy(node, parent, backgroundOwner, this.scale);
    }
    return this.#inert.createTextNode(text);
  }

  #mend(original: HTMLElement, copy: HTMLElement): void {
    const style = getComputedStyle(original);
    // A length is written with few decimals. One that came out a hair short would wrap a line, or cut it off.
    if (style.width.endsWith("px")) copy.style.width = `${px(style.width) + 0.002}px`;
    if (style.textOverflow === "ellipsis" && original.scrollWidth === original.clientWidth)
      copy.style.textOverflow = "clip";
    // As a colour of its own it would be inherited by markers and first letters, whose `color` is another.
    if (style.webkitTextFillColor === style.color || hasForcedColors()) copy.style.webkitTextFillColor = "currentcolor";
    // A plain <hr> is drawn paler than the colour that it reports.
    if (style.borderStyle === "inset" && style.borderColor === style.color) copy.style.borderColor = "currentcolor";
    if (Number(style.webkitLineClamp) && style.display === "flow-root") copy.style.display = "-webkit-box";
    // A table's height is read with its caption and written without. Its rows have theirs.
    if ((original as HTMLTableElement).caption) copy.style.height = "auto";
    if (/auto|scroll/.test(style.overflow)) copy.style.overflow = "hidden";
    if (style.float !== "none") this.#floats.push(original);
    if (original.localName === "img") this.media.mendImage(original as HTMLImageElement, copy as HTMLImageElement);
    if (original.matches("ol>li")) copy.setAttribute("value", `${ordinalOf(original as HTMLLIElement)}`);
    this.#copyPseudoElements(original, copy);
  }

  #copyPseudoElements(original: HTMLElement, copy: HTMLElement): void {
    const parts = pseudoElementsOf(original);
    const rules = [...parts, ...partRulesOf(original)];
    if (rules.length) copy.dataset.copy = `${this.rules.length}`;
    const hiding = rules.length && !this.#isWanted(original) ? "visibility:hidden" : "";
    for (const { name, css } of rules) this.rules.push(`[data-copy="${copy.dataset.copy}"]${name}{${css}${hiding}}`);
    for (const { style } of parts) {
      for (const family of familiesOf(style.fontFamily)) {
        this.families.add(family);
        if (/^"\S/.test(style.content) && style.content !== '""' && style.fontFamily !== copy.style.fontFamily)
          this.pseudoFamilies.add(family);
      }
    }
  }

  #isWanted(element: Element): boolean {
    const { only, root } = this.subject;
    const around = only && [...selfAndAncestors(element)];
    // A definition from elsewhere on the page shows wherever it is used.
    return !around || around.includes(only as HTMLElement) || !around.includes(root);
  }
}

/** The items before it may be left out. */
function ordinalOf(item: HTMLLIElement): number {
  const list = item.parentElement as HTMLOListElement;
  const items = [...list.children].filter((each) => each.localName === "li") as HTMLLIElement[];
  const index = items.indexOf(item);
  const increment = list.reversed ? -1 : 1;
  const numbered = items.findLastIndex((each, at) => at <= index && each.hasAttribute("value"));
  if (numbered >= 0) return (items[numbered] as HTMLLIElement).value + increment * (index - numbered);
  return (list.reversed && !list.hasAttribute("start") ? items.length : list.start) + increment * index;
}
