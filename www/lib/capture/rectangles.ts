// Rectangles on the screen, and how much of them can show.

export function overlap(a: DOMRect, b: DOMRect): DOMRect {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  return new DOMRect(
    left,
    top,
    Math.max(Math.min(a.right, b.right) - left, 0),
    Math.max(Math.min(a.bottom, b.bottom) - top, 0),
  );
}

export function grown({ x, y, width, height }: DOMRect, byPx: number): DOMRect {
  return new DOMRect(x - byPx, y - byPx, width + 2 * byPx, height + 2 * byPx);
}

export function touches(a: DOMRect, b: DOMRect): boolean {
  return a.right >= b.left && a.left <= b.right && a.bottom >= b.top && a.top <= b.bottom;
}

/** The part of `view` in which an element's content can show. */
export function viewInside(element: Element, view: DOMRect): DOMRect {
  const { overflow, display } = getComputedStyle(element);
  const isViewport = element === element.ownerDocument.documentElement || element === element.ownerDocument.body;
  const clips = !overflow.includes("visible") && !/^(inline|contents)$/.test(display) && !isViewport;
  return clips ? overlap(view, element.getBoundingClientRect()) : view;
}
