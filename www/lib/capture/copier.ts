// Follows modern-screenshot through a tree. It tells the library what to leave out, and mends each element's copy.

import { failure } from "../common/errors.js";
import { selfAndAncestors } from "../common/geometry.js";
import { canvasTextCopy } from "./canvas-text.js";
import { addStyles, ClippedBox } from "./clipped-box.js";
import { DefaultStyles, mendControl } from "./controls.js";
import { familiesOf } from "./fonts.js";
import { passUpMargins } from "./margins.js";
import { type Media, STOOD_IN_FOR } from "./media.js";
import { pseudoRules } from "./pseudo.js";
import { childrenOf, isElement, isHtml, isText, px, textBackgroundOwner, viewInside } from "./tree.js";

const MAX_ELEMENTS = 5000;
/** These have no part in a still picture, or say again what another property does. */
const NOT_COPIED =
  /^(--|anchor|animation|app-region|caret|container|content-visibility|contain-intrinsic|cursor|inter|math|offset-|overscroll|pointer|position-|print|reading|scroll|speak|timeline|touch|transition|user|view|will|-webkit-(locale|tap|user))|(^|-)(inline|block)(-|$)|-(start|end)-(start|end)/;
/** In an SVG picture, Firefox seldom draws a background that shows through text, and no probe tells when. */
const LOSES_TEXT_BACKGROUND = CSS.supports("-moz-appearance", "none");
const INHERITED_PAINT = /^(fill|stroke|color$)/;

export interface CopyTarget {
  readonly root: HTMLElement;
  /** The part of the screen that is wanted. */
  readonly view: DOMRect;
  /** All else in the root only keeps its room. */
  readonly only?: Element;
  /** The tag whose content is wanted. Its own boxes are left out. */
  readonly tag?: Element;
}

interface Visit {
  readonly element: HTMLElement;
  view: DOMRect;
  readonly clippedBox: ClippedBox | undefined;
  /** The children that are copied, and those that a picture stands in for. */
  readonly kept: Node[];
}

export function copiedProperties(element: Element): string[] {
  return [...getComputedStyle(element)].filter((name) => !NOT_COPIED.test(name));
}

export class Copier {
  readonly families = new Set<string>();
  readonly rules: string[] = [];
  /** The copies of the root and of `only`. */
  readonly copies = new Map<Element, HTMLElement>();
  readonly #visits: Visit[] = [];
  readonly #defaultStyles = new DefaultStyles();
  #count = 0;

  /** Text in one of the `canvasFamilies` families is drawn by us, `scale` times as fine. */
  constructor(
    private readonly subject: CopyTarget,
    private readonly media: Media,
    private readonly properties: readonly string[],
    private readonly canvasFamilies: ReadonlySet<string>,
    private readonly scale: number,
  ) {
    this.#enter(subject.root, subject.view);
  }

