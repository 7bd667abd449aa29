// The clip that a designer comes for, made from an empty playground with one hand or the other.

import { PNG } from "pngjs";
import { expect, png } from "./fixtures.js";
import { difference } from "./in-page/pixels.js";
import { decodeFrame, hasFfmpeg, probe } from "./media.js";
import { box, button, coarse, copiedCode, file, seen, slide, slider, step, stepNames, tabTo, test } from "./studio.js";

test.skip(!hasFfmpeg, "ffmpeg is not installed.");
test.use({ isFolded: true });

const PHOTOS = [
  file(
    "dawn.png",
    png(90, 160, (x, y) => [250 - y, 60 + x, 40]),
  ),
  file(
    "lake.png",
    png(90, 160, (x, y) => [20, 70 + y, 240 - x]),
  ),
  file(
    "moss.png",
    png(90, 160, (x, y) => [(x >> 4) % 2 ? 200 : 30, 220 - y, 30]),
  ),
];
/** In the playground's own timing: three holds of 2 s, and three morphs of 3.5 s. */
const [LENGTH_S, HOLDS_S, MORPHS_S] = [16.5, [1, 6.5, 12], [3.5, 9, 15]];

const NEAR = 5;

/**
 * Playwright does not wait for the page to hear that choosers are now intercepted, and a busy page takes a key first.
 * So `open` must get an answer from the page before it sends any input, as `click` and `tabTo` do.
 */
async function pick(page, open) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), open()]);
  await chooser.setFiles(PHOTOS);
  await expect(step(page, 3)).toBeVisible();
}

async function byMouse(page) {
  const clickAlong = async (range, share) => {
    const { width, height } = await range.boundingBox();
    await range.click({ position: { x: width * share, y: height / 2 } });
  };
  await pick(page, () => page.getByLabel("Choose a picture").click());
  // The list of a <select> is the system's, where a test has no pointer.
  await page.getByRole("combobox", { name: "Aspect ratio" }).selectOption("9:16");
  await page.locator("#steps label").nth(2).dragTo(page.locator("#steps label").nth(1));
  await button(page, "Key glow").click();
  await clickAlong(slider(page, "Time"), 0.55);
  await clickAlong(slider(page, "glow"), 0.95);
  // Fewer particles spare a software renderer.
  await page.locator("#params").getByText("Look", { exact: true }).click();
  await clickAlong(slider(page, "count"), 0.55);
  await button(page, "Export").click();
  await page.getByRole("combobox", { name: "pixels" }).selectOption({ index: 0 });
  // So do two frames a second.
  await page.getByText("fps", { exact: true }).hover();
  const { x, y, width } = await page.getByText("fps", { exact: true }).boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 28 * 4 - 1, y);
  await page.mouse.up();
  return () => button(page, "Render").click();
}

async function byKeyboard(page) {
  const press = async (key, times = 1) => {
    for (let time = 0; time < times; time++) await page.keyboard.press(key);
  };
  await pick(page, async () => {
    await tabTo(page.getByLabel("Choose a picture"));
    await press("Space");
  });
  await tabTo(step(page, 1));
  await press("ArrowRight", 2);
  await tabTo(button(page, "Move the step earlier"));
  await press("Enter");
  await tabTo(button(page, "Key glow"));
  await press("Enter");
  await tabTo(page.getByRole("combobox", { name: "Aspect ratio" }), "Shift+Tab");
  await press("ArrowDown", 3);
  await tabTo(slider(page, "Time"), "Shift+Tab");
  await press("Shift+ArrowRight", 4);
  await tabTo(slider(page, "glow"));
  await press("End");
  await tabTo(page.locator("#params summary", { hasText: "Look" }));
  await press("Enter");
  await tabTo(slider(page, "count"));
  await press("Home");
  await press("PageUp", 5);
  await tabTo(button(page, "Export"), "Shift+Tab");
  await press("Enter");
  await tabTo(page.getByRole("combobox", { name: "pixels" }));
  await press("Home");
  await tabTo(box(page, "fps"));
  await press("2");
  await tabTo(button(page, "Render"));
  return () => press("Enter");
}

for (const [hand, make] of Object.entries({ mouse: byMouse, keyboard: byKeyboard })) {
  test(`with the ${hand} alone, three photos become a looping 9:16 MP4 that matches the preview and the code`, async ({
    page,
    start,
    server,
    stranger,
  }) => {
    await start();
    const render = await make(page);
    await expect(page.getByRole("checkbox", { name: "Seamless loop" })).toBeChecked();
    await expect(box(page, "seconds")).toHaveValue(`${LENGTH_S}`);
    const [download] = await Promise.all([page.waitForEvent("download"), render()]);
    const path = await download.path();
    expect(probe(path)).toMatchObject({ codec: "h264", width: 360, height: 640, frames: 2 * LENGTH_S });
    await page.keyboard.press("Escape");
    expect(await stepNames(page)).toEqual(["dawn.png", "moss.png", "lake.png"]);

    const code = await copiedCode(page);
    for (const { name, buffer } of PHOTOS) server.routes.set(`/any/sub/path/${name}`, { body: buffer });
    server.routes.set("/any/sub/path/own.html", { body: `<!doctype html><body style="width:200px">${code}` });
    await stranger.goto(`${server.origin}/any/sub/path/own.html`);
    const frames = new Map();
    const frameAt = (timeS) => frames.get(timeS) ?? frames.set(timeS, coarse(decodeFrame(path, 2 * timeS))).get(timeS);
    const photos = [0, 2, 1].map((index) => coarse(PNG.sync.read(PHOTOS[index].buffer)));
    const apart = (one, other) => difference(one, other).mean;
    for (const [index, timeS] of HOLDS_S.entries()) expect(apart(frameAt(timeS), photos[index])).toBeLessThan(3);
    for (const timeS of MORPHS_S)
      expect(Math.min(...photos.map((photo) => apart(frameAt(timeS), photo)))).toBeGreaterThan(10);
    // Particles are finer at another size. A frame half a second away is at least twice as far off.
    for (const timeS of MORPHS_S) expect(apart(frameAt(timeS), frameAt(timeS - 0.5))).toBeGreaterThan(2 * NEAR);
    for (const timeS of [HOLDS_S[1], ...MORPHS_S]) {
      await slide(page, "Time", `${timeS}`);
      await expect
        .poll(async () => apart(await seen(page), frameAt(timeS)), `the preview at ${timeS} s`)
        .toBeLessThan(NEAR);
      expect(apart(await seen(stranger, timeS), frameAt(timeS)), `the code at ${timeS} s`).toBeLessThan(NEAR);
    }
    // It comes round with no seam, and the keys are what lit the morph.
    expect(apart(await seen(stranger, LENGTH_S + 9), frameAt(9))).toBeLessThan(NEAR);
    const glows = await stranger.locator("mote-fx").evaluate((tag) => tag.keyframes.map(({ glow }) => glow));
    expect([Math.min(...glows), Math.max(...glows) > 1.8, glows.at(-1)]).toEqual([0.35, true, glows[0]]);
    await stranger.locator("mote-fx").evaluate((tag) => tag.removeAttribute("keyframes"));
    expect(apart(await seen(stranger, 9), frameAt(9))).toBeGreaterThan(NEAR);
  });
}
