// Renders presets at several moments into one picture, for looking at. It uses dist/ as last built.
//   npm run sheet -- [effect or effect:preset ...] [--picture file] [--size 480x300] [--times 1,2.5] [--out file]

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium } from "./lib/browsers.js";
import { serve } from "./lib/serve.js";
import { ROOT } from "./lib/shell.js";

const { values: options, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: {
    picture: { type: "string", default: join(ROOT, "www/art/balloons.svg") },
    size: { type: "string", default: "480x300" },
    times: { type: "string", default: "1.4,2.2,3,3.8" },
    params: { type: "string", default: "{}" },
    out: { type: "string", default: join(ROOT, "target", "sheet.png") },
  },
});

const picture = `/${basename(options.picture)}`;
const routes = new Map([
  ["/", { body: '<!doctype html><body style="margin:0;background:#222;font:13px sans-serif;width:max-content">' }],
  [picture, { body: readFileSync(options.picture) }],
]);
const server = await serve({ "/dist/": join(ROOT, "dist") }, routes);
const browser = await launchChromium();
const page = await browser.newPage();
page.on("console", (message) => message.text().startsWith("motefx") && console.error(message.text()));
await page.goto(server.origin);
await page.evaluate(drawSheet, {
  wanted,
  picture,
  size: options.size.split("x").map(Number),
  times: options.times.split(",").map(Number),
  params: JSON.parse(options.params),
});
await page.locator("body").screenshot({ path: options.out });
await browser.close();
server.close();
console.log(options.out);

/** Runs in the page. Moments alternate between a dark and a light background. */
async function drawSheet({ wanted, picture, size: [width, height], times, params }) {
  const { effects } = await import("/dist/motefx.js");
  const rows = (wanted.length ? wanted : Object.keys(effects)).flatMap((name) => {
    const [effect, preset] = name.split(":");
    return (preset === undefined ? ["", ...Object.keys(effects[effect].presets)] : [preset]).map((each) => [
      effect,
      each,
    ]);
  });
  for (const [effect, preset] of rows) {
    const player = Object.assign(document.createElement("mote-fx"), { effect, preset });
    if (effects[effect].needsPicture) player.src = picture;
    player.set(params);
    const row = document.body.appendChild(document.createElement("div"));
    row.style.cssText = "display:flex;gap:3px;margin-bottom:3px";
    for (const [index, time] of times.entries()) {
      const image = row.appendChild(new Image(width, height));
      image.style.background = index % 2 ? "#fff" : "#0b0b10";
      image.src = URL.createObjectURL(await player.snapshot({ width, height, time }));
      await image.decode();
    }
    const label = row.appendChild(document.createElement("span"));
    label.style.cssText = "position:absolute;padding:2px 6px;color:#fff;background:#0009";
    label.textContent = `${effect} ${preset}`;
  }
}
