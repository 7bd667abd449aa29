// How far an element has been scrolled through the view.

/** The window that it is seen through, and how far that has scrolled and has yet to. In CSS pixels. */
export interface Scrollport {
  top: number;
  height: number;
  passed: number;
  left: number;
}

export function scrolls(element: Element): boolean {
  return /auto|scroll/.test(getComputedStyle(element).overflowY) && element.scrollHeight > element.clientHeight;
}

export function scrollportOf(element: Element): Scrollport {
  const page = element.ownerDocument.scrollingElement ?? element.ownerDocument.documentElement;
  let scroller = element.parentElement;
  while (scroller && !scrolls(scroller)) scroller = scroller.parentElement;
  const { scrollTop: passed, scrollHeight, clientHeight: height } = scroller ?? page;
  const top = scroller && scroller !== page ? scroller.getBoundingClientRect().top : 0;
  return { top, height, passed, left: scrollHeight - height - passed };
}

/** -1 as the element comes into view, 0 in the middle, and 1 when it has nearly left. */
export function scrollPosition(element: Element, port: Scrollport = scrollportOf(element)): number {
  const { top, height } = element.getBoundingClientRect();
  const below = top + height / 2 - port.top - port.height / 2;
  const span = (port.height + height) / 2;
  // At either end of the page an element cannot reach the middle, so it is at rest where it stops.
  const first = Math.min(below + port.passed, 0);
  const last = Math.max(below - port.left, 0);
  const position =
    below < first ? (1.25 * (first - below)) / (span + first) : Math.min(last - below, 0) / Math.abs(span - last);
  return Math.abs(position) > 0.002 ? Math.min(Math.max(position, -1), 1) : 0;
}
