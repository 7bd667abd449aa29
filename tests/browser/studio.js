// Drives the playground as a user does.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { test as base, choose, expect, png, ROUTES, screenshot } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";

export const CHART = {
  name: 'my "chart" #1.png',
  mimeType: "image/png",
  buffer: new Map(ROUTES).get("/chart.png").body,
};
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];
export const MODEL = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";

export const file = (name, content, mimeType = "") => ({ name, mimeType, buffer: Buffer.from(content) });
export const flat = (name, color) =>
  file(
    name,
    png(12, 8, () => color),
    "image/png",
  );
export const redShader = (level) => `void main() { gl_FragColor = vec4(${level}, 0, 0, 1); }`;

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const slide = (page, name, value) => slider(page, name).fill(value);
export const box = (page, name) => page.getByRole("spinbutton", { name, exact: true });
export const select = (page, name, value) => page.getByRole("combobox", { name, exact: true }).selectOption(value);
export const editor = (page) => page.getByRole("textbox", { name: "Shader code" });
export const words = (page) => page.getByRole("textbox", { name: "words", exact: true });
export const alert = (page) => page.getByRole("alert", { includeHidden: true });
export const give = (page, ...files) => page.locator("#file").setInputFiles(files);
export const params = (page) => page.locator("#preview").evaluate((tag) => ({ effect: tag.effect, ...tag.params }));
export const timeOf = (page) => page.locator("#preview").evaluate((tag) => tag.currentTime);
export const fragmentOf = (scene) =>
  `#scene=${deflateSync(JSON.stringify({ motefx: 3, ...scene })).toString("base64url")}`;
export const sceneIn = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#scene=")[1], "base64url")));

/** haze with no ripple is the picture itself, and is quick to draw. */
export const STILL = { layers: [{ effect: "haze", params: { amplitude: 0 } }] };

export async function type(page, code) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

export async function addWords(page, text) {
  await button(page, "Add words").click();
  await words(page).fill(text);
}

