// How far an element has been scrolled through the view.

import { selfAndAncestors } from "../common/flat-tree.js";

/** A window that it is seen through, along one axis. Lengths are in CSS pixels, and in the direction of reading. */
export interface Scrollport {
  readonly size: number;
  /** How far it has scrolled, and has yet to. */
  readonly passed: number;
  readonly left: number;
  /** Where an element begins, from the window's start, and how long it is. */
  spanOf(element: Element): [start: number, length: number];
}

/** A box that scrolls by less than this share of its size overflows by accident. */
const LEAST_RANGE = 0.25;

export function scrolls(element: Element, isSideways = false): boolean {
  const { body, documentElement } = element.ownerDocument;
  // The root's overflow is the viewport's, and so is the body's unless the root has its own.
  if (element === documentElement || (element === body && getComputedStyle(documentElement).overflow === "visible"))
    return false;
  const { overflowX, overflowY } = getComputedStyle(element);
  return /auto|scroll/.test(isSideways ? overflowX : overflowY) && rangeOf(portOf(element, isSideways)) > 0;
}

/** The one that moves it up and down, and then any that moves it sideways. */
export function scrollportsOf(element: Element): [Scrollport, ...Scrollport[]] {
  const { scrollingElement, documentElement } = element.ownerDocument;
  const around = [...selfAndAncestors(element)].slice(1);
  const portsAlong = (isSideways: boolean): Scrollport[] =>
    [...around.filter((each) => scrolls(each, isSideways)), scrollingElement ?? documentElement].map((each) =>
      portOf(each, isSideways),
    );
  const isMeant = (port: Scrollport): boolean => rangeOf(port) > port.size * LEAST_RANGE;
  const upright = portsAlong(false);
  const sideways = portsAlong(true).find(isMeant);
  const main = upright.find(isMeant) ?? upright.reduce((a, b) => (rangeOf(b) > rangeOf(a) ? b : a));
  return sideways ? [main, sideways] : [main];
}

export function rangeOf({ passed, left }: Scrollport): number {
  return passed + left;
}

/** -1 as the element comes into view, 0 in the middle, and 1 when it has nearly left. Of two axes, the further counts. */
export function scrollPosition(element: Element, ports: readonly Scrollport[] = scrollportsOf(element)): number {
  return ports.map((port) => positionIn(port, element)).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
}

function positionIn(port: Scrollport, element: Element): number {
  const [start, length] = port.spanOf(element);
  const beyond = start + length / 2 - port.size / 2;
  const span = (port.size + length) / 2;
  // At either end of the page an element cannot reach the middle, so it is at rest where it stops.
  const first = Math.min(beyond + port.passed, 0);
  const last = Math.max(beyond - port.left, 0);
  const position =
    beyond < first ? (1.25 * (first - beyond)) / (span + first) : Math.min(last - beyond, 0) / Math.abs(span - last);
  return Math.abs(position) > 0.002 ? Math.min(Math.max(position, -1), 1) : 0;
}

function portOf(scroller: Element, isSideways: boolean): Scrollport {
  const size = isSideways ? scroller.clientWidth : scroller.clientHeight;
  const range = (isSideways ? scroller.scrollWidth : scroller.scrollHeight) - size;
  const { direction, flexDirection } = getComputedStyle(scroller);
  // A list that starts at its end, as a chat does, counts down from 0.
  const isFromEnd = !isSideways && flexDirection === "column-reverse" && scroller.scrollTop <= 0;
  const passed = isSideways ? Math.abs(scroller.scrollLeft) : scroller.scrollTop + (isFromEnd ? range : 0);
  const spanOf: Scrollport["spanOf"] = (element) => {
    const isPage = scroller === scroller.ownerDocument.scrollingElement;
    const frame = isPage ? new DOMRect(0, 0, size, size) : scroller.getBoundingClientRect();
    const { top, left, right, width, height } = element.getBoundingClientRect();
    if (!isSideways) return [top - frame.top, height];
    return [direction === "rtl" ? frame.right - right : left - frame.left, width];
  };
  return { size, passed, left: range - passed, spanOf };
}
