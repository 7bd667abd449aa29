import { readFileSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { launchChromium } from "./browsers.js";
import { serve } from "./serve.js";
import { ROOT } from "./shell.js";

/** `wanted` holds "effect" or "effect:preset", and is every preset if empty. */
export function looksOf(wanted) {
  const effects = JSON.parse(readFileSync(join(ROOT, "dist/parameters.json"), "utf8"));
  return (wanted.length ? wanted : Object.keys(effects)).flatMap((name) => {
    const [effect, only] = name.split(":");
    const { presets, needsPicture } = effects[effect];
    return (only === undefined ? ["", ...Object.keys(presets)] : [only]).map((preset) => ({
      effect,
      preset,
      needsPicture,
    }));
  });
}

/** Renders tiles into one picture, from dist/ as last built. A tile's `picture` is a path from the project's folder. */
export async function renderSheet({ out, tiles, size, columns }) {
  const routes = new Map([
    ["/", { body: '<!doctype html><body style="margin:0;background:#222;font:13px sans-serif;width:max-content">' }],
  ]);
  const served = tiles.map(({ picture, ...tile }, index) => {
    const src = picture && `/${index}${extname(picture)}`;
    if (src) routes.set(src, { body: readFileSync(resolve(ROOT, picture)) });
    return { ...tile, src };
  });
  const server = await serve({ "/dist/": join(ROOT, "dist") }, routes);
  const browser = await launchChromium();
  const page = await browser.newPage();
  page.on("console", (message) => message.text().startsWith("motefx") && console.error(message.text()));
  await page.goto(server.origin);
  await page.evaluate(drawTiles, { tiles: served, size, columns });
  await page.locator("body").screenshot({ path: out, ...(out.endsWith(".jpg") && { quality: 82 }) });
  await browser.close();
  server.close();
}

/** Runs in the page. */
async function drawTiles({ tiles, size, columns }) {
  await import("/dist/motefx.js");
  document.body.style.cssText += `display:grid;gap:3px;grid-template-columns:repeat(${columns},${size[0]}px)`;
  for (const tile of tiles) {
    const {
      effect,
      preset,
      src = null,
      fit = null,
      text = null,
      ink = "#fff",
      params = {},
      time,
      page = "#0b0b10",
      spoiler,
      label = "",
    } = tile;
    // It covers the rest of a line that begins with those words.
    const [width, height] = spoiler ? [size[0] * 0.4, size[1] * 0.15] : size;
    const player = Object.assign(document.createElement("mote-fx"), { effect, preset, src, fit, text });
    // Words are laid out by the page.
    player.style.cssText = `position:fixed;top:200vh;width:${width}px;height:${height}px;font:bold ${height / 4}px sans-serif;color:${ink}`;
    if (text) document.body.append(player);
    player.set(params);
    const image = new Image(width, height);
    image.src = URL.createObjectURL(await player.snapshot({ width, height, time }));
    await image.decode();
    player.remove();
    const name = Object.assign(document.createElement("span"), { textContent: label });
    name.style.cssText =
      "position:absolute;inset:0 auto auto 0;font-size:13px;padding:2px 6px;color:#fff;background:#0009";
    const cell = document.body.appendChild(document.createElement("div"));
    cell.style.cssText = `position:relative;display:flex;align-items:center;justify-content:center;gap:.3em;height:${size[1]}px;font-size:${size[1] / 9}px;background:${page}`;
    cell.append(label && name, spoiler ?? "", image);
  }
}
