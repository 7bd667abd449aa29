// Turns the pointer, focus and scrolling into the engine's inputs. It only listens, so it never takes a scroll.

import { rootsAround } from "../common/flat-tree.js";
import { isSameList } from "../common/lists.js";
import type { Attributes } from "../common/types.js";
import { focusTarget, makeFocusable } from "../dom/focus.js";
import { scrollPosition } from "../dom/scrolling.js";
import type { Drawing, Place } from "../engine/drawing.js";
import type { View } from "../layout/view.js";
import type { MotionController } from "../playback/motion-controller.js";

/** `off` never comes on. */
type Trigger = Attributes["trigger"] | "off";

const POINTER_EVENTS = ["pointerenter", "pointerover", "pointermove", "pointerdown", "pointerup", "pointerleave"];
const LISTENING = { passive: true, capture: true };

/** Under reduced motion an effect shows one still. On a control, that would be sparks that hang in the air for ever. */
export function stillTrigger(trigger: Trigger, attaches: boolean): Trigger {
  return attaches && (trigger === "hover" || trigger === "click") ? "off" : "loop";
}

export class Interaction {
  #trigger: Trigger | undefined;
  #drawing: Drawing | undefined;
  #controller: MotionController | undefined;
  #listening: [EventTarget, string][] = [];
  /** What the listeners were chosen for. */
  #heard: unknown[] = [];
  #undoFocusable: (() => void) | undefined;
  #isHovered = false;
  /** The pointer is also on the part of the tag that the trigger goes by. */
  #isOnTarget = false;
  /** A button went down on it, and is still held. */
  #isHeld = false;
  #isFocused = false;
  #value = 0;

  constructor(
    private readonly view: View,
    private readonly onEnded: () => void,
  ) {}

  /** With no drawing to tell, it stops all listening. */
  update(drawing: Drawing | undefined, wanted: Trigger, controller?: MotionController): void {
    const trigger = drawing && wanted;
    this.#drawing = drawing;
    this.#controller = controller;
    if (trigger !== this.#trigger) {
      this.#trigger = trigger;
      this.#value = 0;
      this.#isFocused = false;
      this.#undoFocusable?.();
      this.#undoFocusable = trigger === "hover" || trigger === "click" ? makeFocusable(this.view.element) : undefined;
    }
    const heard = [trigger, this.view.inSight, ...rootsAround(this.view.element)];
    if (!isSameList(heard, this.#heard)) {
      this.#heard = heard;
      this.#listen();
      this.#isHovered = this.view.element.matches(":hover");
      this.#isOnTarget = (this.view.triggerElement ?? this.view.element).matches(":hover");
      if (!this.#isHovered) drawing?.setPointer(undefined, false);
    }
    this.#send();
  }

  /** `visible` has run already. */
  skipRun(): void {
    this.#value = 1;
    this.#send();
    this.#drawing?.call((widget) => widget.finishRun());
    queueMicrotask(this.onEnded);
  }

  handleEvent(event: PointerEvent & KeyboardEvent): void {
    const { type, target } = event;
    if (type.startsWith("pointer")) {
      const wasOnTarget = this.#isOnTarget;
      this.#followPointer(event);
      this.#isOnTarget = this.#isHovered && this.#reachesTarget(event);
      if (wasOnTarget === this.#isOnTarget) return;
    } else if (type.startsWith("focus")) {
      // A click also focuses, and must not hold a hover on after the mouse has left.
      this.#isFocused = type === "focusin" && (target as Element).matches(":focus-visible");
    } else if (this.#trigger === "click" && !(event.composedPath()[0] as Element).part?.contains("button")) {
      if (
        (type === "click" && this.#reachesTarget(event)) ||
        (type === "keydown" && target === this.view.element && event.key === "Enter")
      ) {
        this.#value = 1 - this.#value;
        this.#send(event.detail ? this.view.locate(event.clientX, event.clientY).place : undefined);
        return;
      }
    }
    this.#send();
  }

  #reachesTarget(event: Event): boolean {
    const { triggerElement } = this.view;
    return !triggerElement || event.composedPath().includes(triggerElement);
  }

  /** The whole page is heard, since other content may lie over the widget. */
  #followPointer(event: PointerEvent): void {
    const { type, clientX: x, clientY: y } = event;
    // With nowhere to go, it has left the window or been lifted.
    if (type === "pointerleave" && event.relatedTarget) return;
    const { element, referenceElement } = this.view;
    const { left, right, top, bottom } = referenceElement.getBoundingClientRect();
    const isOnTag = event.composedPath().includes(element);
    const isClose = type !== "pointerleave" && (isOnTag || (x >= left && x <= right && y >= top && y <= bottom));
    const found = isClose ? this.view.locate(x, y) : undefined;
    const place = found && (isOnTag || (found.isInside && showsAt(referenceElement, x, y))) ? found.place : undefined;
    this.#isHeld = type === "pointerdown" ? !!place : this.#isHeld && event.buttons > 0;
    if (place || this.#isHovered) this.#drawing?.setPointer(place, this.#isHeld);
    this.#isHovered = !!place;
  }

  #listen(): void {
    const { element } = this.view;
    for (const [target, type] of this.#listening) target.removeEventListener(type, this, LISTENING);
    const trigger = this.#trigger;
    const page = element.ownerDocument;
    this.#listening = trigger && this.view.inSight ? POINTER_EVENTS.map((type) => [page, type]) : [];
    if (trigger === "click") this.#listening.push([element, "click"], [element, "keydown"]);
    const focusable = focusTarget(element);
    if (trigger === "hover") this.#listening.push([focusable, "focusin"], [focusable, "focusout"]);
    if (trigger === "scroll" || trigger === "visible")
      for (const root of rootsAround(element)) this.#listening.push([root, "scroll"]);
    for (const [target, type] of this.#listening) target.addEventListener(type, this, LISTENING);
  }

  #send(origin?: Place): void {
    const trigger = this.#trigger;
    const before = this.#value;
    const position = (): number => this.#controller?.scrollPosition() ?? scrollPosition(this.view.referenceElement);
    if (trigger === "hover") this.#value = Number(this.#isOnTarget || this.#isFocused);
    if (trigger === "visible") this.#value ||= Number(!!this.view.inSight && position() > -0.65);
    if (trigger === "scroll") this.#value = position();
    if (trigger)
      (this.#controller ?? this.#drawing)?.setTrigger(trigger === "off" ? "hover" : trigger, this.#value, origin);
    if (trigger === "off") this.#drawing?.call((widget) => widget.finishRun());
    if (trigger === "scroll" && before < 1 && this.#value === 1) queueMicrotask(this.onEnded);
  }
}

/** False where it is clipped away. One that takes no clicks cannot be asked, and is taken to show. */
function showsAt(element: HTMLElement, x: number, y: number): boolean {
  if (getComputedStyle(element).pointerEvents === "none" || element.closest("[inert]")) return true;
  return (element.getRootNode() as Document).elementsFromPoint(x, y).includes(element);
}
