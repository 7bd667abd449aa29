// A row of colours, of which one is chosen. A drag moves one, and so do Shift and an arrow key.

import { make, resize } from "../common/dom.js";

export interface Swatch {
  color: string;
  isKeyed: boolean;
}

interface Actions {
  choose(index: number): void;
  /** Of the chosen one, as is `remove`. */
  move(to: number, isDrag: boolean): void;
  remove(): void;
}

interface Swatches {
  element: HTMLElement;
  show(swatches: Swatch[], chosen: number): void;
}

/** A hand that presses is never quite still. */
const DRAG_PX = 6;
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function makeSwatches(actions: Actions): Swatches {
  const element = make("div", { className: "swatches", role: "radiogroup", ariaLabel: "colors" });
  const makeSwatch = (index: number): HTMLInputElement =>
    make("input", { type: "radio", name: "swatch", onclick: () => actions.choose(index) });
  let chosen = 0;

  element.onkeydown = (event) => {
    const step = ARROWS[event.key];
    if (step && event.shiftKey) actions.move(chosen + step, false);
    else if (event.key === "Delete" || event.key === "Backspace") actions.remove();
    else return;
    event.preventDefault();
  };

  let press: { index: number; x: number; y: number } | undefined;
  element.onpointerdown = ({ target, button, clientX: x, clientY: y }) => {
    const index = [...element.children].indexOf(target as Element);
    press = index >= 0 && button === 0 ? { index, x, y } : undefined;
  };
  element.onpointermove = ({ pointerId, buttons, clientX, clientY }) => {
    // A finger that goes up or down is scrolling the panel.
    if (press && buttons && Math.abs(clientX - press.x) > Math.max(DRAG_PX, Math.abs(clientY - press.y))) {
      // Not the swatch, which is another colour's once this one has passed that.
      element.setPointerCapture(pointerId);
      // First, so that text which is being typed goes to the colour that it was meant for.
      (element.children[press.index] as HTMLElement).focus();
      actions.choose(press.index);
      press = undefined;
    }
    if (!element.hasPointerCapture(pointerId)) return;
    const passed = [...element.children].findLastIndex((swatch) => swatch.getBoundingClientRect().left < clientX);
    actions.move(Math.max(passed, 0), true);
  };

  const show = (swatches: Swatch[], index: number): void => {
    const hadFocus = element.contains(document.activeElement);
    const radios = resize(element, swatches.length, makeSwatch);
    chosen = index;
    for (const [at, radio] of radios.entries()) {
      const { color, isKeyed } = swatches[at] as Swatch;
      radio.checked = at === chosen;
      radio.title = color;
      radio.ariaLabel = `color ${at + 1}: ${color}${isKeyed ? ", keyed" : ""}`;
      radio.style.setProperty("--color", color);
      radio.classList.toggle("keyed", isKeyed);
    }
    if (hadFocus) radios[chosen]?.focus({ preventScroll: true });
  };
  return { element, show };
}
