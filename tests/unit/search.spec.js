import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { ROOT } from "../../scripts/lib/shell.js";
import { GUIDE } from "../../www/playground/looks/guide.ts";
import { findLooks } from "../../www/playground/looks/search.ts";

const EFFECTS = JSON.parse(readFileSync(join(ROOT, "dist/parameters.json")));
const LOOKS = Object.entries(EFFECTS).flatMap(([effect, { presets }]) =>
  [undefined, ...Object.keys(presets)].map((preset) => ({ effect, preset })),
);
const found = (typed) => findLooks(LOOKS, typed).map(({ effect, preset = "" }) => `${effect} ${preset}`.trim());

for (const [typed, look] of Object.entries({
  snowflake: "bokeh snow",
  "falling snow": "bokeh snow",
  "Snowing!": "bokeh snow",
  snowstorm: "bokeh snow",
  "a gentle snow effect": "bokeh snow",
  sparkles: "bloom glint",
  sparkling: "stars",
  fog: "rays",
  foggy: "fluid",
  misty: "rays",
  glowing: "bloom",
  rainy: "bounce rain",
  firefly: "bokeh fireflies",
  "shooting stars": "stars shower",
  "northern lights": "aurora",
  "heat-wave": "haze",
  smoky: "fire",
  exploding: "explode",
})) {
  test(`"${typed}" finds ${look}`, () => expect(found(typed)).toContain(look));
}

test("more words narrow a search, and an unknown one finds nothing", () => {
  expect([found("falling snow"), found("xyzzy"), found(" ")]).toEqual([["bokeh snow"], [], Object.keys(EFFECTS)]);
});

test("every look is found by its name, and the guide has words only for presets that exist", () => {
  for (const { effect, preset = "" } of LOOKS)
    expect(found(`${effect} ${preset}`)).toContain(`${effect} ${preset}`.trim());
  for (const [effect, { presets }] of Object.entries(EFFECTS))
    expect(Object.keys(presets)).toEqual(expect.arrayContaining(Object.keys(GUIDE[effect].presets ?? {})));
});