export const step = (page, number) => page.getByRole("radio", { name: new RegExp(`^Step ${number}:`) });
export const stepNames = (page) => page.locator("#steps label").evaluateAll((tiles) => tiles.map(({ title }) => title));
/** Every frame is of our own origin, so axe need not open a second page to gather its results. */
export const violations = async (page) =>
  (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html}`,
  );

export async function tabTo(locator, key = "Tab") {
  const element = await locator.elementHandle();
  const hasFocus = () => element.evaluate((each) => each === document.activeElement);
  for (let presses = 0; presses < 120 && !(await hasFocus()); presses++) await locator.page().keyboard.press(key);
  await expect(locator).toBeFocused();
}

/** Means over 12 by 8 cells, by which pictures of different sizes can be compared. */
export function coarse({ width, height, data }) {
  const [sums, counts] = [new Float64Array(12 * 8 * 4), new Float64Array(12 * 8)];
  const cellOf = (at, side, cells) => Math.floor(((at + 0.5) * cells) / side);
  for (let at = 0; at < width * height; at++) {
    const cell = cellOf(Math.floor(at / width), height, 8) * 12 + cellOf(at % width, width, 12);
    for (let channel = 0; channel < 3; channel++) sums[cell * 4 + channel] += data[at * 4 + channel];
    counts[cell]++;
  }
  return { width: 12, height: 8, data: sums.map((sum, at) => sum / counts[at >> 2]) };
}

/** What is on the screen where the tag is: at a time, or else as it stands. */
export async function seen(page, timeS) {
  const clip = await page.locator("mote-fx").evaluate(async (tag, currentTime) => {
    await customElements.whenDefined("mote-fx");
    // Until it has been played, reduced motion shows only whole steps.
    if (currentTime !== undefined) tag.play();
    if (currentTime !== undefined) Object.assign(tag, { paused: true, currentTime });
    await tag.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return tag.getBoundingClientRect().toJSON();
  }, timeS);
  return coarse(await screenshot(page, { clip }));
}

export async function exported(page, format, { seconds, fps, size = { index: 0 }, isClear } = {}) {
  await button(page, "Export").click();
  await choose(page, format);
  await page.getByRole("combobox", { name: "pixels" }).selectOption(size);
  if (seconds) await box(page, "seconds").fill(`${seconds}`);
  if (fps) await box(page, "fps").fill(`${fps}`);
  if (isClear) await page.getByRole("checkbox", { name: "Transparent background" }).check();
  const path = await downloaded(page, "Render");
  await page.keyboard.press("Escape");
  return path;
}

export function drop(target, ...files) {
  const parts = files.map(({ name, mimeType, buffer }) => [[...buffer], name, mimeType]);
  return target.evaluate((element, parts) => {
    const dataTransfer = new DataTransfer();
    for (const [bytes, name, type] of parts) dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
    const { x, y } = element.getBoundingClientRect();
    element.dispatchEvent(
      new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer, clientX: x + 9, clientY: y + 9 }),
    );
  }, parts);
}

/** With no `time`, the frame that is showing. */
export async function frameOf(page, options = { time: 1.7 }) {
  await page.waitForFunction(() => document.querySelector("mote-fx")?.snapshot);
  const encoded = await page
    .locator("mote-fx")
    .evaluate(
      async (tag, options) =>
        new Uint8Array(await (await tag.snapshot({ width: 120, height: 80, ...options })).arrayBuffer()).toBase64(),
      options,
    );
  return PNG.sync.read(Buffer.from(encoded, "base64"));
}

export function expectColor(page, color, options) {
  return expect.poll(async () => pixelAt(await frameOf(page, options), 3, 3).slice(0, 3)).toEqual(color);
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return download.path();
}

export async function copiedCode(page, language) {
  await button(page, "Copy code").click();
  if (language) await choose(page, language);
  const code = await page.getByRole("textbox", { name: "Code", exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return code;
}

export async function zipOf(page) {
  await button(page, "Copy code").click();
  const files = unzipSync(readFileSync(await downloaded(page, "Download zip")));
  await page.keyboard.press("Escape");
  return files;
}

/** Returns the address of the zip's own page. */
export function unpack(files, folder) {
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return pathToFileURL(join(folder, "index.html")).href;
}

export async function linkOf(page) {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

export async function savedFile(page) {
  await button(page, "Share").click();
  const text = readFileSync(await downloaded(page, "Save as a file"), "utf8");
  await page.keyboard.press("Escape");
  return text;
}

export async function showScenes(page) {
  await page.getByRole("button", { name: /^My scenes/ }).click();
  await expect(page.getByRole("dialog", { name: "My scenes" })).toBeVisible();
}

export const sceneNames = (page) =>
  page.getByRole("textbox", { name: "Name" }).evaluateAll((boxes) => boxes.map(({ value }) => value));
export const expectOpen = (page, name) => expect(page.locator("#scene-name")).toHaveText(name);

export async function openScene(page, name) {
  await showScenes(page);
  await button(page, `Open ${name}`).click();
  await expect(page.getByRole("dialog", { name: "My scenes" })).toBeHidden();
}

/** How many files' bytes the browser holds. */
export function storedFiles(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("motefx"));
    const count = await done(database.transaction("files").objectStore("files").count());
    database.close();
    return count;
  });
}

export const isUp = (page) => expect(page.locator("main")).not.toHaveAttribute("inert");

/** Thumbnails are drawn only once seen, and cost seconds on a software renderer. playground.spec.js has them. */
export async function withoutThumbnails(target) {
  await target.addInitScript(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":is(.tiles, #starters) canvas { display: none !important }");
    document.adoptedStyleSheets.push(sheet);
  });
  return target;
}

/** Every control is then in reach. clip.spec.js goes through the folds. */
export async function unfolded(target) {
  await target.addInitScript(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".panel details:not(#others)::details-content { content-visibility: visible }");
    document.adoptedStyleSheets.push(sheet);
  });
  return target;
}

export const test = base.extend({
  // Nothing moves and little is drawn, which keeps a software renderer quick.
  reducedMotion: "reduce",
  viewport: { width: 780, height: 700 },

  isFolded: false,
  context: async ({ context, isFolded }, use) =>
    use(await withoutThumbnails(isFolded ? context : await unfolded(context))),

  home: ({ server }, use) => use(`${server.origin}/any/sub/path/`),

  /** Opens the playground, on a scene if one is given. */
  start: ({ page, home }, use) =>
    use(async (scene, where = page) => {
      await where.goto(home + (scene ? fragmentOf(scene) : ""));
      await (scene ? expectOpen(where, /From a link/) : isUp(where));
    }),

  /** Someone else's browser. */
  stranger: async ({ browser, viewport }, use) => {
    const page = await browser.newPage({ reducedMotion: "reduce", viewport });
    await use(await withoutThumbnails(await unfolded(page)));
    await page.close();
  },
});
