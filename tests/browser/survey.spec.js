import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, ROOT, test } from "./fixtures.js";

const filter = (color) =>
  `/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }] }*/
  void main() { vec4 c = IMG_THIS_PIXEL(inputImage); gl_FragColor = ${color}; }`;
const fade = (at) => `vec4 transition(vec2 p) { return mix(getFromColor(${at}), getToColor(${at}), progress); }`;

test("the survey tells shaders that draw from those that do not", () => {
  const shaders = {
    "black.fs": [filter("vec4(0, 0, 0, 1)"), "black"],
    "broken.fs": [filter("missing"), "refused"],
    "fade.glsl": [fade("p"), "draws"],
    "flipped.glsl": [fade("1. - p"), "wrong"],
    "opaque.fs": [filter("vec4(c.rgb * c.a, 1)"), "draws on a translucent picture"],
    "same.fs": [filter("c"), "unchanged"],
    "stuck.glsl": ["vec4 transition(vec2 p) { return getFromColor(p); }", "wrong"],
    "swapped.fs": [filter("c.bgra"), "draws"],
  };
  const folder = test.info().outputPath();
  for (const [name, [code]] of Object.entries(shaders)) writeFileSync(join(folder, name), code);
  execFileSync(process.execPath, [join(ROOT, "scripts/survey.js"), folder, "--out", folder]);
  const rows = readFileSync(join(folder, "tally.txt"), "utf8").trim().split("\n").slice(2);
  expect(rows.map((row) => row.split("\t").slice(0, 2))).toEqual(
    Object.entries(shaders).map(([name, [, verdict]]) => [name, verdict]),
  );
});
