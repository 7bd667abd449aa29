// What a sequence adds to the page: the present step's description and link and, with `controls`, ways to turn it.

import type { Player } from "../common/types.js";
import { ExtraSheet } from "../dom/extra-sheet.js";
import { makeFocusable } from "../dom/focus.js";
import { makeButton } from "../layout/controls.js";
import type { View } from "../layout/view.js";
import type { Step } from "./steps.js";
import { FIELDS, listenForSwipes } from "./swipe.js";

const STYLES = [
  ".carousel,.carousel>a,.carousel>a>div{position:absolute;inset:0;pointer-events:none}",
  ".carousel>a[href]{pointer-events:auto}",
  ".carousel>span{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}",
  ".carousel>button{inset:calc(50% - 20px) auto auto}",
  ".carousel>.previous{inset-inline-start:8px}.carousel>.next{inset-inline-end:8px}",
  ".carousel>button::before{width:9px;height:9px;border-width:2px 2px 0 0;transform:rotate(45deg) translate(-1px,1px)}",
  ".carousel:not(.rtl)>.previous,.carousel.rtl>.next{scale:-1 1}",
  // In a low box, the button that pauses it would be in the way, so they line up beside that.
  ".carousel{container-type:size}@container (height<140px){.carousel>button.previous,.carousel>button.next{",
  "inset:auto 56px 8px auto}.carousel:not(.rtl)>button.previous,.carousel.rtl>button.next{right:104px}}",
  "slot.broken::slotted(img){content-visibility:hidden;color:#0000!important}",
].join("");
const SWIPE_STYLES = ":host{touch-action:pan-y pinch-zoom}";

export interface Slide {
  step: Step | undefined;
  index: number;
  count: number;
  /** The steps are the tag's children, so the first is on the page whichever shows. */
  coversChildren: boolean;
  /** The step itself is on the page, so it needs no stand-in for its description or its link. */
  isReal: boolean;
  /** The first of them did not load, and the browser shows a broken picture for it. */
  isFirstBroken: boolean;
  canTurn: boolean;
  /** It is turning by itself, which a screen reader should not keep announcing. */
  isAutomatic: boolean;
}

export class Carousel {
  /** The click under way is one that it passed on, so it is no trigger. */
  ownsClick = false;
  readonly #group = document.createElement("div");
  readonly #link = this.#group.appendChild(document.createElement("a"));
  readonly #picture = this.#link.appendChild(document.createElement("div"));
  readonly #buttons: HTMLButtonElement[];
  readonly #status = document.createElement("span");
  readonly #sheet = new ExtraSheet();
  #listening: AbortController | undefined;
  #isHovered = false;
  #isFocused = false;
  #original: Element | undefined;
  #isReal = false;

