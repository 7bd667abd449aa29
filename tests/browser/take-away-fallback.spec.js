// What copied code and the zip's page show before any script: the stand-in, or a poster.

import { readFileSync } from "node:fs";
import { choose, expect, screenshot } from "./fixtures.js";
import { difference, pixelAt } from "./in-page/pixels.js";
import { button, coarse, copiedCode, downloaded, seen, select, test, unpack, violations, zipOf } from "./studio.js";

const posterBox = (page) => page.getByRole("checkbox", { name: "Add a poster" });

/** Screenshots of the tag, in a page that has the code and in the zip's own. */
async function withNoScript(page, browser, server) {
  const [code, files] = [await copiedCode(page), await zipOf(page)];
  for (const [path, body] of Object.entries(files)) server.routes.set(`/site/${path}`, { body });
  server.routes.set("/site/own.html", { body: `<!doctype html><body style="margin:0">${code}` });
  const plain = await browser.newPage({ javaScriptEnabled: false, viewport: { width: 240, height: 160 } });
  const shots = [];
  const fromDisk = unpack({ "index.html": files["index.html"] }, test.info().outputPath());
  for (const url of [`${server.origin}/site/own.html`, fromDisk]) {
    await plain.goto(url);
    shots.push(await screenshot(plain));
  }
  await plain.close();
  return shots;
}

test("with no script the code and the zip show the stand-in, and then the poster if one is asked for", async ({
  page,
  start,
  browser,
  server,
}) => {
  const params = { colors: "#0f0, #00f", grain: 0 };
  await start({ backdrop: "checked", layers: [{ effect: "gradient", params, blend: "screen" }] });
  await expect(page.locator("#preview")).toHaveCSS("background-image", "none");
  const first = await seen(page, 0);
  const standIns = await withNoScript(page, browser, server);
  for (const shot of standIns) {
    expect(pixelAt(shot, 2, 2)[1]).toBeGreaterThan(200);
    expect(pixelAt(shot, 237, 157)[2]).toBeGreaterThan(200);
  }

  await select(page, "Backdrop", "dark");
  await button(page, "Copy code").click();
  await posterBox(page).check();
  const saved = readFileSync(await downloaded(page, "Save the poster"));
  expect([saved.toString("latin1", 6, 10), saved.length < 100_000]).toEqual(["JFIF", true]);
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press("Escape");
  expect(difference(coarse(standIns[0]), first).mean).toBeGreaterThan(6);
  for (const shot of await withNoScript(page, browser, server))
    expect(difference(coarse(shot), first).mean).toBeLessThan(3);
  expect(await copiedCode(page, "React")).toContain('poster="/from-a-link-poster.jpg"');
});

test("a poster keeps transparency, is never empty, and is not offered beside a child picture", async ({
  page,
  start,
}) => {
  await start({ backdrop: "checked", layers: [{ effect: "orb", params: { count: 3 } }] });
  expect(await copiedCode(page)).not.toContain("background");
  await button(page, "Copy code").click();
  await posterBox(page).check();
  await expect(page.locator("#code")).toHaveValue(/poster="from-a-link-poster.webp"/);
  const alphas = await page.getByRole("img", { name: "The poster" }).evaluate(async (image) => {
    await image.decode();
    const context = new OffscreenCanvas(9, 9).getContext("2d");
    context.drawImage(image, 0, 0, 9, 9);
    return [0, 4].map((at) => context.getImageData(at, at, 1, 1).data[3] > 50);
  });
  expect(alphas).toEqual([false, true]);
  await page.keyboard.press("Escape");

  await choose(page, "explode");
  expect(await copiedCode(page)).not.toContain("poster");
  await expect(page.locator("#poster-choice")).toHaveAttribute("hidden");
  // A scene file's tag has no child.
  expect(await copiedCode(page, "Scene file")).toContain("poster=");

  await start({ layers: [{ effect: "bounce", params: { rate: 0 } }] });
  await expect(page.locator("#effect-name")).toHaveText("bounce");
  await button(page, "Copy code").click();
  await expect(page.getByRole("dialog")).toContainText("The first frame is empty");
  await expect(posterBox(page)).not.toBeChecked();
  await expect(page.locator("#code")).not.toHaveValue(/poster/);
});

test("an entrance is copied with the style sheet that holds it back", async ({ page, start }) => {
  await start({ trigger: "visible", layers: [{ effect: "explode", params: { count: 100, run: "in" } }] });
  expect(await copiedCode(page)).toContain('<link rel="stylesheet" href="motefx/dist/motefx.css">');
  const files = await zipOf(page);
  const rules = Buffer.from(files["motefx/dist/motefx.css"]);
  expect(Buffer.from(files["index.html"]).includes(rules)).toBe(true);
  expect(await copiedCode(page, "React")).toContain('import "motefx/motefx.css";');
});
