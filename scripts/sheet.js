// A contact sheet of presets at several moments, for looking at.
//   npm run sheet -- [effect or effect:preset ...] [--picture file] [--size 480x300] [--times 1,2.5] [--out file]

import { join } from "node:path";
import { parseArgs } from "node:util";
import { renderSheet } from "./lib/sheet.js";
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

await renderSheet({
  ...values,
  wanted: positionals,
  size: values.size.split("x").map(Number),
  times: values.times.split(",").map(Number),
  params: JSON.parse(values.params),
});
console.log(values.out);
