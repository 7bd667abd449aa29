import { expect, test } from "@playwright/test";
import { enteredAt, loopCurve, positionAt, retime, scrolledPosition, timingOf } from "../../www/lib/sequence/timing.ts";
import { Transition } from "../../www/lib/sequence/transition.ts";

const TIMING = { holdsS: [2, 2, 2], runS: 1 };

test("the loop holds each step, and goes on from the last to the first", () => {
  const at = (leadS) => [0, 2, 2.5, 4, 8.5, 9, 9e5 + 2.25].map((timeS) => positionAt(loopCurve(TIMING, leadS), timeS));
  expect(at(0)).toEqual([0, 0, 0.5, 1, 2.5, 0, 0.25]);
  expect(at(-6)).toEqual([1, 1, 1.5, 2, 0.5, 1, 1.25]);
});

test("each step can have a hold of its own", () => {
  const curve = loopCurve({ holdsS: [1, 0, 4], runS: 2 }, 0);
  expect([1, 2, 3, 4, 5, 9, 10, 11.5].map((timeS) => positionAt(curve, timeS))).toEqual([0, 0.5, 1, 1.5, 2, 2, 2.5, 0]);
});

test("a period holds one whole round, and a new timing carries on from what shows", () => {
  expect([4, 8, 12].map((periodS) => timingOf([1, 3], 2, periodS))).toEqual([
    { holdsS: [0.5, 1.5], runS: 1 },
    { holdsS: [1, 3], runS: 2 },
    { holdsS: [3, 5], runS: 2 },
  ]);
  const slower = { holdsS: [10, 1, 10, 10, 10], runS: 4 };
  expect(positionAt(loopCurve(slower, 0), retime(9 + 5.25, TIMING, slower))).toBe(1.25);
});

test("a step's own time runs from when it began to show", () => {
  const entered = (step, timeS) => Math.round(enteredAt(loopCurve(TIMING, 0), step, 3, timeS) * 1000) / 1000;
  expect([entered(0, 2.5), entered(1, 2.5), entered(1, 5.9), entered(0, 8.5), entered(0, 10), entered(2, 16)]).toEqual([
    0, 2, 2, 8, 8, 14,
  ]);
});

test("scrolling rests on each step", () => {
  expect([-1, 0.04, 0.25, 0.47, 0.53, 1].map((share) => scrolledPosition(share, 3))).toEqual([0, 0, 0.5, 1, 1, 2]);
});

test("a transition turns round or is sent on with no jump", () => {
  const transition = new Transition([1, 1], 0, 1);
  const after = (elapsedS) => {
    transition.advance(elapsedS);
    return [...transition.pair, transition.amount];
  };
  transition.retarget(2, 1);
  expect(after(0.5)).toEqual([1, 2, 0.5]);
  transition.retarget(1, -1);
  expect(after(0.25)).toEqual([1, 2, 0.25]);
  transition.retarget(7, 1);
  expect([after(0.125), after(0.125), after(0.5)]).toEqual([
    [1, 2, 0.75],
    [2, 7, 0],
    [2, 7, 0.5],
  ]);
});
