import { make } from "../common/dom.js";
import { formatNumber, parseNumber, type Scale, stepFrom } from "./numbers.js";
import { hasTyping, showValue } from "./typing.js";

/** Says what is wrong with what was typed. */
export type ReportInvalid = (message: string) => void;

export const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };

interface NumberBox {
  box: HTMLInputElement;
  show(value: number): void;
  step(steps: number): void;
}

/** Text, since a browser's own number box drops a comma or guesses at it, and steps by whole units. */
export function numberBox(
  scale: Scale,
  change: (value: number | null) => void,
  reportInvalid: ReportInvalid,
): NumberBox {
  // A phone's keypad for numbers has no minus.
  const box = make("input", {
    type: "text",
    role: "spinbutton",
    inputMode: scale.min < 0 ? "text" : "decimal",
    autocomplete: "off",
  });
  const take = (steps: number): void => {
    try {
      const typed = box.value.trim() ? parseNumber(box.value, scale) : null;
      change(steps ? stepFrom(typed ?? Number(box.defaultValue), steps, scale) : typed);
    } catch (error) {
      reportInvalid((error as Error).message);
    }
    box.value = box.defaultValue;
  };
  box.onchange = () => hasTyping(box) && take(0);
  box.onkeydown = (event) => {
    const steps = STEPS[event.key];
    if (!steps) return;
    event.preventDefault();
    take(steps);
  };
  const show = (value: number): void => {
    showValue(box, formatNumber(value));
    box.ariaValueNow = box.defaultValue;
  };
  return { box, show, step: take };
}

const DRAG_STEP_PX = 4;

/** A box with its name, which can be dragged sideways, so that a mouse alone can set it. */
export function labelled(name: string, { box, step }: NumberBox, className: string): HTMLElement {
  const grip = make("span", { className: "grip", title: "Drag to change" }, name);
  let fromX = 0;
  grip.onpointerdown = ({ pointerId, clientX }) => {
    grip.setPointerCapture(pointerId);
    fromX = clientX;
  };
  grip.onpointermove = ({ pointerId, clientX }) => {
    const steps = Math.trunc((clientX - fromX) / DRAG_STEP_PX);
    if (!grip.hasPointerCapture(pointerId) || !steps || box.matches(":disabled")) return;
    fromX += steps * DRAG_STEP_PX;
    step(steps);
  };
  return make("label", { className }, grip, box);
}
