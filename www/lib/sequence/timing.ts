// Where a sequence is, as numbers: a position runs from 0 at the first step, and at their count it is the first again.

import { cornersOf, curveOf, type Point, valueAt } from "../animation/curve.js";
import { clamp } from "../animation/vectors.js";
import type { EffectInfo, Values } from "../common/info.js";
import type { Curve } from "../engine/scene.js";

/** Of the scrolling from one step to the next, this share at each end shows a step whole. */
const SCROLL_REST = 0.15;

/** How long a change of step takes where the effect has no `duration`. */
const TRANSITION_S = 1.5;
const FADE_S = 1;

export interface Timing {
  /** How long each step is held. */
  holdsS: readonly number[];
  /** How long each takes to become the next. */
  runS: number;
}

/** How long the bottom effect takes from one step to the next. */
export function runOf({ duration, progress }: EffectInfo["params"], values: Values): number {
  return Math.abs((duration && Number(values.duration)) || (progress?.driven ? TRANSITION_S : FADE_S));
}

/** With a period, one round takes that long: the holds share any time to spare, and with too little all is quicker. */
export function timingOf(holdsS: readonly number[], runS: number, periodS: number): Timing {
  const ownS = roundS({ holdsS, runS });
  if (!periodS || !ownS) return { holdsS, runS };
  const scale = Math.min(periodS / ownS, 1);
  const spareS = Math.max(periodS - ownS, 0) / holdsS.length;
  return { holdsS: holdsS.map((holdS) => holdS * scale + spareS), runS: runS * scale };
}

/** When each step's hold begins, and then when the round ends. */
export function startsOf({ holdsS, runS }: Timing): number[] {
  let endS = 0;
  return [
    0,
    ...holdsS.map((holdS) => {
      endS += holdS + runS;
      return endS;
    }),
  ];
}

export function roundS(timing: Timing): number {
  return startsOf(timing).at(-1) as number;
}

/** How far into its round a time is, also before time 0. */
function intoRound(timeS: number, timing: Timing): number {
  const lengthS = roundS(timing);
  return ((timeS % lengthS) + lengthS) % lengthS;
}

/** Each step is held and then becomes the next. At time 0 it is `leadS` into its round. */
export function loopCurve(timing: Timing, leadS: number): Curve {
  const { holdsS } = timing;
  const starts = startsOf(timing);
  const lengthS = roundS(timing);
  if (holdsS.length < 2) return curveOf([[0, [0]]]);
  const lead = intoRound(leadS, timing);
  const round = (fromS: number): Point[] =>
    holdsS.flatMap((holdS, step): Point[] => [
      [fromS + (starts[step] as number), [step]],
      [fromS + (starts[step] as number) + holdS, [step]],
      [fromS + (starts[step + 1] as number), [step + 1]],
    ]);
  return curveOf([...round(-lead), ...round(lengthS - lead)], "smooth", lengthS);
}

/** The time in a round of one timing at which it looks as it did at a time of another. */
export function retime(timeS: number, old: Timing, next: Timing): number {
  const atS = intoRound(timeS, old);
  const starts = startsOf(old);
  const step = starts.findLastIndex((startS) => startS <= atS);
  const kept = Math.min(step, next.holdsS.length - 1);
  const intoS = atS - (starts[step] ?? 0);
  const oldHoldS = old.holdsS[step] ?? 0;
  const holdS = next.holdsS[kept] ?? 0;
  const ownS = intoS < oldHoldS ? Math.min(intoS, holdS) : holdS + ((intoS - oldHoldS) / old.runS) * next.runS;
  return (startsOf(next)[kept] as number) + ownS;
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
