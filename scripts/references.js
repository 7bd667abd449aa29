// Records tests/references from dist/ as last built. Run it when a look is meant to change, and look at the sheets.
//   npm run references -- [effect ...]

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { PNG } from "pngjs";
import { launchChromium } from "./lib/browsers.js";
import { settingOf } from "./lib/gallery.js";
import { drawTiles, REFERENCES } from "./lib/references.js";
import { serve } from "./lib/serve.js";
import { looksOf } from "./lib/sheet.js";
import { ROOT } from "./lib/shell.js";

const SIZE = [96, 64];
const [WIDTH, HEIGHT] = SIZE;

function momentsOf(effect, { time }) {
  // Seeking replays its simulation from the start.
  if (effect === "fluid") return [0.1, 0.3];
  // The picture is whole for the first second.
  if (effect === "explode") return [time, time + 0.4];
  return [time / 2, time];
}

function pictureOf(effect, preset) {
  // Its ripples are under a pixel at this size, and barely show on the gallery's smooth art.
  if (effect === "haze") return "pictures/checks.png";
  // Its wisps are too faint to tell from a bare picture.
  if (preset === "steam") return null;
  const { picture, text } = settingOf(effect, preset);
  if (text) return `pictures/words-${effect}-${preset}.png`;
  return picture ? `pictures/${basename(picture, ".svg")}.png` : null;
}

/** Runs in the page: the gallery's picture or words at a tile's size. */
async function paint({ svg, fit, text, ink = "#fff", width, height }) {
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (text) {
    context.font = `bold ${height / 3}px sans-serif`;
    context.fillStyle = ink;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillText(text, width / 2, height / 2);
  } else {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    const scale = (fit === "contain" ? Math.min : Math.max)(width / image.width, height / image.height);
    const size = [image.width * scale, image.height * scale];
    context.drawImage(image, (width - size[0]) / 2, (height - size[1]) / 2, ...size);
  }
  const blob = await context.canvas.convertToBlob();
  return new Uint8Array(await blob.arrayBuffer()).toBase64();
}

/** A picture that is there stays, so that other fonts or new art change no reference. */
async function addPicture(page, path, setting) {
  const file = join(REFERENCES, path);
  if (existsSync(file)) return;
  const svg = setting.picture && readFileSync(join(ROOT, setting.picture), "utf8");
  writeFileSync(file, await page.evaluate(paint, { ...setting, svg, width: WIDTH, height: HEIGHT }), "base64");
}

function tilesOf(effect) {
  return looksOf([effect]).flatMap(({ preset }, column) =>
    momentsOf(effect, settingOf(effect, preset)).map((time, row) => ({
      effect,
      preset,
      time: Number(time.toFixed(2)),
      picture: pictureOf(effect, preset),
      x: column * WIDTH,
      y: row * HEIGHT,
    })),
  );
}

async function recordSheet(page, effect) {
  const tiles = tilesOf(effect);
  for (const { picture, preset } of tiles) if (picture) await addPicture(page, picture, settingOf(effect, preset));
  const last = tiles.at(-1);
  const sheet = new PNG({ width: last.x + WIDTH, height: last.y + HEIGHT });
  for (const [index, image] of (await drawTiles(page, tiles, SIZE)).entries())
    PNG.bitblt(image, sheet, 0, 0, WIDTH, HEIGHT, tiles[index].x, tiles[index].y);
  writeFileSync(join(REFERENCES, `${effect}.png`), PNG.sync.write(sheet, { deflateStrategy: 0 }));
}

const effects = [...new Set(looksOf([]).map(({ effect }) => effect))];
const wanted = process.argv.slice(2);
const routes = new Map([["/", { body: '<!doctype html><script type="module" src="/dist/motefx.js"></script>' }]]);
const server = await serve({ "/dist/": join(ROOT, "dist"), "/references/": REFERENCES }, routes);
const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(server.origin);
for (const effect of wanted.length ? wanted : effects) await recordSheet(page, effect);
await browser.close();
server.close();

// One line a tile, so that a change is easy to review.
const rows = effects.flatMap(tilesOf).map((tile) => `    ${JSON.stringify(tile)}`);
const index = `{\n  "width": ${WIDTH},\n  "height": ${HEIGHT},\n  "tiles": [\n${rows.join(",\n")}\n  ]\n}\n`;
writeFileSync(join(REFERENCES, "index.json"), index);
