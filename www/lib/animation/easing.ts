// A CSS easing as straight lines. The browser's own Web Animations give its values, so every form of one works.

import { failure, quote } from "../common/errors.js";

/** How far a flattened easing may stray, as a share of the change. */
const TOLERANCE = 2e-4;
/** What still changes within this share of the time is a jump. */
const INSTANT = 1e-7;
const SPAN_MS = 1e6;
const MAX_PIECES = 1000;

/** Shares of the time and of the change. Two at one time are a jump. */
export type Easing = readonly (readonly [x: number, y: number])[];

export function readEasing(css: unknown): Easing {
  let effect: KeyframeEffect;
  try {
    effect = new KeyframeEffect(null, null, { duration: SPAN_MS, easing: `${css}`.trim(), fill: "both" });
  } catch {
    throw failure("invalid-value", `${quote(css)} is not a valid easing. Use a CSS easing, such as ease-out.`);
  }
  const { easing = "" } = effect.getTiming();
  const pieces = Number(/^steps\((\d+)/.exec(easing)?.[1] ?? easing.split(",").length);
  if (pieces > MAX_PIECES) throw failure("limit", `An easing has a limit of ${MAX_PIECES} steps or points.`);

  const animation = new Animation(effect, null);
  const at = (x: number): number => {
    animation.currentTime = x * SPAN_MS;
    return effect.getComputedTiming().progress ?? x;
  };
  const points: [number, number][] = [[0, at(0)]];
  const add = (x: number, y: number): void => {
    const before = points.at(-2);
    const last = points.at(-1) as [number, number];
    const isInLine =
      before && Math.abs(before[1] + ((y - before[1]) * (last[0] - before[0])) / (x - before[0]) - last[1]) < 1e-9;
    points.splice(isInLine ? -1 : points.length, 1, [x, y]);
  };
  const flatten = (left: number, low: number, right: number, high: number): void => {
    const middle = (left + right) / 2;
    const value = at(middle);
    if (Math.abs(value - (low + high) / 2) < TOLERANCE / 2) {
      add(right, high);
    } else if (right - left < INSTANT) {
      points.push([left, high]);
    } else {
      flatten(left, low, middle, value);
      flatten(middle, value, right, high);
    }
  };
  // Its middle says nothing of a piece that has two bends, so it starts from several for each.
  const parts = 4 * pieces;
  for (let part = 0; part < parts; part++)
    flatten(part / parts, at(part / parts), (part + 1) / parts, at((part + 1) / parts));
  return points;
}

export function ease(easing: Easing, x: number): number {
  const next = easing.findIndex((point) => point[0] > x);
  const [left, low] = easing.at(next < 0 ? -1 : Math.max(next - 1, 0)) as Easing[0];
  const [right, high] = easing.at(next) as Easing[0];
  return right > left ? low + ((high - low) * (x - left)) / (right - left) : low;
}
