// An entrance plays once or not at all, and never takes away what the reader has seen.

import { expect, test } from "./fixtures.js";

const KEYS = `keyframes='[{"time":0,"progress":1},{"time":600,"progress":0}]'`;
const PICTURE = '<img src="/chart.png" alt="" width="300" height="200">';
const ENTRANCES = {
  "a trigger": `<mote-fx class="box" effect="explode" count="999" trigger="visible" run="in" duration="60">${PICTURE}</mote-fx>`,
  keyframes: `<mote-fx class="box" effect="swarm" count="999" capture ${KEYS}><h1>Hello</h1></mote-fx>`,
};
const firstProgress = (page) => page.evaluate(() => one().ready.then(() => one().params.progress));
const painted = (page) => page.waitForFunction(() => performance.getEntriesByType("paint").length);
/** A slow machine must not run out of the time for which a tag is hidden. */
const stopTimers = (page) =>
  page.evaluate(() => {
    const { setTimeout } = window;
    window.timeouts = [];
    window.setTimeout = (run, ms, ...rest) => (ms === 1500 ? timeouts.push(run) : setTimeout(run, ms, ...rest));
  });

for (const [kind, html] of Object.entries(ENTRANCES)) {
  test(`by ${kind}, it is skipped if the content was on the screen before the script`, async ({ open, page }) => {
    await open(html, { library: false });
    await painted(page);
    await page.evaluate(() => loadLibrary());
    await expect(page.locator("mote-fx")).toHaveCSS("opacity", "1");
    expect(await firstProgress(page)).toBe(0);
  });

  test(`by ${kind}, it plays if motefx.css has hidden the content, or that was below the fold`, async ({
    open,
    page,
  }) => {
    const held = '<link rel="stylesheet" href="/dist/motefx.css"><style>mote-fx { animation-duration: 999s }</style>Hi';
    for (const before of [held, '<p style="height: 2000px">Hi</p>']) {
      await open(before + html, { library: false });
      await painted(page);
      await stopTimers(page);
      const result = await page.evaluate(async () => {
        await loadLibrary();
        const tag = one();
        tag.scrollIntoView();
        const opacities = new Set();
        await until(() => canvasOf(tag) || !opacities.add(getComputedStyle(tag).opacity));
        return [...opacities, getComputedStyle(tag).opacity, tag.params.progress > 0.9];
      });
      expect(result).toEqual(["0", "1", true]);
    }
  });

  test(`by ${kind}, the content shows if the engine is late, and then stays`, async ({ open, page }) => {
    const requests = [];
    await page.route(/motefx\.wasm/, (route) => requests.push(route));
    await open();
    await stopTimers(page);
    await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), html);
    await page.waitForFunction(() => timeouts.length);
    await expect(page.locator("mote-fx")).toHaveCSS("opacity", "0");
    await page.evaluate(() => timeouts.at(-1)());
    await expect(page.locator("mote-fx")).toHaveCSS("opacity", "1");
    await expect.poll(() => requests.length).toBe(1);
    await requests[0].continue();
    expect(await firstProgress(page)).toBe(0);
  });
}

test("content that overflows a tag of no height is not kept hidden", async ({ open, page }) => {
  await open();
  const html = ENTRANCES.keyframes.replace('class="box"', 'style="height: 0"');
  await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), html);
  await page.evaluate(() => ticks());
  await expect(page.locator("mote-fx")).toHaveCSS("opacity", "1");
});

test("the content shows at once if the effect cannot run, in print and under reduced motion", async ({
  open,
  page,
}) => {
  const requests = [];
  await page.route(/motefx\.wasm/, (route) => requests.push(route));
  await open(`<p style="height: 2000px"></p>${ENTRANCES["a trigger"]}`);
  const tag = page.locator("mote-fx");
  for (const media of [{ media: "print" }, { reducedMotion: "reduce" }]) {
    await expect(tag).toHaveCSS("opacity", "0");
    await page.emulateMedia(media);
    await expect(tag).toHaveCSS("opacity", "1");
    await page.emulateMedia({ media: null, reducedMotion: null });
  }
  await expect(tag).toHaveCSS("opacity", "0");
  await requests[0].abort();
  await expect(tag).toHaveCSS("opacity", "1");
});
