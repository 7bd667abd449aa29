import { readdirSync } from "node:fs";
import { join } from "node:path";
import { choose, expect, hasSamples, png, SAMPLES, screenshot, test } from "./fixtures.js";
import { difference, hasDetail, pixelAt } from "./in-page/pixels.js";
import { unfolded, withoutThumbnails } from "./studio.js";

const GREEN = png(60, 40, () => [0, 255, 0]);
const preview = (page) => page.locator("#preview");
const state = (page) =>
  preview(page).evaluate(({ effect, preset, params, paused, currentTime }) => ({
    effect,
    preset,
    params,
    paused,
    currentTime,
  }));

async function frameAt(page, seconds) {
  await page.getByRole("slider", { name: "Time", exact: true }).fill(`${seconds}`);
  await preview(page).evaluate(async (tag) => {
    await tag.ready.catch(() => {});
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  return screenshot(preview(page));
}

const centre = (image) => pixelAt(image, image.width / 2, image.height / 2);

// A small preview keeps a software renderer quick.
test.use({ viewport: { width: 780, height: 700 } });
test.beforeEach(async ({ page, server }, { title }) => {
  if (!title.includes("never leaves")) await withoutThumbnails(page);
  await (await unfolded(page)).goto(`${server.origin}/any/sub/path/`);
});

test("it opens animating, and every effect has working presets and controls", async ({ page }) => {
  await expect.poll(async () => (await state(page)).currentTime).toBeGreaterThan(0.2);
  await page.getByRole("button", { name: "Pause" }).click();
  expect((await state(page)).paused).toBe(true);
  for (const [effect, name, value] of [
    ["explode", "size", "3"],
    ["orb", "length", "2"],
    ["haze", "rate", "20"],
    ["bokeh", "brightness", "0.3"],
    ["bounce", "gravity", "-9"],
  ]) {
    await choose(page, effect);
    const standard = await frameAt(page, 2.4);
    expect(hasDetail(standard)).toBe(true);
    await choose(page, "classic");
    const classic = await frameAt(page, 2.5);
    expect(difference(standard, classic).mean).toBeGreaterThan(0.3);
    await page.getByRole("slider", { name, exact: true }).fill(value);
    expect(await state(page)).toMatchObject({ effect, preset: "classic", params: { [name]: Number(value) } });
    await frameAt(page, 1);
    expect(difference(await frameAt(page, 2.5), classic).mean).toBeGreaterThan(0.05);
  }
});

test("a picture comes by picker, drop or paste, and never leaves the browser", async ({ page }) => {
  await frameAt(page, 0);
  const requests = [];
  page.on(
    "request",
    (request) =>
      /^http/.test(request.url()) &&
      (request.method() !== "GET" || !request.url().includes("/assets/")) &&
      requests.push(request.url()),
  );
  await page.locator("#file").setInputFiles({ name: "green.png", mimeType: "image/png", buffer: GREEN });
  await expect.poll(async () => centre(await frameAt(page, 0))).toEqual([0, 255, 0, 255]);
  for (const [type, color] of [
    ["drop", [0, 0, 255]],
    ["paste", [255, 0, 0]],
  ]) {
    await page.evaluate(
      ([type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "picture.png", { type: "image/png" }));
        const options = { bubbles: true, dataTransfer: data, clipboardData: data };
        document.body.dispatchEvent(type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options));
      },
      [type, [...png(8, 8, () => color)]],
    );
    await expect.poll(async () => centre(await frameAt(page, 0))).toEqual([...color, 255]);
  }
  expect(requests).toEqual([]);
  await choose(page, "haze");
  await expect
    .poll(async () => centre(await screenshot(page.locator("#presets canvas").first())))
    .toEqual([255, 0, 0, 255]);
  await expect
    .poll(async () => centre(await screenshot(page.locator("#effects canvas").nth(1))))
    .toEqual([255, 0, 0, 255]);
});

test("a bad file is explained as text, and the picture and settings stay", async ({ page }) => {
  await page.locator("#file").setInputFiles({ name: "green.png", mimeType: "image/png", buffer: GREEN });
  await expect.poll(async () => centre(await frameAt(page, 0))).toEqual([0, 255, 0, 255]);
  await page.getByRole("slider", { name: "wind", exact: true }).fill("1.5");
  await page
    .locator("#file")
    .setInputFiles({ name: "<b>notes.png", mimeType: "image/png", buffer: Buffer.from("shopping list") });
  await expect(page.getByRole("alert")).toContainText('"<b>notes.png" is text');
  expect((await state(page)).params.wind).toBe(1.5);
  await choose(page, "orb");
  await choose(page, "explode");
  expect(centre(await frameAt(page, 0))).toEqual([0, 255, 0, 255]);
});

test("real photos run in explode and haze", async ({ page }) => {
  test.skip(!hasSamples, "There are no sample pictures here.");
  let previous = await frameAt(page, 0);
  for (const [index, name] of readdirSync(join(SAMPLES, "photos")).entries()) {
    if (index === 3) await choose(page, "haze");
    await page.locator("#file").setInputFiles(join(SAMPLES, "photos", name));
    await expect(page.locator("#steps label")).toHaveAttribute("title", name);
    const whole = await frameAt(page, 0);
    expect(difference(whole, previous).mean).toBeGreaterThan(5);
    expect(difference(await frameAt(page, 2.4), whole).mean).toBeGreaterThan(0.1);
    previous = whole;
  }
  await expect(page.getByRole("alert")).toHaveCount(1);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("the benchmark page measures a row and shows both sides", async ({ page }) => {
  await page.getByRole("link", { name: "Benchmark" }).click();
  await page.waitForFunction(() => window.runBenchmark);
  await page.evaluate(() => runBenchmark(["bokeh-classic"]).then(() => {}));
  await expect(page.getByRole("heading", { name: /bokeh classic: \d/ }).first()).toBeVisible();
  const renderer = await page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  });
  await expect(page.getByRole("status")).toContainText(renderer);
  for (const name of [/motefx drew/, /three.js/])
    expect(hasDetail(await screenshot(page.getByRole("img", { name }).first()))).toBe(true);
});
