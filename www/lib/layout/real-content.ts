// The one rule for when a tag shows its real content though it has a frame: whenever the frame cannot stand in for it.

import { textBackgroundOwner } from "../common/flat-tree.js";
import { hasForcedColors, isPrinting } from "../dom/page-state.js";

const USE_EVENTS = ["selectionchange", "focusin", "focusout"];
const IN_TRANSITION = ":root:active-view-transition";

/** The documents whose view transitions resize a tag's probe. No event tells of one. */
const probed = new WeakSet<Document>();

export class RealContent {
  /** It shows, and the drawing does not. */
  isAlone = false;
  /** It shows over the drawing, since a copy has no caret or selection. */
  isInUse = false;
  isTypedIn = false;
  /** The drawing is a copy of words or HTML that are on the page. */
  isCopied = false;
  /** Its size changes when a view transition starts or ends. */
  readonly probe: HTMLElement = Object.assign(document.createElement("b"), { part: "transition-probe" });
  #listening: AbortController | undefined;

  /** `onChange` hears when it has changed by itself. */
  constructor(
    private readonly tag: HTMLElement,
    private readonly onChange: () => void,
  ) {}

  /** Returns whether that is new. */
  setCopied(isCopied: boolean): boolean {
    if (isCopied === this.isCopied) return false;
    this.isCopied = isCopied;
    this.#listening?.abort();
    this.#listening = new AbortController();
    const onUse = (): unknown => this.#followUse() && this.onChange();
    for (const type of isCopied ? USE_EVENTS : [])
      this.tag.ownerDocument.addEventListener(type, onUse, { signal: this.#listening.signal });
    this.#followUse();
    return true;
  }

  /** `picture` is the child that the drawing stands in for. */
  update(picture: HTMLElement | undefined): void {
    const isTakenAway = !!picture && (picture.matches(":fullscreen") || this.#flies(picture));
    this.isAlone = isTakenAway || isPrinting() || (this.isCopied && hasForcedColors());
  }

  /** A view transition moves the picture itself, and would leave the drawing behind. */
  #flies(picture: HTMLElement): boolean {
    const page = this.tag.ownerDocument;
    const isNamed = (each: Element | null): boolean =>
      !!each && each !== this.tag && !/^(none|)$/.test(getComputedStyle(each).getPropertyValue("view-transition-name"));
    if (![picture, picture.parentElement].some(isNamed) || !CSS.supports(`selector(${IN_TRANSITION})`)) return false;
    if (!probed.has(page) && page.defaultView) {
      const sheet = new page.defaultView.CSSStyleSheet();
      sheet.replaceSync(`${IN_TRANSITION} mote-fx::part(transition-probe){width:1px}`);
      page.adoptedStyleSheets.push(sheet);
      probed.add(page);
    }
    if (!this.probe.parentNode) this.tag.shadowRoot?.append(this.probe);
    return page.documentElement.matches(IN_TRANSITION);
  }

  /** Returns whether that has changed. */
  #followUse(): boolean {
    const { tag, isInUse, isTypedIn } = this;
    const selection = tag.ownerDocument.getSelection();
    const isSelected = !!selection && !selection.isCollapsed && selection.containsNode(tag, true);
    const focused = tag.matches(":focus-within:not(:focus)") ? focusedIn(tag.ownerDocument) : undefined;
    this.isTypedIn = this.isCopied && !!focused?.matches(":read-write");
    // Text with a background through it is hidden by moving it away, where its focus could not be seen.
    this.isInUse = this.isCopied && (isSelected || this.isTypedIn || (!!focused && !!textBackgroundOwner(tag)));
    return isInUse !== this.isInUse || isTypedIn !== this.isTypedIn;
  }
}

function focusedIn({ activeElement }: DocumentOrShadowRoot): Element | null {
  return (activeElement?.shadowRoot && focusedIn(activeElement.shadowRoot)) ?? activeElement;
}
