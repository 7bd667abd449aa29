// Where a copy cannot be right, and what only real input shows. in-page/host-checks.js has the rest, for every engine.

import { inflateSync } from "node:zlib";
import { expect, screenshot, test } from "./fixtures.js";
import { centreOf, difference } from "./in-page/pixels.js";

const allReady = () => Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready));

/** A PDF's drawing commands, other than the names of its resources. */
function drawingOf(pdf) {
  const streams = [...pdf.toString("latin1").matchAll(/\/FlateDecode[^>]*>>\s*stream\n(.*?)\nendstream/gs)];
  const texts = streams.map(([, data]) => inflateSync(Buffer.from(data, "latin1")).toString("latin1"));
  return texts.flatMap((text) => text.match(/^[-\d. ]+ (cm|Tm)$|^<\w+> Tj$| Do$/gm) ?? []).sort();
}

test("a page prints as it does without the script", async ({ open, page }) => {
  await page.setViewportSize({ width: 1100, height: 700 });
  await open(
    `<mote-fx effect="explode" progress=".5" count="500" paused controls><img src="/chart.png" style="width:100%;height:90px"></mote-fx>
    <mote-fx effect="explode" progress=".5" count="500" paused capture><h1>A headline</h1></mote-fx>
    <mote-fx effect="bokeh" paused style="height:50px"></mote-fx>
    <style>[sequence]:not(:defined)>*~*{display:none}</style>
    <mote-fx effect="explode" count="500" sequence step="1"><p>One</p><h1>Two</h1></mote-fx><p>After</p>`,
    { library: false },
  );
  await page.waitForLoadState("load");
  const plain = drawingOf(await page.pdf({ format: "A5" }));
  await page.evaluate(() => loadLibrary());
  await page.evaluate(allReady);
  await page.evaluate(() => until(() => one("[sequence] h1").offsetHeight));
  const screen = await screenshot(page);
  expect(plain.length).toBeGreaterThan(5);
  await page.evaluate(async () => {
    window.confetti = new AbortController();
    spy.draws.length = 0;
    outcome(motefx.burst({ x: 99, y: 99 }, { duration: 60, signal: confetti.signal }));
    await until(() => spy.draws.length > 3);
  });
  expect(drawingOf(await page.pdf({ format: "A5" }))).toEqual(plain);
  await page.evaluate(() => confetti.abort());
  await expect.poll(async () => difference(await screenshot(page), screen).max).toBe(0);
});

test("in forced colours the real words show, and the play button is a triangle", async ({ open, page }) => {
  await page.emulateMedia({ forcedColors: "active", colorScheme: "dark" });
  const words = '<p style="margin:0;height:60px;display:grid;align-content:center;text-align:center">Words</p>';
  const around = (text) => `<div style="font-size:40px;color:#111">${text}
    <mote-fx effect="explode" progress=".3" capture><h2 style="margin:0;background:#fff">Captured</h2></mote-fx></div>`;
  await open(around(words), { library: false });
  const plain = await screenshot(page);
  await open(around('<mote-fx effect="explode" progress=".3" text="Words" style="height:60px"></mote-fx>'));
  await page.evaluate(allReady);
  expect(difference(await screenshot(page), plain).max).toBe(0);
  expect(await page.evaluate(() => activity())).toMatchObject({ draws: 0 });

  await page.evaluate(() => add({ effect: "bokeh", controls: true, paused: true }).ready);
  const { x, y } = await page.getByRole("button").boundingBox();
  const icon = await screenshot(page, { clip: { x: x + 8, y: y + 8, width: 24, height: 24 } });
  // Half of a box of 12 by 14.
  expect(centreOf(icon, (red) => red > 128).count / (6 * 14)).toBeCloseTo(1, 0.6);
});

test("a real mouse selects a slide's text, swipes its picture, and holds its loop; so does focus", async ({
  open,
  page,
}) => {
  await open(`<mote-fx effect="haze" amplitude="0" sequence controls interval="1" speed="20" paused style="width:400px;font-size:30px">
    <figure style="margin:0" onclick="document.title='clicked'"><img src="/red.png" width="400" height="90"><figcaption>Some words to select</figcaption></figure>
    <p style="margin:0">Next</p></mote-fx>`);
  await expect(page.getByRole("button")).toHaveCount(3);
  const drag = async (y) => {
    await page.mouse.move(250, y);
    await page.mouse.down();
    await page.mouse.move(90, y, { steps: 3 });
    await page.mouse.up();
  };
  await drag(115);
  expect(await page.evaluate(() => [`${getSelection()}`.length > 5, one().step])).toEqual([true, 0]);
  await page.evaluate(() => document.querySelector("title")?.remove());
  await drag(20);
  await expect.poll(() => page.evaluate(() => one().step)).toBe(1);
  expect(await page.title()).toBe("");

  const turns = () =>
    page.evaluate(async () => {
      let count = 0;
      one().addEventListener("change", () => count++);
      await ticks(40);
      return count;
    });
  await page.mouse.move(700, 500);
  await page.evaluate(() => one().play());
  await expect.poll(turns).toBeGreaterThan(1);
  await page.mouse.move(200, 50);
  await expect.poll(turns).toBe(0);
  await page.mouse.move(700, 500);
  await expect.poll(turns).toBeGreaterThan(1);
  await page.keyboard.press("Shift");
  await page.getByRole("button", { name: "Next slide" }).focus();
  await expect.poll(turns).toBe(0);
});

test("a burst from an element of a frame starts at that element", async ({ open, page }) => {
  await open(
    '<iframe style="margin:300px 500px;border:9px solid #fff" srcdoc="<p style=margin:0;width:20px>&nbsp;</p>"></iframe>',
  );
  await page.waitForLoadState("load");
  await page.evaluate(async () => {
    // The pieces fall, so time stands still for the screenshot.
    const run = fakeFrames();
    motefx.burst(one("iframe").contentDocument.querySelector("p"), { preset: "stars", power: 0, duration: 60 });
    await until(() => run(1, 0).then(() => spy.draws.length));
    await run(10, 16);
  });
  const pieces = async () => centreOf(await screenshot(page), (_r, _g, blue) => blue < 200);
  await expect.poll(async () => (await pieces()).count).toBeGreaterThan(0);
  const { x, y } = await pieces();
  expect(Math.hypot(x * 1000 - 527, y * 800 - 326)).toBeLessThan(40);
});