  /** The library asks this of each child, just before it copies that. */
  readonly filter = (node: Node): boolean => {
    const visit = this.#visits.at(-1) as Visit;
    if (!this.#shows(node) || this.#visits.some(({ clippedBox }) => clippedBox?.dropped.has(node))) return false;
    visit.kept.push(node);
    if (!isElement(node)) return true;
    if (node.matches(STOOD_IN_FOR)) return false;
    this.#enter(node, visit.view);
    return true;
  };

  /** And it calls this once an element and all that is in it are copied. */
  finish(node: Node): void {
    const { element, clippedBox, kept } = this.#visits.at(-1) as Visit;
    const copy = node as HTMLElement;
    const copies = new Map<Node, Node>();
    const made = [...copy.childNodes];
    for (const child of kept) {
      const isStoodIn = isElement(child) && child.matches(STOOD_IN_FOR);
      copies.set(child, this.#mendChild(element, child, isStoodIn ? this.#standIn(child) : (made.shift() as Node)));
    }
    copy.replaceChildren(...copies.values());
    this.#leave();
    this.#mend(element, copy);
    if (clippedBox) clippedBox.pin(copy, copies);
    else passUpMargins(element, copy, copies);
    if (element === this.subject.root || element === this.subject.only) this.copies.set(element, copy);
  }

  /** Takes all that is ours out of the page. It can go on afterwards. */
  detach(): void {
    for (const { element } of this.#visits) Reflect.deleteProperty(element, "cloneNode");
    this.#defaultStyles.close();
  }

  /** The root has moved on the screen. */
  moveView(right: number, down: number): void {
    for (const visit of this.#visits) {
      const { x, y, width, height } = visit.view;
      visit.view = new DOMRect(x + right, y + down, width, height);
    }
  }

  #shows(node: Node): boolean {
    if (!isElement(node)) return isText(node);
    if (this.#isOurs(node) || node.matches("source,track,link,mote-layer,style,script")) return false;
    return !isHtml(node) || node.matches("option,optgroup") || getComputedStyle(node).display !== "none";
  }

  #isOurs(node: Node): boolean {
    return node.parentNode === this.subject.tag?.shadowRoot;
  }

  #enter(element: HTMLElement, around: DOMRect): void {
    if (++this.#count > MAX_ELEMENTS)
      throw failure("limit", `More than the limit of ${MAX_ELEMENTS} elements are in view to capture.`);
    const view = isHtml(element) ? viewInside(element, around) : around;
    const own = childrenOf(element).filter((child) => !this.#isOurs(child));
    this.#visits.push({ element, view, clippedBox: ClippedBox.of(element, own, view), kept: [] });
    // A true copy of a custom element would run the page's code.
    if (isHtml(element) && element.localName.includes("-"))
      element.cloneNode = () => element.ownerDocument.createElement("span");
  }

  #leave(): void {
    Reflect.deleteProperty((this.#visits.pop() as Visit).element, "cloneNode");
  }

  #standIn(original: HTMLElement): HTMLElement {
    const image = this.media.standIn(original);
    const style = getComputedStyle(original);
    for (const name of this.properties) image.style.setProperty(name, style.getPropertyValue(name));
    this.#hideUnlessWanted(original, image);
    return image;
  }

  #mendChild(parent: HTMLElement, original: Node, copy: Node): Node {
    if (isElement(original))
      return (isHtml(original) && mendControl(original, copy as HTMLElement, this.#defaultStyles)) || copy;
    const { fontFamily, visibility } = getComputedStyle(parent);
    if (
      isHtml(parent) &&
      original.textContent?.trim() &&
      visibility === "visible" &&
      this.#isWanted(parent) &&
      !parent.matches("option,textarea")
    ) {
      const lacksFont = familiesOf(fontFamily).some((name) => this.canvasFamilies.has(name));
      const backgroundOwner = lacksFont || LOSES_TEXT_BACKGROUND ? textBackgroundOwner(parent) : undefined;
      if (lacksFont || backgroundOwner) return canvasTextCopy(original as Text, parent, backgroundOwner, this.scale);
    }
    for (const { clippedBox } of this.#visits) copy.textContent = clippedBox?.texts.get(original) ?? copy.textContent;
    return copy;
  }

  #mend(original: HTMLElement, copy: HTMLElement): void {
    const style = getComputedStyle(original);
    for (const family of familiesOf(style.fontFamily)) this.families.add(family);
    // The copy is read as XML, in which a name such as `x-on:click` is an error.
    for (const { name, namespaceURI } of [...copy.attributes])
      if (!namespaceURI && /^xmlns|^\d|[^\w-]/.test(name)) copy.removeAttribute(name);
    this.#hideUnlessWanted(original, copy);
    if (!isHtml(original)) {
      if (original.localName !== "svg") inheritPaint(original, copy);
      return;
    }
    // A length is written with few decimals. One that came out a hair short would wrap a line.
    if (style.width.endsWith("px")) copy.style.width = `${px(style.width) + 0.002}px`;
    // As a colour of its own it would be inherited by markers and first letters, whose `color` is another.
    if (style.webkitTextFillColor === style.color) copy.style.webkitTextFillColor = "currentcolor";
    if (Number(style.webkitLineClamp) && style.display === "flow-root") copy.style.display = "-webkit-box";
    // A table's height is read with its caption and written without. Its rows have theirs.
    if ((original as HTMLTableElement).caption) copy.style.height = "auto";
    if (/auto|scroll/.test(style.overflow)) copy.style.overflow = "hidden";
    if (original.localName === "img") this.media.mendImage(original as HTMLImageElement, copy as HTMLImageElement);
    if (original.matches("ol>li")) copy.setAttribute("value", `${ordinalOf(original as HTMLLIElement)}`);
    const rules = pseudoRules(original, copy, `[data-copy="${this.rules.length}"]`);
    if (rules) copy.dataset.copy = `${this.rules.push(rules) - 1}`;
    if (rules && !this.#isWanted(original))
      this.rules.push(
        `[data-copy="${copy.dataset.copy}"]::before,[data-copy="${copy.dataset.copy}"]::after{visibility:hidden!important}`,
      );
  }

  #isWanted(element: Element): boolean {
    const { only } = this.subject;
    return !only || [...selfAndAncestors(element)].includes(only as HTMLElement);
  }

  #hideUnlessWanted(original: Element, copy: HTMLElement): void {
    if (!this.#isWanted(original)) addStyles(copy, "visibility:hidden");
  }
}

/** What is in a symbol takes its paint from wherever that is used. */
function inheritPaint(original: Element, copy: HTMLElement): void {
  const [own, around] = [original, original.parentElement ?? original].map((each) => getComputedStyle(each)) as [
    CSSStyleDeclaration,
    CSSStyleDeclaration,
  ];
  for (const name of [...copy.style])
    if (
      INHERITED_PAINT.test(name) &&
      own.getPropertyValue(name) === around.getPropertyValue(name) &&
      !original.hasAttribute(name)
    )
      copy.style.removeProperty(name);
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