  constructor(
    private readonly view: View,
    private readonly turn: (heading: number) => void,
    private readonly onAttention: () => void,
    private readonly player: Pick<Player, "paused" | "pause" | "play"> & EventTarget,
  ) {
    this.#link.onclick = (event) => this.#follow(event);
    // A link must not become another under the keyboard's focus, nor a field go while it is typed in.
    const hold = ({ target }: FocusEvent): void => {
      if (player.paused || !(target as Element).matches(":focus-visible")) return;
      player.pause();
      target?.addEventListener("blur", () => player.play(), { once: true });
    };
    this.#link.onfocus = hold;
    view.element.shadowRoot?.querySelector("slot")?.addEventListener("focusin", (event) => this.#isReal && hold(event));
    this.#group.className = "carousel";
    this.#link.draggable = false;
    this.#buttons = [makeButton(() => turn(-1), "previous"), makeButton(() => turn(1), "next")];
    this.#group.append(...this.#buttons, this.#status);
  }

  /** The mouse is on it, or the keyboard's focus is on one of its buttons. */
  get isAttended(): boolean {
    return !!this.#listening && (this.#isHovered || this.#isFocused);
  }

  /** With no slide, the page is as it was. */
  show(slide: Slide | undefined): void {
    const { view } = this;
    const group = this.#group;
    const slot = view.element.shadowRoot?.querySelector("slot");
    const isCovered = !!slide?.coversChildren && !slide.isReal;
    this.#isReal = !!slide?.isReal;
    if (slot) {
      slot.inert = isCovered;
      set(slot, {
        "aria-hidden": isCovered && "true",
        class: isCovered && view.referenceElement !== view.element && slide.isFirstBroken && "broken",
      });
    }
    const canTurn = !!slide?.canTurn;
    this.#listen(canTurn);
    const root = view.element.shadowRoot ?? (slide && (view.panel as ShadowRoot));
    if (root) this.#sheet.write(root, slide ? STYLES + (canTurn ? SWIPE_STYLES : "") : "");
    if (!slide) {
      group.remove();
      return;
    }
    if (!group.isConnected) {
      view.panel.append(group);
      view.measure();
    }

    const { step, index, count, isAutomatic } = slide;
    const { controls } = view;
    const alt = step?.alt || undefined;
    const standIn = slide.isReal ? undefined : step;
    this.#original = standIn?.link;
    set(group, {
      role: canTurn && "group",
      "aria-roledescription": canTurn && controls.label("label-carousel"),
      "aria-label": canTurn && controls.label("label-slides"),
    });
    group.classList.toggle("rtl", this.#forwards < 0);
    // With a click handler and no address, it would still be announced as a link.
    set(this.#link, { href: standIn?.link?.getAttribute("href"), role: !standIn?.link && "none" });
    set(this.#picture, { role: standIn?.alt && "img", "aria-label": standIn?.alt });
    set(this.#status, { "aria-live": isAutomatic ? "off" : "polite" });
    for (const [nth, button] of this.#buttons.entries()) {
      button.hidden = !canTurn;
      set(button, { "aria-label": controls.label(nth ? "label-next" : "label-previous") });
    }
    const place = controls
      .label("label-status")
      .replace("{step}", `${index + 1}`)
      .replace("{count}", `${count}`);
    const status = canTurn ? `${place}${alt ? `: ${alt}` : ""}` : "";
    if (status !== this.#status.textContent) this.#status.textContent = status;
  }

  #onKey(event: KeyboardEvent): void {
    const heading = { ArrowRight: this.#forwards, ArrowLeft: -this.#forwards }[event.key];
    const isTyping = (event.composedPath()[0] as Element).matches(FIELDS);
    if (!heading || isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.turn(heading);
  }

  #onAttention({ type, target, pointerType }: PointerEvent): void {
    if (type.startsWith("pointer")) this.#isHovered = type === "pointerenter" && pointerType === "mouse";
    else this.#isFocused = type === "focusin" && (target as Element).matches("button:focus-visible");
    // Whoever presses play means it, wherever the mouse is.
    if (type === "play") this.#isHovered = false;
    this.onAttention();
  }

  /** The page's own link gets the click, so that its handlers and its attributes count. */
  #follow(event: MouseEvent): void {
    if (!this.#original) return;
    event.preventDefault();
    event.stopPropagation();
    this.ownsClick = true;
    this.#original.dispatchEvent(new MouseEvent("click", event));
    this.ownsClick = false;
  }

  get #forwards(): number {
    return getComputedStyle(this.view.element).direction === "rtl" ? -1 : 1;
  }

  #listen(isWanted: boolean): void {
    if (isWanted === !!this.#listening) return;
    this.#listening?.abort();
    this.#listening = isWanted ? new AbortController() : undefined;
    if (!this.#listening) return;
    const { signal } = this.#listening;
    const { element, panel } = this.view;
    const attend = (event: Event): void => this.#onAttention(event as PointerEvent);
    // A mounted canvas has its buttons beside it, and no style sheet of ours.
    const isCanvas = !element.shadowRoot;
    for (const area of isCanvas ? [element, this.#group] : [element]) {
      area.addEventListener("keydown", (event) => this.#onKey(event), { signal });
      for (const type of ["pointerenter", "pointerleave"]) area.addEventListener(type, attend, { signal });
    }
    for (const type of ["focusin", "focusout"]) panel.addEventListener(type, attend, { signal });
    this.player.addEventListener("play", attend, { signal });
    this.#isHovered = element.matches(":hover") && matchMedia("(hover: hover)").matches;
    this.#isFocused = false;
    listenForSwipes(element, (side) => this.turn(-side * this.#forwards), signal);
    const { touchAction } = element.style;
    if (isCanvas) element.style.touchAction = "pan-y pinch-zoom";
    // The buttons take the Tab key. This is for the arrow keys after a click on the picture.
    const undoFocusable = makeFocusable(element, -1);
    signal.addEventListener("abort", () => {
      if (isCanvas) element.style.touchAction = touchAction;
      undoFocusable();
    });
  }
}

/** Sets attributes, or takes them away, where they differ. */
function set(element: Element, attributes: Record<string, string | false | null | undefined>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (!value) element.removeAttribute(name);
    else if (value !== element.getAttribute(name)) element.setAttribute(name, value);
  }
}
