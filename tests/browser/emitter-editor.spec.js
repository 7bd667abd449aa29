// The playground's own controls for an emitter, and its sample card.

import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect } from "./fixtures.js";
import { centreOf, crop } from "./in-page/pixels.js";
import { button, exported, params, test, violations } from "./studio.js";

async function drag(page, name, within, [x, y]) {
  await page.getByRole("button", { name }).hover();
  const box = await within.boundingBox();
  await page.mouse.down();
  await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
  await page.mouse.up();
}

test("an emitter's place, size, aim, pull and life are dragged, nudged and undone", async ({ page, start }) => {
  const layer = { effect: "emitter", params: { from: "area", pull: 0.2, rate: 10, y: 0.7, pullY: 0.1 } };
  await start({ layers: [layer] });
  const preview = page.locator("#preview");
  await drag(page, /^Move the emitter:/, preview, [0.4, 0.5]);
  await drag(page, /emitter's edge/, preview, [0.6, 0.8]);
  // The frame is 3:2, so this is 0.6 short sides to the right.
  await drag(page, /emitter's aim/, preview, [0.8, 0.5]);
  await drag(page, /point that pulls/, preview, [0.2, 0.3]);
  await drag(page, /size in the middle/, page.locator(".life-curve svg").first(), [0.6, 0.25]);
  await page.getByRole("button", { name: /opacity at the end/ }).press("Shift+ArrowUp");
  const expected = {
    x: 0.4,
    y: 0.5,
    breadth: 0.4,
    reach: 0.6,
    direction: 0,
    launch: 4,
    pullX: 0.2,
    pullY: 0.3,
    middle: 0.6,
    sizeMiddle: 1.5,
    opacityEnd: 0.1,
  };
  const near = Object.entries(expected).map(([name, value]) => [name, expect.closeTo(value, 1)]);
  await expect.poll(() => params(page)).toMatchObject(Object.fromEntries(near));
  await button(page, "Undo").click();
  await expect.poll(() => params(page)).toMatchObject({ opacityEnd: 0, middle: expect.closeTo(0.6, 1) });
  expect(await violations(page)).toEqual([]);
});

test("a beam runs round a sample card, which is where an export and the code have it", async ({ page, start }) => {
  const layer = { effect: "beam", params: { pattern: "aura", colors: "red", glow: 0, sparks: 0, thickness: 4 } };
  await start({ layers: [layer] });
  const [frame, card] = await Promise.all(
    [page.locator("#preview"), page.getByText("Your element")].map((it) => it.boundingBox()),
  );
  const image = PNG.sync.read(readFileSync(await exported(page, "png")));
  const upperHalf = crop(image, image.width >> 1, 0, [1, image.height >> 1]);
  expect(centreOf(upperHalf, (red) => red > 180).y / 2).toBeCloseTo((card.y - frame.y) / frame.height, 2);
  await button(page, "Copy code").click();
  await expect(page.locator("#code")).toHaveValue(
    /<mote-fx effect="beam".*\n *<div .*>Your element<\/div>\n<\/mote-fx>/,
  );
});
