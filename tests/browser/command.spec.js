// The `motefx` command against the tag, and against an <img>. tests/command has the checks that need no browser.
// `npm test` builds it. To run only this file, first run `cargo build --features cli`.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { commandPath, hasCommand } from "../../scripts/lib/command.js";
import { expect, hasSamples, png, runsAll, SAMPLES, test } from "./fixtures.js";
import { difference } from "./in-page/pixels.js";
import { SCENES } from "./stored-scenes.js";
import { frameOf } from "./studio.js";

test.skip(!hasCommand, "The command builds only on Linux.");

const SHORT_SIDE = 360;
/** The mean difference, out of 255. */
const LIMIT = 3;
/**
 * A morph pairs its patches by a 64-pixel copy of each picture, and one level's difference there sends single particles
 * other ways. So where the two sides scale a picture themselves, a morph is compared by the means of blocks of this side.
 */
const MORPH_BLOCK = 8;
/** Pictures of just that size, which both sides pair alike. */
const TILES = [(x, y) => [4 * x, 4 * y, 60], (x, y) => [40, 255 - 4 * x, (x ^ y) & 16 ? 240 : 30]].map((color, id) => ({
  id: `${id}`,
  name: `${id}.png`,
  data: `data:image/png;base64,${png(64, 64, color).toString("base64")}`,
}));
const TILE_MORPH = {
  aspect: "1:1",
  files: TILES,
  steps: TILES.map(({ id }) => ({ picture: { kind: "file", id } })),
  layers: [{ effect: "explode" }],
};

const ALL = [...SCENES, ["each particle of a morph", JSON.stringify({ motefx: 3, ...TILE_MORPH })]];
/** Every sequence holds its first step at this time, and is in a morph at most of the others. */
const HELD_S = 1;
const LAST_STEP_S = 8;
const TIMES_S = runsAll ? [HELD_S, 2.6, 3.4, 5.5] : [HELD_S, 3.4];

/** A frame as it is seen on black, where the colour of what is clear does not count. Each block becomes one pixel. */
function onBlack({ width, height, data }, block = 1) {
  const [across, down] = [width, height].map((side) => Math.ceil(side / block));
  const means = new Float32Array(across * down * 4);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = Math.floor(pixel / width / block) * across + Math.floor((pixel % width) / block);
    const weight = data[pixel * 4 + 3] / 255 / block ** 2;
    for (let channel = 0; channel < 3; channel++) means[at * 4 + channel] += data[pixel * 4 + channel] * weight;
  }
  return { width: across, height: down, data: means };
}

function rendered(output, ...args) {
  execFileSync(commandPath("debug"), ["render", "--quiet", "--background=transparent", ...args, "-o", output]);
  return PNG.sync.read(readFileSync(output));
}

for (const [name, json] of ALL) {
  const { steps = [] } = JSON.parse(json);
  // Each side draws words with its own library, so a morph into words is left to the eye.
  const morphsIntoWords = !!steps[1]?.words?.text;
  const morphsScaledPictures = steps.length > 1 && !morphsIntoWords && !json.includes(TILES[0].data);
  test(`the command draws ${name} as the tag does`, async ({ page, open, server }, info) => {
    const sceneFile = info.outputPath("it.motefx.json");
    mkdirSync(info.outputDir, { recursive: true });
    writeFileSync(sceneFile, json);
    server.routes.set("/it.motefx.json", { body: json });
    const [across, down] = (JSON.parse(json).aspect ?? "3:2").split(":");
    const [width, height] = [across, down].map((side) => Math.round((side * SHORT_SIDE) / Math.min(across, down)));
    await open(`<mote-fx scene="/it.motefx.json" paused style="width: ${width}px"></mote-fx>`);
    for (const time of morphsIntoWords ? [HELD_S, LAST_STEP_S] : TIMES_S) {
      const ours = rendered(info.outputPath(`${time}-command.png`), sceneFile, `--size=${width}`, `--time=${time}`);
      const theirs = await frameOf(page, { width, height, time });
      writeFileSync(info.outputPath(`${time}-tag.png`), PNG.sync.write(theirs));
      const block = morphsScaledPictures && time !== HELD_S ? MORPH_BLOCK : 1;
      expect.soft(difference(onBlack(ours, block), onBlack(theirs, block)).mean, `at ${time} s`).toBeLessThan(LIMIT);
    }
  });
}

test("the command shows real files as an <img> does", async ({ page, open }, info) => {
  test.skip(!hasSamples, "There are no samples.");
  await open("", { library: false });
  const inFolder = (folder) => readdirSync(join(SAMPLES, folder)).map((name) => `${folder}/${name}`);
  const files = (runsAll ? ["formats", "exif", "pngsuite"] : ["formats"]).flatMap(inFolder);
  const pictures = files.filter((name) => /\.(jpg|png|webp|gif|bmp|svg)$/.test(name));
  expect(pictures).not.toEqual([]);
  for (const name of pictures) {
    const { width, height, encoded } = await page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const scale = Math.min(800 / image.naturalWidth, 1);
      const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.round(side * scale));
      const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      context.imageSmoothingQuality = "medium";
      context.drawImage(image, 0, 0, width, height);
      return { width, height, encoded: new Uint8Array(context.getImageData(0, 0, width, height).data).toBase64() };
    }, `/samples/${name}`);
    const plain = ["--effect=haze", "--set=amplitude=0", "--time=0", "--fit=fill", `--size=${width}x${height}`];
    const ours = rendered(info.outputPath("it.png"), ...plain, "--src", join(SAMPLES, name));
    const theirs = { width, height, data: Buffer.from(encoded, "base64") };
    expect.soft(difference(onBlack(ours), onBlack(theirs)).mean, name).toBeLessThan(LIMIT);
  }
});
