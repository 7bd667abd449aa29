// The size and place of an element's box. Sequences use this too, so all of it ships in the core.

import { layoutCorner, screenMatrix } from "../common/geometry.js";

export function isHtml({ namespaceURI }: Element): boolean {
  return namespaceURI === "http://www.w3.org/1999/xhtml";
}

export function px(length: string): number {
  return Number.parseFloat(length) || 0;
}

/** Its border box's size, whatever transforms are around it. */
export function sizeOf(element: HTMLElement): [width: number, height: number] {
  const { width, height } = element.getBoundingClientRect();
  const { offsetWidth = width, offsetHeight = height } = element;
  return Math.abs(width - offsetWidth) < 1 && Math.abs(height - offsetHeight) < 1
    ? [width, height]
    : [offsetWidth, offsetHeight];
}

/** Takes a rectangle on the screen to `frame`'s own pixels, from the corner of its border box. */
export function rectIn(frame: HTMLElement, rect: DOMRect): DOMRect {
  const outer = frame.getBoundingClientRect();
  const [width] = sizeOf(frame);
  const scale = outer.width / width || 1;
  return new DOMRect((rect.x - outer.x) / scale, (rect.y - outer.y) / scale, rect.width / scale, rect.height / scale);
}

/** Where a child's border box is in its parent's, before any transform of its own. */
export function cornerIn(parent: HTMLElement, child: HTMLElement): [left: number, top: number] {
  const { transform, translate, rotate, scale } = getComputedStyle(child);
  const isMoved = [transform, translate, rotate, scale].some((value) => value !== "none") || screenMatrix(parent).b;
  if (!isMoved || !isHtml(child)) {
    const { x, y } = rectIn(parent, child.getBoundingClientRect());
    return [x, y];
  }
  const [parentLeft, parentTop] = pageCorner(parent);
  const [left, top] = layoutCorner(child);
  return [left - parentLeft - parent.scrollLeft, top - parentTop - parent.scrollTop];
}

/** The body's offsets are always 0, wherever margins put it. */
function pageCorner(element: HTMLElement): [left: number, top: number] {
  if (element.localName !== "body" || getComputedStyle(element).position !== "static") return layoutCorner(element);
  const { x, y } = element.getBoundingClientRect();
  const { scrollLeft, scrollTop } = element.ownerDocument.scrollingElement ?? element;
  return [x + scrollLeft, y + scrollTop];
}
