// The starters, and files that the playground saved in each format. Those of format 3 are from commit 9cdb29a.

import { readFileSync } from "node:fs";
import { STARTERS } from "../../www/playground/looks/starters.ts";
import { button, expectOpen, file, give, isUp } from "./studio.js";

function savedIn(format) {
  const saved = JSON.parse(readFileSync(new URL(`format-${format}.json`, import.meta.url)));
  return Object.entries(saved).map(([name, { file }]) => [`format ${format}'s ${name}`, file]);
}

const CONFINED = {
  motefx: 4,
  length: 4,
  behind: true,
  steps: [{ picture: { kind: "sample", art: "dunes" } }],
  layers: [
    { effect: "aurora", box: [0, 0, 1, 0.6], clip: { kind: "sample", art: "bolt" }, clipInvert: true },
    {
      effect: "orb",
      keys: {
        box: [
          { time: 0, value: [0, 0.5, 0.3, 0.45] },
          { time: 2, value: [0.6, 0.3, 0.4, 0.6] },
        ],
      },
    },
  ],
};

/** Each is a name and a file's text. */
export const SCENES = [
  ...STARTERS.map(({ name, scene }) => [`the starter ${name}`, JSON.stringify({ motefx: 3, ...scene })]),
  ["a scene with boxes and a clip", JSON.stringify(CONFINED)],
  ...[1, 2, 3].flatMap(savedIn),
];

export async function openInPlayground(page, home, json) {
  await page.goto(home);
  await isUp(page);
  await give(page, file("It.motefx.json", json, "application/json"));
  if (/"effect": ?"shader"/.test(json)) await button(page, "Run the shader").click();
  await expectOpen(page, /^It/);
}
