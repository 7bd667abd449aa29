import { make } from "../dom.js";
import { formatNumber, parseNumber, type Scale, stepFrom } from "./numbers.js";

/** Says what is wrong with what was typed. */
export type Complain = (message: string) => void;

export const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };

/** Text, since a browser's own number box drops a comma or guesses at it, and steps by whole units. */
export function numberBox(
  scale: Scale,
  change: (value: number | null) => void,
  complain: Complain,
): { box: HTMLInputElement; show(value: number): void } {
  // A phone's keypad for numbers has no minus.
  const box = make("input", {
    type: "text",
    role: "spinbutton",
    inputMode: scale.min < 0 ? "text" : "decimal",
    autocomplete: "off",
  });
  let text = "";
  const take = (steps: number): void => {
    try {
      const typed = box.value.trim() ? parseNumber(box.value, scale) : null;
      change(steps ? stepFrom(typed ?? Number(text), steps, scale) : typed);
    } catch (error) {
      complain((error as Error).message);
    }
    box.value = text;
  };
  box.onchange = () => take(0);
  box.onkeydown = (event) => {
    const steps = STEPS[event.key];
    if (!steps) return;
    event.preventDefault();
    take(steps);
  };
  const show = (value: number): void => {
    const next = formatNumber(value);
    if (next !== text && !(document.activeElement === box && box.value !== text)) box.value = next;
    box.ariaValueNow = text = next;
  };
  return { box, show };
}
