import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { RUNS_PER_LAP } from "../../www/generated/document.ts";
import { initSync, setEffects } from "../../www/generated/scene.js";
import { parseScene } from "../../www/playground/document/parse.ts";
import { lengthOf, setLength } from "../../www/playground/document/timing.ts";

initSync({ module: readFileSync("dist/scene.wasm") });
setEffects(JSON.parse(readFileSync("dist/parameters.json")), RUNS_PER_LAP);

const EXPLODE = { effect: "explode", params: { duration: 2 } };
const sceneOf = (scene) => parseScene(JSON.stringify({ motefx: 3, layers: [EXPLODE], ...scene }));
const held = (...holds) => ({ steps: holds.map((hold) => ({ hold })) });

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
