// Turns the pointer, focus and scrolling into the engine's inputs. It only listens, so it never takes a scroll.

import type { Drawing, Place } from "../engine/engine.js";
import type { Attributes } from "../types.js";
import type { View } from "../views/view.js";

type Trigger = Attributes["trigger"];

const FOCUSABLE = "a[href],button,input,select,textarea,summary,[tabindex]";
const POINTER_EVENTS = ["pointerenter", "pointermove", "pointerdown", "pointerleave", "click", "keydown"];
const LISTENING = { passive: true, capture: true };

export class Interaction {
  #trigger: Trigger | undefined;
  #drawing: Drawing | undefined;
  #listening: [EventTarget, string][] = [];
  #madeFocusable = false;
  #isHovered = false;
  #isFocused = false;
  #value = 0;

  constructor(
    private readonly view: View,
    private readonly onEnded: () => void,
  ) {}

  /** With no drawing to tell, it stops all listening. */
  update(drawing: Drawing | undefined, wanted: Trigger): void {
    const trigger = drawing && wanted;
    this.#drawing = drawing;
    if (trigger !== this.#trigger) {
      this.#trigger = trigger;
      this.#value = 0;
      this.#listen();
      this.#isHovered = this.view.element.matches(":hover");
      this.#isFocused = false;
    }
    this.#send();
  }

  handleEvent(event: PointerEvent & KeyboardEvent): void {
    const { type, target } = event;
    const { element } = this.view;
    const { left, bottom, width, height } = this.view.drawnRect();
    const place: Place = [(event.clientX - left) / width, (bottom - event.clientY) / height];
    if (type.startsWith("pointer")) {
      const isLeaving = type === "pointerleave";
      if (isLeaving && target !== element) return;
      this.#isHovered = !isLeaving;
      this.#drawing?.setPointer(isLeaving ? undefined : place);
    } else if (type.startsWith("focus")) {
      // A click also focuses, and must not hold a hover on after the mouse has left.
      this.#isFocused = type === "focusin" && (target as Element).matches(":focus-visible");
    } else if (this.#trigger === "click" && !(event.composedPath()[0] as Element).part?.contains("button")) {
      if (type === "click" || (type === "keydown" && target === element && event.key === "Enter")) {
        this.#value = 1 - this.#value;
        this.#send(event.detail ? place : undefined);
        return;
      }
    }
    this.#send();
  }

  #listen(): void {
    const { element } = this.view;
    for (const [target, type] of this.#listening) target.removeEventListener(type, this, LISTENING);
    if (this.#madeFocusable) element.removeAttribute("tabindex");
    const trigger = this.#trigger;
    const wantsKeys = trigger === "hover" || trigger === "click";
    this.#madeFocusable = wantsKeys && !element.closest(FOCUSABLE) && !element.querySelector(FOCUSABLE);
    if (this.#madeFocusable) element.tabIndex = 0;

    this.#listening = trigger ? POINTER_EVENTS.map((type) => [element, type]) : [];
    const focusable = element.closest(FOCUSABLE) ?? element;
    if (trigger === "hover") this.#listening.push([focusable, "focusin"], [focusable, "focusout"]);
    if (trigger === "scroll" || trigger === "visible") this.#listening.push([document, "scroll"]);
    for (const [target, type] of this.#listening) target.addEventListener(type, this, LISTENING);
  }

  #send(origin?: Place): void {
    const [trigger, before] = [this.#trigger, this.#value];
    if (trigger === "hover") this.#value = Number(this.#isHovered || this.#isFocused);
    if (trigger === "visible") this.#value ||= Number(!!this.view.inSight && scrollPosition(this.view.element) > -0.65);
    if (trigger === "scroll") this.#value = scrollPosition(this.view.element);
    if (trigger) this.#drawing?.setTrigger(trigger, this.#value, origin);
    if (trigger === "scroll" && before < 1 && this.#value === 1) queueMicrotask(this.onEnded);
  }
}

/** -1 as the element comes into view, 0 in the middle, and 1 when it has nearly left. */
function scrollPosition(element: HTMLElement): number {
  const page = document.scrollingElement ?? document.documentElement;
  let scroller = element.parentElement;
  while (
    scroller &&
    !(/auto|scroll/.test(getComputedStyle(scroller).overflowY) && scroller.scrollHeight > scroller.clientHeight)
  ) {
    scroller = scroller.parentElement;
  }
  const { scrollTop, scrollHeight, clientHeight } = scroller ?? page;
  const { top, height } = element.getBoundingClientRect();
  const viewTop = scroller && scroller !== page ? scroller.getBoundingClientRect().top : 0;
  const below = top + height / 2 - viewTop - clientHeight / 2;
  const span = (clientHeight + height) / 2;
  // At either end of the page an element cannot reach the middle, so it is at rest where it stops.
  const first = Math.min(below + scrollTop, 0);
  const last = Math.max(below - (scrollHeight - clientHeight - scrollTop), 0);
  const position =
    below < first ? (1.25 * (first - below)) / (span + first) : Math.min(last - below, 0) / Math.abs(span - last);
  return Math.abs(position) > 0.002 ? Math.min(Math.max(position, -1), 1) : 0;
}
