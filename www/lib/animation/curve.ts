// Makes and reads the engine's curves.

import type { Reading } from "../../generated/catalogue.js";
import type { Curve } from "../engine/scene.js";
import type { Vector } from "./vectors.js";

export type Point = readonly [timeS: number, value: Vector];

const STRIDE = 5;

export function curveOf(list: readonly Point[], reading: Reading = "smooth", periodS = 0): Curve {
  const points = new Float32Array(list.length * STRIDE);
  for (const [index, [timeS, value]] of list.entries()) points.set([timeS, ...value], index * STRIDE);
  return { points, reading, periodS };
}

export function constant(value: Vector, reading?: Reading): Curve {
  return curveOf([[0, value]], reading);
}

/** As `Curve::at` in Rust finds it, for what the script has to know before a frame is drawn. */
export function valueAt({ points, periodS }: Curve, timeS: number): Vector {
  const withinS = Math.fround(periodS ? timeS % periodS : timeS);
  let passed = 0;
  let end = points.length / STRIDE;
  while (passed < end) {
    const middle = (passed + end) >> 1;
    if ((points[middle * STRIDE] as number) <= withinS) passed = middle + 1;
    else end = middle;
  }
  const point = (index: number): number[] => [...points.subarray(index * STRIDE, (index + 1) * STRIDE)];
  const [fromS = 0, ...from] = point(Math.max(passed - 1, 0));
  const [toS = 0, ...to] = point(passed);
  const amount = to.length && toS > fromS ? (withinS - fromS) / (toS - fromS) : 0;
  // Seven digits are all that it has, and 0.1 should read as 0.1.
  return from.map((start, index) => Number((start + ((to[index] ?? 0) - start) * amount).toPrecision(7)));
}

/** The times at which it bends or jumps, within one period if it has one. */
export function cornersOf({ points, periodS }: Curve): number[] {
  return [...points.filter((timeS, index) => index % STRIDE === 0 && timeS >= 0 && (!periodS || timeS < periodS))];
}

/** The time of its last point. */
export function endOf({ points }: Curve): number {
  return points.at(-STRIDE) ?? 0;
}
