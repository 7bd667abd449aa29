// An element's border box and corner radii, as the engine takes them.

import type { Outline } from "../../generated/types.js";
import { CORNERS, contentBox, offsetFromMiddle, radiiOf, screenMatrix, sumOf } from "../common/geometry.js";

/** Within the content box of `frame`, wherever a transform has put either. None while the frame has no size. */
export function outlineOf(element: HTMLElement, frame: HTMLElement, isElement: boolean): Outline | undefined {
  const box = contentBox(frame);
  const toScreen = screenMatrix(frame);
  const own = screenMatrix(element);
  const relative = toScreen.inverse().multiply(own);
  const scale = [Math.hypot(relative.a, relative.b), Math.hypot(relative.c, relative.d)] as const;
  const rect = element.getBoundingClientRect();
  const [width, height] = borderBoxSize(element, rect, own);
  const offset = offsetFromMiddle(
    frame.getBoundingClientRect(),
    rect.x + rect.width / 2,
    rect.y + rect.height / 2,
    toScreen,
  );
  const [frameWidth, frameHeight] = borderBoxSize(frame, frame.getBoundingClientRect(), toScreen);
  const outline: Outline = {
    centre: [(frameWidth / 2 + offset.x - box.left) / box.width, (frameHeight / 2 + offset.y - box.top) / box.height],
    size: [(width * scale[0]) / box.width, (height * scale[1]) / box.height],
    radii: cornerRadii(element, width * scale[0], height * scale[1], scale),
    rotation: (Math.atan2(relative.b, relative.a) * 180) / Math.PI,
    shortSide: Math.min(box.width, box.height),
    isElement,
  };
  return Object.values(outline).flat(2).map(Number).every(Number.isFinite) ? outline : undefined;
}

/** In CSS pixels, for a border box that a transform has scaled to this size. */
export function cornerRadii(
  element: Element,
  width: number,
  height: number,
  [across, down]: readonly [number, number] = [1, 1],
): Outline["radii"] {
  const style = getComputedStyle(element);
  const px = (radius = "", sidePx: number, scale: number): number =>
    Math.max(sumOf(radius, "px") * scale + (sumOf(radius, "%") / 100) * sidePx, 0);
  return CORNERS.map((corner) => {
    const pair = radiiOf(style, corner);
    return [px(pair.at(0), width, across), px(pair.at(-1), height, down)];
  }) as Outline["radii"];
}

/** Before any transform. Its rectangle on the screen has the fractions of a pixel, but tells nothing once it is turned. */
export function borderBoxSize(element: HTMLElement, rect: DOMRect, { a, b, c, d }: DOMMatrix): [number, number] {
  return b || c ? [element.offsetWidth, element.offsetHeight] : [rect.width / Math.abs(a), rect.height / Math.abs(d)];
}
