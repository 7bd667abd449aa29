// A slot has no box, so it cannot be faded. As a box that takes over its tag's layout it can, and the page's own
// elements then need no style of ours, which a capture would copy.

import { textBackgroundOwner } from "../common/flat-tree.js";
import { px } from "./boxes.js";

const LAYOUT = ["display", "flex-flow", "grid", "gap", "place-items", "place-content"]
  .map((name) => `${name}:inherit;`)
  .join("");

/** One canvas cannot lie over several lines, so these tags are made boxes, which wrap as a whole. */
const boxed = new WeakSet<Element>();

export function isBrokenOverLines(tag: Element): boolean {
  return tag.getClientRects().length > 1 && getComputedStyle(tag).display === "inline";
}

export function slotOf(tag: Element): HTMLSlotElement | undefined {
  return tag.shadowRoot?.querySelector("slot") ?? undefined;
}

/** `size` is more CSS for the slot. The view's own sheet fades it while a frame shows. */
export function coverRules(tag: Element, size = ""): string {
  if (isBrokenOverLines(tag)) boxed.add(tag);
  const style = getComputedStyle(tag);
  const display = boxed.has(tag) ? "inline-block" : style.display;
  const box = /flex|grid/.test(display)
    ? `${LAYOUT}flex:1;grid-area:1/1/-1/-1;place-self:stretch;min-width:0;min-height:0`
    : display === "inline"
      ? `display:inline${size && "-block"}`
      : "display:block;height:100%";
  // A canvas of a whole size is never stretched by a pixel, which would blur its text.
  const whole = `round(100% + 2*var(--bleed),${1 / devicePixelRatio}px)`;
  const host = boxed.has(tag) ? ":host(:not([hidden])){display:inline-block!important}" : "";
  const rule = `${host}slot{${box};${size}}@supports (top:round(1px,1px)){div>canvas{width:${whole};height:${whole}}}`;
  // A background shows through text however transparent that is, so such text has to be elsewhere.
  if (textBackgroundOwner(tag)) return `${rule}.drawn+slot:not([reading]){position:relative;top:-100000px}`;
  // What is not drawn takes no clicks either.
  const padding = [style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft];
  const edges = padding.map((side) => `${-px(side)}px`).join(" ");
  return display === "inline" ? rule : `${rule}.drawn+slot{clip-path:inset(${edges})}`;
}
