// What a sequence adds to the page: the present step's description and link and, with `controls`, ways to turn it.

import type { Player } from "../common/types.js";
import { ExtraSheet } from "../dom/extra-sheet.js";
import { makeFocusable } from "../dom/focus.js";
import type { View } from "../layout/view.js";
import type { Step } from "./steps.js";

const SWIPE_PX = 40;
const STYLES = [
  ".carousel,.carousel>a,.carousel>a>div{position:absolute;inset:0;pointer-events:none}",
  ".carousel>a[href]{pointer-events:auto}",
  ".carousel>span{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}",
  ".carousel>button{inset:calc(50% - 20px) auto auto}.carousel>button[hidden]{display:none}",
  ".carousel>.previous{inset-inline-start:8px}.carousel>.next{inset-inline-end:8px}",
  ".carousel>button::before{width:9px;height:9px;border-width:2px 2px 0 0;transform:rotate(45deg) translate(-1px,1px)}",
  ".carousel:not(.rtl)>.previous,.carousel.rtl>.next{scale:-1 1}",
  // In a low box, the button that pauses it would be in the way, so they line up beside that.
  ".carousel{container-type:size}@container (height<140px){.carousel>button.previous,.carousel>button.next{",
  "inset:auto 56px 8px auto}.carousel:not(.rtl)>button.previous,.carousel.rtl>button.next{right:104px}}",
  "slot.broken::slotted(img){content-visibility:hidden;color:#0000!important}",
].join("");
const SWIPE_STYLES = ":host{touch-action:pan-y pinch-zoom;-webkit-user-select:none;user-select:none}";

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
  readonly #group = document.createElement("div");
  readonly #link = this.#group.appendChild(document.createElement("a"));
  readonly #picture = this.#link.appendChild(document.createElement("div"));
  readonly #buttons: HTMLButtonElement[];
  readonly #status = document.createElement("span");
  readonly #sheet = new ExtraSheet();
  #stopListening: (() => void) | undefined;
  #pressed: PointerEvent | undefined;
  #swipedMs = -Infinity;
  #original: Element | undefined;
  #isFollowing = false;
  #isReal = false;

  constructor(
    private readonly view: View,
    private readonly turn: (heading: number) => void,
    player: Pick<Player, "paused" | "pause" | "play">,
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
    this.#buttons = ["previous", "next"].map((name, index) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: name });
      button.setAttribute("aria-label", index ? "Next slide" : "Previous slide");
      button.part.add("button", name);
      button.onclick = (event) => {
        // A carousel inside a link is turned, not followed.
        event.preventDefault();
        event.stopPropagation();
        turn(index ? 1 : -1);
      };
      return button;
    });
    this.#group.append(...this.#buttons, this.#status);
  }

  /** The click under way is the end of a swipe, or one that it passed on, so it is no trigger. */
  get ownsClick(): boolean {
    return this.#isFollowing || this.#hasJustSwiped;
  }

  get #hasJustSwiped(): boolean {
    return performance.now() - this.#swipedMs < 100;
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
    const alt = step?.alt || undefined;
    const standIn = slide.isReal ? undefined : step;
    this.#original = standIn?.link;
    set(group, {
      role: canTurn && "group",
      "aria-roledescription": canTurn && "carousel",
      "aria-label": canTurn && "Slides",
    });
    group.classList.toggle("rtl", this.#isRightToLeft);
    set(this.#link, { href: standIn?.link?.getAttribute("href") });
    set(this.#picture, { role: standIn?.alt && "img", "aria-label": standIn?.alt });
    set(this.#status, { "aria-live": isAutomatic ? "off" : "polite" });
    for (const button of this.#buttons) button.hidden = !canTurn;
    const status = canTurn ? `${index + 1} of ${count}${alt ? `: ${alt}` : ""}` : "";
    if (status !== this.#status.textContent) this.#status.textContent = status;
  }

  handleEvent(event: KeyboardEvent & PointerEvent): void {
    const forwards = this.#isRightToLeft ? -1 : 1;
    if (event.type === "keydown") {
      const heading = { ArrowRight: forwards, ArrowLeft: -forwards }[event.key];
      const isTyping = (event.composedPath()[0] as Element).matches("input,textarea,select,[contenteditable]");
      if (!heading || isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.turn(heading);
    } else if (event.type === "click") {
      if (this.#hasJustSwiped) event.preventDefault();
    } else if (event.type === "pointerdown") {
      this.#pressed = event.isPrimary && !event.button ? event : undefined;
    } else if (this.#pressed) {
      const across = event.clientX - this.#pressed.clientX;
      const down = event.clientY - this.#pressed.clientY;
      this.#pressed = undefined;
      if (event.type !== "pointerup" || Math.abs(across) < Math.max(SWIPE_PX, 1.5 * Math.abs(down))) return;
      this.#swipedMs = performance.now();
      this.turn(-Math.sign(across) * forwards);
    }
  }

  /** The page's own link gets the click, so that its handlers and its attributes count. */
  #follow(event: MouseEvent): void {
    if (!this.#original || this.#hasJustSwiped) return;
    event.preventDefault();
    event.stopPropagation();
    this.#isFollowing = true;
    this.#original.dispatchEvent(new MouseEvent("click", event));
    this.#isFollowing = false;
  }

  get #isRightToLeft(): boolean {
    return getComputedStyle(this.view.element).direction === "rtl";
  }

  #listen(isWanted: boolean): void {
    if (isWanted === !!this.#stopListening) return;
    this.#stopListening?.();
    this.#stopListening = undefined;
    if (!isWanted) return;
    const { element } = this.view;
    const heard: [EventTarget, string][] = [
      [element, "keydown"],
      [element, "click"],
      [element, "pointerdown"],
      [element.ownerDocument, "pointerup"],
      [element.ownerDocument, "pointercancel"],
    ];
    // A mounted canvas has its buttons beside it, and no style sheet of ours.
    const isCanvas = !element.shadowRoot;
    const { touchAction } = element.style;
    if (isCanvas) {
      element.style.touchAction = "pan-y pinch-zoom";
      heard.push([this.#group, "keydown"]);
    }
    for (const [target, type] of heard) target.addEventListener(type, this);
    // The buttons take the Tab key. This is for the arrow keys after a click on the picture.
    const undoFocusable = makeFocusable(element, -1);
    this.#stopListening = () => {
      for (const [target, type] of heard) target.removeEventListener(type, this);
      if (isCanvas) element.style.touchAction = touchAction;
      undoFocusable();
    };
  }
}

/** Sets attributes, or takes them away, where they differ. */
function set(element: Element, attributes: Record<string, string | false | null | undefined>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (!value) element.removeAttribute(name);
    else if (value !== element.getAttribute(name)) element.setAttribute(name, value);
  }
}
