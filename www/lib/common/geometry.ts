// Where an element is, with and without the transforms around it.

import { selfAndAncestors } from "./flat-tree.js";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Of the element's own window, which may be a frame's. */
export function viewportOf({ ownerDocument: { defaultView } }: Element): DOMRect {
  return new DOMRect(0, 0, defaultView?.innerWidth, defaultView?.innerHeight);
}

export function isInViewport(element: Element): boolean {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  const { width, height } = viewportOf(element);
  return bottom > 0 && right > 0 && top < height && left < width;
}

export function pxOf(style: CSSStyleDeclaration, name: string): number {
  return Number.parseFloat(style.getPropertyValue(name)) || 0;
}

/** The terms of a length such as `calc(100% - 10px)` that have this unit. */
export function sumOf(length: string, unit: string): number {
  const terms = length.replaceAll(" ", "").match(new RegExp(`-?[\\d.]+(e[-+]\\d+)?(?=${unit})`, "g")) ?? [];
  return terms.reduce((sum, term) => sum + Number(term), 0);
}

export const CORNERS: readonly string[] = ["top-left", "top-right", "bottom-right", "bottom-left"];

/** A corner's radius across and then, if that differs, down. */
export function radiiOf(style: CSSStyleDeclaration, corner: string): string[] {
  return style.getPropertyValue(`border-${corner}-radius`).match(/calc\(.*?\)|\S+/g) ?? [];
}

/** An element's content box, from the corner of its border box. Unlike a bounding rectangle, it ignores transforms. */
export function contentBox(element: HTMLElement): Box {
  const style = getComputedStyle(element);
  const inset = (side: string): number => pxOf(style, `padding-${side}`) + pxOf(style, `border-${side}-width`);
  const extent = (size: string, start: string, end: string): number =>
    element.getClientRects().length &&
    Math.max(pxOf(style, size) - (style.boxSizing === "border-box" ? inset(start) + inset(end) : 0), 0);
  return {
    left: inset("left"),
    top: inset("top"),
    width: extent("width", "left", "right"),
    height: extent("height", "top", "bottom"),
  };
}

/** The corner of its border box on the page, in whole pixels and as if nothing were transformed. */
export function layoutCorner(element: HTMLElement): [left: number, top: number] {
  const parent = element.offsetParent as HTMLElement | null;
  const [left, top] = parent ? layoutCorner(parent) : [0, 0];
  return [left + (parent?.clientLeft ?? 0) + element.offsetLeft, top + (parent?.clientTop ?? 0) + element.offsetTop];
}

/** How an offset inside the element comes out on the screen, by every transform and zoom around it. It has no perspective. */
export function screenMatrix(element: Element): DOMMatrix {
  const matrix = new DOMMatrix();
  for (const each of selfAndAncestors(element)) {
    const { transform, rotate, scale, zoom } = getComputedStyle(each);
    const [across = 1, down = across] = scale.match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];
    const zoomed = Number(zoom) || 1;
    const own = new DOMMatrix().rotate(/^\S+deg$/.test(rotate) ? Number.parseFloat(rotate) : 0);
    matrix.preMultiplySelf(own.scale(across * zoomed, down * zoomed).multiply(new DOMMatrix(transform)));
  }
  return new DOMMatrix([matrix.a, matrix.b, matrix.c, matrix.d, 0, 0]);
}

/** From the middle of a rectangle on the screen to a point there, as an offset inside an element with this matrix. */
export function offsetFromMiddle(rect: DOMRect, x: number, y: number, matrix: DOMMatrix): DOMPoint {
  return matrix.inverse().transformPoint({ x: x - rect.x - rect.width / 2, y: y - rect.y - rect.height / 2 });
}
