// Dust is drawn above the whole page, so what a sticky header or a toolbar covers of an element has to be left out.

import { selfAndAncestors } from "../common/flat-tree.js";
import { overlap } from "./rectangles.js";

/** What is left of `area` beside the bars that lie right across an edge of the element. */
export function uncovered(element: HTMLElement, area: DOMRect): DOMRect {
  const box = overlap(element.getBoundingClientRect(), area);
  const middleX = box.x + box.width / 2;
  const middleY = box.y + box.height / 2;
  const barsAt = (x: number, y: number): DOMRect[] => coversAt(element, x, y).map((it) => it.getBoundingClientRect());
  const across = (y: number): DOMRect[] =>
    barsAt(middleX, y).filter(({ left, right }) => left <= box.left && right >= box.right);
  const down = (x: number): DOMRect[] =>
    barsAt(x, middleY).filter(({ top, bottom }) => top <= box.top && bottom >= box.bottom);
  const top = Math.max(area.top, ...across(box.top + 1).map((bar) => bar.bottom));
  const bottom = Math.min(area.bottom, ...across(box.bottom - 1).map((bar) => bar.top));
  const left = Math.max(area.left, ...down(box.left + 1).map((bar) => bar.right));
  const right = Math.min(area.right, ...down(box.right - 1).map((bar) => bar.left));
  // What lies over all of it is a veil, such as a dialog's backdrop.
  return right > left && bottom > top ? new DOMRect(left, top, right - left, bottom - top) : area;
}

function coversAt(element: HTMLElement, x: number, y: number): Element[] {
  const stack = (element.getRootNode() as Document).elementsFromPoint(x, y);
  const hasBackground = ({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean =>
    backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
  return stack
    .slice(0, Math.max(stack.indexOf(element), 0))
    .filter((each) => ![...selfAndAncestors(each)].includes(element) && hasBackground(getComputedStyle(each)));
}
