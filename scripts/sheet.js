// A contact sheet of presets at several moments, for looking at.
//   npm run sheet -- [effect or effect:preset ...] [--picture file] [--size 480x300] [--times 1,2.5] [--out file]

import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { looksOf, renderSheet } from "./lib/sheet.js";
import { ROOT } from "./lib/shell.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    picture: { type: "string" },
    size: { type: "string", default: "480x300" },
    times: { type: "string", default: "1.3,1.8,2.4,5" },
    columns: { type: "string" },
    params: { type: "string", default: "{}" },
    out: { type: "string", default: join(ROOT, "target", "sheet.png") },
  },
});

const times = values.times.split(",").map(Number);
// Tiles alternate between a dark and a light page.
const tiles = looksOf(positionals).flatMap(({ effect, preset, needsPicture }) =>
  times.map((time, index) => ({
    effect,
    preset,
    time,
    picture: values.picture ? resolve(values.picture) : needsPicture ? "www/art/balloons.svg" : undefined,
    params: JSON.parse(values.params),
    page: index % 2 ? "#fff" : undefined,
    label: index ? "" : `${effect} ${preset}`,
  })),
);
const size = values.size.split("x").map(Number);
await renderSheet({ out: values.out, tiles, size, columns: values.columns ?? times.length });
console.log(values.out);
