// Guards the looks against change. See tests/references/README.md.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { PNG } from "pngjs";
import { drawTiles, REFERENCES } from "../../scripts/lib/references.js";
import { looksOf } from "../../scripts/lib/sheet.js";
import { expect, test } from "./fixtures.js";
import { crop, difference } from "./in-page/pixels.js";

/** A mean, in levels of 255. */
const LIMIT = 1;

const { width, height, tiles } = JSON.parse(readFileSync(join(REFERENCES, "index.json"), "utf8"));
const EFFECTS = [...new Set(tiles.map(({ effect }) => effect))];
const REMIXED = readdirSync(join(REFERENCES, "remixes")).map((file) => basename(file, ".fs"));

const readPng = (path) => PNG.sync.read(readFileSync(join(REFERENCES, path)));
const nameOf = ({ effect, preset }) => `${effect}:${preset}`;
const tilesOf = (effect) => tiles.filter((tile) => tile.effect === effect);

function premultiplied({ data }) {
  const scaled = (level, at) => (at % 4 === 3 ? level : (level * data[at | 3]) / 255);
  return { width, height, data: Float32Array.from(data, scaled) };
}

function referencesOf(effect) {
  const sheet = readPng(`${effect}.png`);
  return tilesOf(effect).map(({ x, y }) => premultiplied(crop(sheet, x, y, [width, height])));
}

/** The tiles that the effect, or a shader in its place, no longer draws. */
async function changedTiles(page, effect, shader) {
  const wanted = tilesOf(effect).map((tile) => ({ ...tile, shader }));
  const images = await drawTiles(page, wanted, [width, height]);
  const means = referencesOf(effect).map((reference, at) => difference(premultiplied(images[at]), reference).mean);
  return wanted.flatMap((tile, at) => (means[at] <= LIMIT ? [] : `${nameOf(tile)} at ${tile.time} s: ${means[at]}`));
}

test("every look has two references, far from its bare picture and from the effect's other looks", () => {
  expect(tiles.map(nameOf)).toEqual(looksOf([]).flatMap((look) => [nameOf(look), nameOf(look)]));
  const empty = { data: new Uint8Array(width * height * 4) };
  const alike = EFFECTS.flatMap((effect) => {
    const references = referencesOf(effect);
    return tilesOf(effect).filter(({ preset, picture }, at, all) => {
      const bare = premultiplied(picture ? readPng(picture) : empty);
      const others = references.filter((_, other) => all[other].preset !== preset);
      return [bare, ...others].some((other) => difference(references[at], other).mean <= 2 * LIMIT);
    });
  });
  expect(alike.map(nameOf)).toEqual([]);
});

// Rasterisers differ in which pixels a small point covers, and the references are SwiftShader's.
for (const effect of EFFECTS) {
  const tag = /explode|orb|swarm/.test(effect) ? "@swiftshader" : [];
  test(`every look of ${effect} matches its references`, { tag }, async ({ open, page }) => {
    await open();
    expect(await changedTiles(page, effect)).toEqual([]);
  });
}

test("saved Remixes match the references of their effects", async ({ open, page }) => {
  await open();
  const changed = [];
  for (const effect of REMIXED) changed.push(...(await changedTiles(page, effect, `/references/remixes/${effect}.fs`)));
  expect(changed).toEqual([]);
});
