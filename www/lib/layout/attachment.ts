// The element that `beam` and `emitter` are attached to, which is the tag's one child.

import { isContent } from "../common/flat-tree.js";
import { ExtraSheet } from "../dom/extra-sheet.js";

/** A tag that has one of these was meant to be a box. */
const SIZES = ["width", "height", "min-height", "aspect-ratio", "padding-top"];
const MOVES = /transform|translate|scale|rotate|Radius|[wW]idth|[hH]eight|margin|padding|^(top|left|right|bottom)$/;

export class Attachment {
  subject: HTMLElement | undefined;
  /** The tag has no box that holds the subject, so the drawing takes the subject's own. */
  isLoose = false;
  readonly #sheet = new ExtraSheet("all");
  /** The last that was found to be inline. */
  #inlineSubject: HTMLElement | undefined;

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
    if (inlineSubject !== this.#inlineSubject) this.#flowInline(!!inlineSubject);
    this.#inlineSubject = inlineSubject;
    this.isLoose = !!this.subject && !(host.clientWidth && host.clientHeight);
  }

  /** Round a button in a line of text, the tag stays in that line, as it was before the script came. */
  #flowInline(isInline: boolean): void {
    this.#sheet.write(this.root, isInline ? ":host(:not([hidden])){display:inline!important}" : "");
    // The sizes of an inline box are those that the page has asked for.
    const style = getComputedStyle(this.host);
    const isSized = isInline && SIZES.some((name) => !/^(auto|0px)$/.test(style.getPropertyValue(name)));
    if (isInline) this.#sheet.write(this.root, isSized ? "" : ":host(:not([hidden])){display:inline}");
  }
}

function onlyChildOf({ childNodes }: Element): HTMLElement | undefined {
  let only: Node | undefined;
  for (const node of childNodes) {
    if (!isContent(node)) continue;
    if (only) return undefined;
    only = node;
  }
  return only?.nodeType === Node.ELEMENT_NODE ? (only as HTMLElement) : undefined;
}
