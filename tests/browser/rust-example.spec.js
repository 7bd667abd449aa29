// The site's page whose controls call examples/canvas.rs.

import { join } from "node:path";
import { test as base, expect, MOUNTS, png, screenshot } from "./fixtures.js";
import { difference, hasDetail, share } from "./in-page/pixels.js";

const test = base.extend({
  // It opens paused for those who ask for reduced motion, so frames can be compared.
  page: async ({ page, server }, use) => {
    const warnings = [];
    page.on("console", (message) => message.text().startsWith("motefx") && warnings.push(message.text()));
    await page.addInitScript({ path: join(MOUNTS["/in-page/"], "spy.js") });
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`${server.origin}/any/sub/path/motefx/examples/rust/index.html`);
    await expect(page.getByLabel("Paused")).toBeEnabled();
    await expect.poll(async () => hasDetail(await frameOf(page))).toBe(true);
    await use(page);
    expect(warnings).toEqual([]);
  },
});
test.use({ viewport: { width: 390, height: 700 } });

/** Without the rounded corners, where the page shows. */
async function frameOf(page) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  return screenshot(page, { clip: { x: x + 12, y: y + 12, width: width - 24, height: height - 24 } });
}

const changeFrom = (page, before) => expect.poll(async () => difference(await frameOf(page), before).mean);

/** How many frames the page asks for while the browser shows ten. */
function framesAsked(page) {
  return page.evaluate(async () => {
    const before = spy.frames;
    for (let frame = 0; frame < 10; frame++) await new Promise(realFrame);
    return spy.frames - before;
  });
}

test("the site links to it, and its menus and sliders change the frame", async ({ page, server }) => {
  const picture = await frameOf(page);
  await page.getByRole("combobox", { name: "Effect" }).selectOption("haze");
  await page.getByLabel("Preset").selectOption("underwater");
  await changeFrom(page, picture).toBeGreaterThan(5);
  // With no amplitude, haze is the picture itself.
  await page.getByLabel("amplitude").fill("0");
  await changeFrom(page, picture).toBeLessThan(0.5);

  const address = page.url();
  await page.goto(`${server.origin}/any/sub/path/examples.html`);
  await page.getByRole("link", { name: "In Rust" }).click();
  await expect(page).toHaveURL(address);
});

test("it shows an uploaded picture, and keeps that when a file is not one", async ({ page }) => {
  const upload = (name, buffer) =>
    page.getByLabel("Picture", { exact: true }).setInputFiles({ name, mimeType: "image/png", buffer });
  const green = async () => share(await frameOf(page), (red, green, blue) => red + blue < 9 && green > 246);
  const greenFile = png(60, 40, () => [0, 255, 0]);
  await upload("green.png", greenFile);
  await expect.poll(green).toBe(1);
  await upload("notes.png", Buffer.from("Some words"));
  await expect(page.getByRole("alert")).toContainText("notes.png is not a picture");
  expect(await green()).toBe(1);
  await upload("green.png", greenFile);
  await expect(page.getByRole("alert", { includeHidden: true })).toBeEmpty();
});

test("after a lost context, it draws what was chosen meanwhile", async ({ page }) => {
  const picture = await frameOf(page);
  await page.getByRole("combobox", { name: "Effect" }).selectOption("orb");
  await changeFrom(page, picture).toBeGreaterThan(5);
  await page.evaluate(async () => {
    const [{ canvas, loser }] = spy.contexts;
    loser.loseContext();
    await new Promise((lost) => canvas.addEventListener("webglcontextlost", lost));
  });
  await page.getByRole("combobox", { name: "Effect" }).selectOption("explode");
  expect(await framesAsked(page)).toBe(0);
  await page.evaluate(() => spy.contexts[0].loser.restoreContext());
  await changeFrom(page, picture).toBe(0);
});

test("it asks for frames only while something moves", async ({ page }) => {
  await expect.poll(() => framesAsked(page)).toBe(0);
  await page.getByRole("combobox", { name: "Effect" }).selectOption("haze");
  await page.getByLabel("Paused").uncheck();
  expect(await framesAsked(page)).toBeGreaterThan(8);
  await page.getByLabel("amplitude").fill("0");
  await expect.poll(() => framesAsked(page)).toBe(0);
});
