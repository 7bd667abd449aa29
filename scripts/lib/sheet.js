import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { launchChromium } from "./browsers.js";
import { serve } from "./serve.js";
import { ROOT } from "./shell.js";

export const SAMPLE_ART = join(ROOT, "www/art/balloons.svg");

/**
 * Renders looks into one picture, from dist/ as last built. `wanted` holds "effect" or "effect:preset", and is every
 * preset if empty. Tiles alternate between a dark and a light background.
 */
export async function renderSheet({ out, picture = SAMPLE_ART, ...layout }) {
  const url = `/${basename(picture)}`;
  const routes = new Map([
    ["/", { body: '<!doctype html><body style="margin:0;background:#222;font:13px sans-serif;width:max-content">' }],
    [url, { body: readFileSync(picture) }],
  ]);
  const server = await serve({ "/dist/": join(ROOT, "dist") }, routes);
  const browser = await launchChromium();
  const page = await browser.newPage();
  page.on("console", (message) => message.text().startsWith("motefx") && console.error(message.text()));
  await page.goto(server.origin);
  await page.evaluate(drawTiles, { url, ...layout });
  await page.locator("body").screenshot({ path: out, ...(out.endsWith(".jpg") && { quality: 80 }) });
  await browser.close();
  server.close();
}

/** Runs in the page. */
async function drawTiles({ url, wanted, size: [width, height], times, columns = times.length, params = {} }) {
  await import("/dist/motefx.js");
  const effects = await (await fetch("/dist/parameters.json")).json();
  const looks = (wanted.length ? wanted : Object.keys(effects)).flatMap((name) => {
    const [effect, preset] = name.split(":");
    return (preset === undefined ? ["", ...Object.keys(effects[effect].presets)] : [preset]).map((each) => [
      effect,
      each,
    ]);
  });
  document.body.style.cssText += `display:grid;gap:3px;grid-template-columns:repeat(${columns},${width}px)`;
  for (const [effect, preset] of looks) {
    const player = Object.assign(document.createElement("mote-fx"), { effect, preset });
    if (effects[effect].needsPicture) player.src = url;
    player.set(params);
    for (const [index, time] of times.entries()) {
      const image = new Image(width, height);
      image.style.cssText = `display:block;background:${index % 2 ? "#fff" : "#0b0b10"}`;
      image.src = URL.createObjectURL(await player.snapshot({ width, height, time }));
      await image.decode();
      const label = document.createElement("span");
      label.style.cssText = "position:absolute;padding:2px 6px;color:#fff;background:#0009";
      label.textContent = `${effect} ${preset}`;
      document.body.appendChild(document.createElement("div")).append(index ? "" : label, image);
    }
  }
}
