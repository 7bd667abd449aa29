// Runs every shader in a folder through dist/ as last built, and writes a tally and a contact sheet.
//   npm run survey -- folder [--out folder] [--only pattern]

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium } from "./lib/browsers.js";
import { serve } from "./lib/serve.js";
import { ROOT, stop } from "./lib/shell.js";
import { toneFile } from "./lib/tone.js";

const options = {
  out: { type: "string", default: join(ROOT, "target", "survey") },
  only: { type: "string", default: "" },
};
const { values, positionals } = parseArgs({ allowPositionals: true, options });
if (positionals.length !== 1) stop("Give one folder of shaders: npm run survey -- folder");
const folder = resolve(process.env.INIT_CWD ?? ".", positionals[0]);
const files = readdirSync(folder, { recursive: true }).filter(
  (name) => /\.(fs|frag|glsl|json)$/i.test(name) && new RegExp(values.only).test(name),
);

const body =
  '<!doctype html><body style="margin:0;display:flex;flex-wrap:wrap;gap:2px;background:#000;font:11px/16px sans-serif">';
const mounts = {
  "/dist/": join(ROOT, "dist"),
  "/art/": join(ROOT, "www/art"),
  "/lib/": join(ROOT, "scripts/lib"),
  "/shaders/": folder,
};
const server = await serve(
  mounts,
  new Map([
    ["/", { body }],
    ["/tone.wav", { body: toneFile() }],
  ]),
);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 194 * 14, height: 600 } });
// A transition asked for in this way sees a progress of exactly 0 or 1 when it is only close to either.
await page.route(/\?rounded$/, async (route) => {
  const response = await route.fetch();
  await route.fulfill({
    body: `${await response.text()}\nfloat survey_rounded = (progress = floor(progress + .5));\n`,
  });
});
await page.goto(server.origin);

const results = [];
for (const name of files.sort()) {
  const url = `/shaders/${name.split(/[\\/]/).map(encodeURIComponent).join("/")}`;
  const { verdict, note } = await page.evaluate(
    async (args) => (await import("/lib/survey-page.js")).survey(...args),
    [url, name],
  );
  results.push({ name, verdict, line: [name, verdict, note].filter(Boolean).join("\t") });
  if (!verdict.startsWith("draws")) console.log(results.at(-1).line);
}

const verdicts = [...new Set(results.map(({ verdict }) => verdict))].sort();
const summary = `${results.length} shaders: ${verdicts.map((each) => `${results.filter(({ verdict }) => verdict === each).length} ${each}`).join(", ")}`;
mkdirSync(values.out, { recursive: true });
writeFileSync(join(values.out, "tally.txt"), `${summary}\n\n${results.map(({ line }) => line).join("\n")}\n`);
await page.screenshot({ path: join(values.out, "sheet.png"), fullPage: true });
console.log(`\n${summary}\nThe tally and the sheet are in ${values.out}`);
await browser.close();
server.close();
