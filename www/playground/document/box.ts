// What moving and resizing do to a layer's box.

import { MAX_BOX_SHARE } from "../../generated/constants.js";
import type { Box } from "./layer-values.js";

type Point = readonly [x: number, y: number];

/** A drag leaves this much of a box, and this much of it in the frame, to be taken hold of again. */
const LEAST = 0.04;
/** Less than a press of an arrow key, which must be able to leave. */
const SNAP = 0.008;

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The first of these that is near, or else the value. */
function snapped(value: number, targets: readonly number[]): number {
  return targets.find((target) => Math.abs(target - value) < SNAP) ?? value;
}

/** As a scene can keep it. */
export function fittedBox(shares: readonly number[]): Box {
  const fit = (share: number, index: number): number => clamp(share, index < 2 ? -MAX_BOX_SHARE : 0, MAX_BOX_SHARE);
  return shares.map((share, index) => Number(fit(share, index).toFixed(3)) || 0) as Box;
}

/** `across` and `down` are 0 for its left and its top, and 1 for its right and its bottom. */
export function pointOf([left, top, width, height]: Readonly<Box>, [across, down]: Point): Point {
  return [left + across * width, top + down * height];
}

export function holds([left, top, width, height]: Readonly<Box>, [x, y]: Point): boolean {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

/** With its top left corner here. It snaps to the frame's edges and its middle. */
export function moved([, , width, height]: Readonly<Box>, [left, top]: Point): Box {
  const start = (wanted: number, size: number): number =>
    clamp(snapped(wanted, [0, 1 - size, (1 - size) / 2]), LEAST - size, 1 - LEAST);
  return fittedBox([start(left, width), start(top, height), width, height]);
}

/** With one corner here, and the opposite one where it was. */
export function resized(box: Readonly<Box>, corner: Point, to: Point): Box {
  const fixed = pointOf(box, [1 - corner[0], 1 - corner[1]]);
  const side = (axis: 0 | 1): [start: number, size: number] => {
    const edge = clamp(snapped(to[axis], [0, 0.5, 1]), 0, 1);
    const size = Math.max(corner[axis] ? edge - fixed[axis] : fixed[axis] - edge, LEAST);
    return [corner[axis] ? fixed[axis] : fixed[axis] - size, size];
  };
  const [left, width] = side(0);
  const [top, height] = side(1);
  return fittedBox([left, top, width, height]);
}
