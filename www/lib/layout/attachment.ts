// The element that `beam` and `emitter` are attached to, which is the tag's one child.

import { isContent } from "../common/flat-tree.js";
import { ExtraSheet } from "../dom/extra-sheet.js";

const SIZES = ["width", "height", "min-height", "aspect-ratio", "padding-top"];
const MOVES = /transform|translate|scale|rotate|Radius|[wW]idth|[hH]eight|margin|padding|^(top|left|right|bottom)$/;

export class Attachment {
  subject: HTMLElement | undefined;
  /** The tag is only a wrapper, so the drawing takes the subject's own. */
  isLoose = false;
  readonly #sheet = new ExtraSheet("all");
  /** The last that was found to be inline. */
  #inlineSubject: HTMLElement | undefined;
  #isAroundControl = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly root: ShadowRoot,
  ) {}

  /** An animation is changing its outline. */
  get isMoving(): boolean {
    const moves = ({ effect, playState }: Animation): boolean =>
      playState === "running" &&
      (effect as KeyframeEffect)
        .getKeyframes()
        .flatMap(Object.keys)
        .some((name) => MOVES.test(name));
    return !!this.subject?.getAnimations().some(moves);
  }

  update(isWanted: boolean): void {
    const { host } = this;
    this.subject = isWanted ? onlyChildOf(host) : undefined;
    const style = this.subject && getComputedStyle(this.subject);
    const inlineSubject = style?.display.startsWith("inline") ? this.subject : undefined;
    const isNew = inlineSubject !== this.#inlineSubject;
    this.#inlineSubject = inlineSubject;
    // While a tag is inline or has no box, its sizes read as they were written.
    if (isNew && inlineSubject) this.#sheet.write(this.root, ":host{display:contents!important}");
    const hostStyle = getComputedStyle(host);
    if (isNew || (inlineSubject && hostStyle.display === "inline"))
      this.#isAroundControl = !!inlineSubject && !isSized(hostStyle);
    // It stays in its line of text, as it was before the script came.
    this.#sheet.write(this.root, this.#isAroundControl ? ":host(:not([hidden])){display:inline}" : "");
    this.isLoose = !!this.subject && (this.#isAroundControl || !(host.clientWidth && host.clientHeight));
  }
}

/** Whether the page means the tag to be a box of its own. */
function isSized(style: CSSStyleDeclaration): boolean {
  return (
    SIZES.some((name) => !/^(auto|0px)$/.test(style.getPropertyValue(name))) || /absolute|fixed/.test(style.position)
  );
}

function onlyChildOf({ childNodes }: Element): HTMLElement | undefined {
  let only: Node | undefined;
  for (const node of childNodes) {
    if (!isContent(node) || /^(STYLE|SCRIPT|TEMPLATE)$/.test(node.nodeName)) continue;
    if (only) return undefined;
    only = node;
  }
  const element = only?.nodeType === Node.ELEMENT_NODE ? (only as HTMLElement) : undefined;
  // Frameworks put wrappers with no box round a component.
  return element && getComputedStyle(element).display === "contents" ? onlyChildOf(element) : element;
}
