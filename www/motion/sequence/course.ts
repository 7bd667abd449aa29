// Where a sequence is, as numbers: a position runs from 0 at the first step, and at their count it is the first again.

import type { Curve } from "../../element/engine/scene.js";
import { cornersOf, curveOf, type Point, valueAt } from "../curve.js";
import { clamp } from "../vectors.js";

/** Of the scrolling from one step to the next, this share at each end shows a step whole. */
const SCROLL_REST = 0.15;

export interface Timing {
  count: number;
  holdS: number;
  runS: number;
}

/** With a period, one round of all the steps takes that long. */
export function timingOf(count: number, holdS: number, runS: number, periodS: number): Timing {
  if (!periodS) return { count, holdS, runS };
  const fittedS = Math.min(runS, periodS / count / 2);
  return { count, holdS: periodS / count - fittedS, runS: fittedS };
}

export function roundS({ count, holdS, runS }: Timing): number {
  return count * (holdS + runS);
}

/** How far into its round a time is, also before time 0. */
function intoRound(timeS: number, timing: Timing): number {
  const lengthS = roundS(timing);
  return ((timeS % lengthS) + lengthS) % lengthS;
}

/** Each step is held and then becomes the next. At time 0 it is `leadS` into its round. */
export function loopCurve(timing: Timing, leadS: number): Curve {
  const { count, holdS, runS } = timing;
  if (count < 2) return curveOf([[0, [0]]]);
  const lead = intoRound(leadS, timing);
  const points = Array.from({ length: 2 * count }, (_, turn): Point[] => {
    const [startS, step] = [turn * (holdS + runS) - lead, turn % count];
    return [
      [startS, [step]],
      [startS + holdS, [step]],
      [(turn + 1) * (holdS + runS) - lead, [step + 1]],
    ];
  });
  return curveOf(points.flat(), "smooth", roundS(timing));
}

/** The time in a round of one timing at which it looks as it did at a time of another. */
export function retime(timeS: number, old: Timing, next: Timing): number {
  const turns = intoRound(timeS, old) / (old.holdS + old.runS);
  const intoS = (turns % 1) * (old.holdS + old.runS);
  const ownS =
    intoS < old.holdS ? Math.min(intoS, next.holdS) : next.holdS + ((intoS - old.holdS) / old.runS) * next.runS;
  return Math.min(Math.floor(turns), next.count - 1) * (next.holdS + next.runS) + ownS;
}

export function scrolledPosition(share: number, count: number): number {
  const even = clamp(share, 0, 1) * (count - 1);
  return Math.floor(even) + clamp(((even % 1) - SCROLL_REST) / (1 - 2 * SCROLL_REST), 0, 1);
}

export function positionAt(curve: Curve, timeS: number): number {
  return valueAt(curve, timeS)[0] ?? 0;
}

/** The one or two steps that show at a position. */
export function stepsAt(position: number, count: number): [number, number] {
  return [Math.floor(position) % count, Math.ceil(position) % count];
}

/** How much of a step shows at a position. */
export function presenceOf(step: number, position: number, count: number): number {
  const apart = Math.abs((position % count) - step);
  return Math.max(1 - (step === 0 ? Math.min(apart, count - apart) : apart), 0);
}

/** When a step that shows at `timeS` began to. A video's own time runs from there. */
export function enteredAt(curve: Curve, step: number, count: number, timeS: number): number {
  const shows = (atS: number): boolean => presenceOf(step, positionAt(curve, atS), count) > 0;
  const lapS = curve.periodS ? timeS - (timeS % curve.periodS) : 0;
  const corners = cornersOf(curve);
  const times = [0, ...[lapS - curve.periodS, lapS].flatMap((startS) => corners.map((cornerS) => startS + cornerS))];
  let outS = times
    .filter((atS) => atS >= 0 && atS <= timeS)
    .sort((a, b) => b - a)
    .find((atS) => !shows(atS));
  if (outS === undefined) return 0;
  for (let inS = timeS; inS - outS > 1e-4; ) {
    const middleS: number = (inS + outS) / 2;
    if (shows(middleS)) inS = middleS;
    else outS = middleS;
  }
  return outS;
}
