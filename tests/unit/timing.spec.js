import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { initSync } from "../../www/generated/motion.js";
import { parseScene } from "../../www/playground/document/parse.ts";
import { isClip, lengthOf, periodOf, setLength } from "../../www/playground/document/timing.ts";
import { keyframesOf, stepKeys } from "../../www/playground/markup/keyframes.ts";

initSync({ module: readFileSync("dist/motion.wasm") });

const EXPLODE = { effect: "explode", params: { duration: 2 } };
const sceneOf = (scene) => parseScene(JSON.stringify({ motefx: 3, layers: [EXPLODE], ...scene }));
const held = (...holds) => ({ steps: holds.map((hold) => ({ hold })) });
const keys = (...pairs) => pairs.map(([time, value, easing]) => ({ time, value, easing }));

test("a scene is as long as its effect's lap, or as its holds and the changes between them", () => {
  const scenes = [
    {},
    { layers: [{ effect: "orb" }] },
    { length: 9 },
    held(1, 0, 4),
    { ...held(1, 0, 4), loops: false },
    held(600, 600),
  ].map(sceneOf);
  expect(scenes.map(lengthOf)).toEqual([4, 10, 9, 11, 9, 600]);
  expect(scenes.map(isClip)).toEqual([false, false, true, true, true, true]);
});

test("a new length is shared among the holds, and comes out exactly", () => {
  for (const [holds, lengthS, expected] of [
    [[1, 0, 4], 16, [2, 0, 8]],
    [[0, 0, 0], 7, [0.33, 0.34, 0.33]],
    [[1, 1, 1], 6, [0, 0, 0]],
  ]) {
    const scene = sceneOf(held(...holds));
    setLength(scene, lengthS);
    expect([scene.steps.map(({ hold }) => hold), lengthOf(scene)]).toEqual([expected, lengthS]);
  }
});

test("in a long clip an effect keeps its pace, unless it has keys", () => {
  const layers = [EXPLODE, { ...EXPLODE, keys: { wind: keys([0, 1]) } }, { effect: "orb" }, { effect: "bounce" }];
  const scene = sceneOf({ length: 21, layers });
  expect(scene.layers.map((layer) => periodOf(scene, layer))).toEqual([4.2, 21, 21, 0]);
});

test("keys hold their first value from the start, close a loop, and are idle past the end", () => {
  const layers = [
    { ...EXPLODE, keys: { wind: keys([1, 0.5, "linear"], [2, 1, "ease-in"], [9, 2]), size: keys([2, 3]) } },
  ];
  const written = (loops) => {
    const scene = sceneOf({ length: 5, loops, layers });
    return JSON.parse(keyframesOf(scene, scene.layers[0].keys));
  };
  const start = [
    { time: 0, size: 3, wind: 0.5 },
    { time: 1, wind: 0.5 },
  ];
  expect(written(false)).toEqual([...start, { time: 2, size: 3, wind: 1 }]);
  expect(written(true)).toEqual([
    ...start,
    { time: 2, size: 3 },
    { time: 2, wind: 1, easing: "ease-in" },
    { time: 5, wind: 0.5 },
  ]);
});

test("steps that play once end on the last", () => {
  expect(stepKeys(sceneOf({ ...held(1, 3), loops: false })).map(({ time, value }) => [time, value])).toEqual([
    [0, 0],
    [1, 0],
    [3, 1],
  ]);
});
