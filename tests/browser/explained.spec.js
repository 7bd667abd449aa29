// Whatever would surprise the user is said where they are looking.

import { strToU8, zipSync } from "fflate";
import { choose, expect, screenshot, test as withThumbnails } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";
import {
  alert,
  button,
  CHART,
  editor,
  file,
  fragmentOf,
  give,
  isUp,
  redShader,
  STILL,
  showScenes,
  stepNames,
  test,
  type,
} from "./studio.js";

test("a shader that is held, broken or short of a picture says so under the preview", async ({ page, home }) => {
  const lines = ["void main() {", ...Array(200).fill("  // Nothing."), "  oops;", ...Array(99).fill("  // More."), "}"];
  const note = page.locator("#shader-note");
  const shown = (name) => page.locator("#stage").getByRole("button", { name });
  await page.goto(
    home + fragmentOf({ layers: [...STILL.layers, { effect: "shader", code: redShader(1), draft: lines.join("\n") }] }),
  );
  await button(page, "Only show the code").click();
  await shown("Show its code").click();
  await expect(button(page, "Run this shader")).toBeInViewport();
  await button(page, "Run this shader").click();
  await expect(button(page, "Line 202")).toBeInViewport();
  await choose(page, "1. haze");
  await shown("Go to line 202").click();
  await expect(page.locator(".cm-activeLine")).toHaveText("oops;");
  await expect(page.locator(".cm-activeLine")).toBeInViewport();
  await button(page, "Share").click();
  await expect(page.locator("#link-warning")).toContainText("does not compile");
  await page.keyboard.press("Escape");

  await type(page, "vec4 transition(vec2 at) { return mix(getFromColor(at), getToColor(at), progress); }");
  await expect(note).toContainText("A transition needs two pictures");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), shown("Add the second").click()]);
  await chooser.setFiles(CHART);
  await expect(note).toBeHidden();
  await button(page, "Add words").click();
  await button(page, "Add words").click();
  await expect(note).toHaveText("A transition must be the bottom layer.");
  await button(page, "Lower layer").click();
  await expect(note).toBeHidden();
});

test("a remix opens at its main function, Tab indents, and Escape lets the keyboard out", async ({ page, start }) => {
  await start({ layers: [{ effect: "gradient" }] });
  await button(page, "Remix").click();
  const first = page.locator(".cm-line", { hasText: "void main()" }).first();
  await expect.soft(first).toBeInViewport();
  await type(page, redShader(1));
  await page.keyboard.press("Tab");
  expect.soft(await editor(page).textContent()).toBe(`  ${redShader(1)}`);
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  await expect(editor(page)).not.toBeFocused();
  // Passing through it changes nothing.
  await page.keyboard.press("Shift+Tab");
  await expect(editor(page)).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await expect(editor(page)).not.toBeFocused();
  expect(await editor(page).textContent()).toBe(`  ${redShader(1)}`);
});

test("a file that is cut short, a zip and an empty model are each named for what they are", async ({ page, start }) => {
  await start(STILL);
  const jpeg = await page.screenshot({ type: "jpeg" });
  const zip = zipSync({ "index.html": strToU8("<!doctype html><title>Mine</title>") }, { level: 0 });
  await give(
    page,
    file("whole.jpg", jpeg),
    file("half.jpg", jpeg.subarray(0, jpeg.length >> 1)),
    file("site.zip", zip),
    file("empty.obj", "# Blender\no Cube\n"),
    file("faces.txt", "mtllib a.mtl\nf 1 2 3\n"),
    file("shape.stl", "solid a\nfacet normal 0 0 1\n"),
  );
  await expect.poll(() => stepNames(page)).toContain("whole.jpg");
  const said = await alert(page).textContent();
  for (const cause of [
    '"half.jpg" seems to be incomplete',
    '"site.zip" is an archive',
    '"empty.obj" is an OBJ model with no vertices',
    '"faces.txt" is an OBJ model with no vertices',
    '"shape.stl" is a model in a format other than OBJ',
  ])
    expect.soft(said).toContain(cause);
  expect(said).not.toContain("whole.jpg");
});

test("a browser that will not promise to keep scenes is said not to, and Safari's week is said once", async ({
  page,
  start,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    navigator.storage.persist = async () => !!sessionStorage.agrees;
  });
  const note = page.getByText("has not agreed to keep them");
  await start(STILL);
  await expect.soft(alert(page)).toContainText("seven days");
  await page.reload();
  await showScenes(page);
  await expect(note).toBeVisible();
  await expect(alert(page)).toBeEmpty();
  await page.evaluate(() => Object.assign(sessionStorage, { agrees: true }));
  await page.reload();
  await showScenes(page);
  await expect(note).toBeHidden();
});

withThumbnails("the tiles of looks show something before any has been drawn", async ({ page, server }) => {
  await page.route(/\/motefx[\w-]*\.wasm/, () => {});
  await page.goto(`${server.origin}/any/sub/path/`, { waitUntil: "domcontentloaded" });
  await isUp(page);
  for (const effect of ["explode", "swarm"]) {
    const tile = page.locator(`#effects [value=${effect}] + canvas`);
    await expect.poll(async () => Math.max(...pixelAt(await screenshot(tile), 30, 20).slice(0, 3))).toBeGreaterThan(60);
  }
});
