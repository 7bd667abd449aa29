// Placing and clipping a layer in the playground.

import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, png } from "./fixtures.js";
import { difference, pixelAt } from "./in-page/pixels.js";
import {
  box,
  button,
  copiedCode,
  drop,
  expectOpen,
  exported,
  file,
  frameOf,
  give,
  isUp,
  linkOf,
  savedFile,
  sceneIn,
  seen,
  select,
  slide,
  test,
  unpack,
  violations,
  zipOf,
} from "./studio.js";

const RED = { effect: "gradient", params: { colors: "red", grain: 0, dim: 1 } };
const LEFT = file(
  "left.png",
  png(60, 40, (x) => [0, 0, 0, x < 30 ? 255 : 0]),
  "image/png",
);

const handle = (page, name) => page.getByRole("button", { name });
const boxOf = async (page) =>
  Promise.all(
    ["left", "top", "width", "height"].map(async (part) => Number(await box(page, `box ${part}`).inputValue())),
  );
const expectBox = (page, shares) => expect.poll(() => boxOf(page)).toEqual(shares.map((it) => expect.closeTo(it, 1.6)));

async function drag(page, from, to) {
  await isUp(page);
  const { x, y, width, height } = await page.locator("#frame").boundingBox();
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down();
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 3 });
  await page.mouse.up();
}

/** Whether the layer shows at each of some places. */
async function showsAt(page, places, time = 1) {
  const frame = await frameOf(page, { time });
  return places.map(([x, y]) => pixelAt(frame, x * frame.width, y * frame.height)[3] > 128);
}

test("a layer is resized, dragged, nudged, undone and keyed", async ({ page, start }) => {
  await start({ length: 4, layers: [{ ...RED, box: [0.2, 0.2, 0.6, 0.6] }] });
  await drag(page, [0.8, 0.8], [0.5, 0.6]);
  await expectBox(page, [0.2, 0.2, 0.3, 0.4]);
  await drag(page, [0.3, 0.4], [0.7, 0.7]);
  await expectBox(page, [0.6, 0.5, 0.3, 0.4]);
  await expect
    .poll(() =>
      showsAt(page, [
        [0.75, 0.7],
        [0.3, 0.4],
      ]),
    )
    .toEqual([true, false]);
  await button(page, "Undo").click();
  await expectBox(page, [0.2, 0.2, 0.3, 0.4]);
  await handle(page, /^Move the layer/).press("Shift+ArrowLeft");
  await handle(page, /at its top right/).press("Shift+ArrowUp");
  await expectBox(page, [0.1, 0.1, 0.3, 0.5]);
  expect(await violations(page)).toEqual([]);

  await slide(page, "Time", "0");
  await button(page, "Key box").click();
  await slide(page, "Time", "2");
  await drag(page, [0.2, 0.3], [0.7, 0.3]);
  await slide(page, "Time", "1");
  await expectBox(page, [0.35, 0.1, 0.3, 0.5]);
  await expect
    .poll(() =>
      showsAt(page, [
        [0.2, 0.3],
        [0.5, 0.3],
        [0.8, 0.3],
      ]),
    )
    .toEqual([false, true, false]);
  // The box is the layer's, whatever its effect.
  await page.getByRole("radio", { name: "orb", exact: true }).check();
  const [layer] = sceneIn(await linkOf(page)).layers;
  expect([layer.effect, layer.keys.box.length]).toEqual(["orb", 2]);
  await button(page, "Reset box").click();
  await expectBox(page, [0, 0, 1, 1]);
});

test("a picture dropped on a layer clips it, through a reload, a file, the code and an export", async ({
  page,
  start,
  stranger,
  home,
}, info) => {
  await start({ backdrop: "checked", layers: [{ ...RED, box: [0.25, 0, 0.5, 0.5] }] });
  const places = [
    [0.4, 0.25],
    [0.6, 0.25],
    [0.4, 0.75],
  ];
  await drop(page.locator("#clip-zone"), LEFT);
  await expect.poll(() => showsAt(page, places)).toEqual([true, false, false]);
  await page.getByRole("checkbox", { name: "invert" }).check();
  await page.reload();
  await isUp(page);
  await expect.poll(() => showsAt(page, places)).toEqual([false, true, false]);
  expect(await copiedCode(page)).toMatch(/box="0.25 0 0.5 0.5"\s+clip="left.png"\s+clip-invert/);
  const picture = PNG.sync.read(readFileSync(await exported(page, "png")));
  expect(places.map(([x, y]) => pixelAt(picture, x * picture.width, y * picture.height)[3])).toEqual([0, 255, 0]);

  await stranger.goto(unpack(await zipOf(page), info.outputPath("zip")));
  await expect.poll(() => showsAt(stranger, places)).toEqual([false, true, false]);
  await stranger.goto(home);
  await isUp(stranger);
  await give(stranger, file("It.motefx.json", await savedFile(page), "application/json"));
  await expectOpen(stranger, /^It/);
  await expect.poll(() => showsAt(stranger, places)).toEqual([false, true, false]);

  await select(page, "clip", "none");
  await expect.poll(() => showsAt(page, places)).toEqual([true, true, false]);
  await expect(page.locator("#others-title")).toHaveText("Other files (1)");
});

test("words that a layer fills are the same in the preview and in the code", async ({
  page,
  start,
  stranger,
}, info) => {
  await start({ steps: [{ words: { text: "Hi", size: 50, color: "#0000ff" } }], layers: [{ effect: "fire" }] });
  await select(page, "clip", "source");
  await expect.poll(() => showsAt(page, [[0.05, 0.95]])).toEqual([false]);
  await stranger.goto(unpack(await zipOf(page), info.outputPath("zip")));
  expect(difference(await seen(page, 1), await seen(stranger, 1)).mean).toBeLessThan(3);
});
