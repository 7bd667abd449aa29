import { expect, screenshot, test } from "./fixtures.js";
import { centreOf, difference, hasDetail, pixelAt } from "./in-page/pixels.js";

const explode = (attributes) =>
  `<mote-fx effect="explode" count="20000" quality="full" duration="1" ${attributes}><img src="/chart.png" alt="" style="display:block"></mote-fx>`;
const isWhite = (r, g, b) => r + g + b === 765;
const CLIP = { clip: { x: 0, y: 0, width: 300, height: 200 } };

/** Gives the page `run(count, ms)` for the library's frames, and counts `ended`. */
async function takeOverTime(page) {
  await page.evaluate(async () => {
    window.run = fakeFrames();
    window.ended = 0;
    await loadLibrary();
    one().addEventListener("ended", () => ended++);
    await until(async () => (await run(1, 0)) ?? canvasOf(one()));
  });
}

const progressAfter = (page, frames) =>
  page.evaluate(async (frames) => (await run(frames, 50)) ?? one().params.progress, frames);

test("hover runs out and back, turns round smoothly, and answers the keyboard", async ({ open, page }) => {
  await open(explode('trigger="hover" pointer="0" style="width:300px"'), { library: false });
  await page.mouse.move(600, 600);
  await takeOverTime(page);
  const whole = await screenshot(page, CLIP);
  expect(await progressAfter(page, 10)).toBe(0);
  await page.mouse.move(100, 100);
  const levels = [await progressAfter(page, 12)];
  expect(difference(await screenshot(page, CLIP), whole).mean).toBeGreaterThan(10);
  await page.mouse.move(600, 600);
  for (let frame = 0; frame < 20; frame++) levels.push(await progressAfter(page, 1));
  const steps = levels.slice(1).map((level, index) => level - levels[index]);
  expect(steps[0]).toBeGreaterThan(0);
  expect(Math.max(...steps.map(Math.abs))).toBeLessThanOrEqual(0.0501);
  expect(levels.at(-1)).toBe(0);
  expect(difference(await screenshot(page, CLIP), whole).max).toBe(0);

  await page.keyboard.press("Tab");
  expect(await progressAfter(page, 30)).toBe(1);
  expect(await page.evaluate(() => ended)).toBe(2);
});

test("a click starts from the point clicked, survives a lost context, and a second brings it back", async ({
  open,
  page,
}) => {
  await open(explode('trigger="click" pointer="0" wind="1" swirl="0" style="width:300px"'), { library: false });
  await takeOverTime(page);
  const whole = await screenshot(page, CLIP);
  await page.mouse.click(70, 140);
  await progressAfter(page, 6);
  const burst = await screenshot(page, CLIP);
  const hole = centreOf(burst, (r, g, b) => r + g + b > 740);
  expect(Math.hypot(hole.x * 300 - 70, hole.y * 200 - 140)).toBeLessThan(25);
  expect(pixelAt(burst, 290, 10)).toEqual(pixelAt(whole, 290, 10));
  await page.evaluate(async () => {
    await loseContext();
    await restoreContext();
    await until(async () => (await run(1, 0)) ?? canvasOf(one()));
  });
  expect(difference(await screenshot(page, CLIP), burst).max).toBe(0);
  await progressAfter(page, 30);
  expect(centreOf(await screenshot(page, CLIP), isWhite).count).toBe(60_000);
  await page.keyboard.press("Enter");
  expect(await progressAfter(page, 30)).toBe(0);
});

test("scrolling takes the picture apart, and scrolling back restores it exactly", async ({ open, page }) => {
  await open(`${explode('trigger="scroll"')}<div style="height:3000px"></div>`);
  await page.evaluate(() => one().ready);
  const whole = await screenshot(page, CLIP);
  const scroll = (top) =>
    page.evaluate(async (top) => {
      scrollTo(0, top);
      await ticks(4);
      return one().params.progress;
    }, top);
  const levels = [await scroll(0), await scroll(40), await scroll(80)];
  expect(centreOf(await screenshot(page, CLIP), isWhite).count).toBeGreaterThan(80 * 300 + 500);
  expect([...levels, await scroll(300), await scroll(40), await scroll(0)]).toEqual([0, 0.25, 0.5, 1, 0.25, 0]);
  expect(difference(await screenshot(page, CLIP), whole).max).toBe(0);
  expect((await page.evaluate(() => activity())).frames).toBe(0);
  // A timed snapshot follows the loop instead.
  expect(
    await page.evaluate(async () => difference(await shoot(one()), await shoot(one(), { time: 0.6 })).mean),
  ).toBeGreaterThan(10);
});

test("visible waits until the widget is in view, then fades an effect in", async ({ open, page }) => {
  await open(
    '<div style="height:790px"></div><mote-fx effect="bokeh" trigger="visible" class="box"></mote-fx><div style="height:2000px"></div>',
    { library: false },
  );
  await takeOverTime(page);
  const alphaAfter = (frames) =>
    page.evaluate(async (frames) => (await run(frames, 50)) ?? pixelAt(await shoot(one()), 5, 5)[3], frames);
  expect(await alphaAfter(20)).toBe(0);
  await page.evaluate(() => {
    scrollTo(0, 400);
    return ticks();
  });
  const partway = await alphaAfter(8);
  expect(partway > 60 && partway < 200).toBe(true);
  expect(await alphaAfter(20)).toBe(255);
  expect(await page.evaluate(() => ended)).toBe(1);
});

test("every effect answers mouse and touch, and a timed snapshot leaves the pointer out", async ({ open, page }) => {
  await open();
  const results = await page.evaluate(async () => {
    const run = fakeFrames();
    const results = [];
    for (const [index, look] of everyLook()
      // What the pointer does to `fluid` stays, and has a test of its own.
      .filter(({ effect, preset }) => !preset && effect !== "fluid")
      .entries()) {
      const params = {
        explode: { progress: 0, count: 20_000 },
        haze: { rate: 0 },
        bounce: { count: 300 },
        swarm: { count: 20_000 },
      }[look.effect];
      const tag = add({ ...look, params, quality: "full", size: [150, 100] });
      tag.currentTime = 3;
      await until(async () => (await run(1, 0)) ?? canvasOf(tag));
      const answer = async () =>
        difference(await shoot(tag, {}, "#000"), await shoot(tag, { time: tag.currentTime }, "#000")).mean;
      await run(3, 40);
      const before = await answer();
      const send = (type, clientX) =>
        tag.dispatchEvent(new PointerEvent(type, { clientX, clientY: 75, pointerType: index % 2 ? "touch" : "mouse" }));
      for (let step = 0; step < 12; step++) await run(Number(send("pointermove", 50 + step * 5)), 40);
      const during = await answer();
      send("pointerleave", 0);
      await run(15, 250);
      results.push({
        effect: look.effect,
        before,
        answers: during > 0.15,
        returns: look.effect === "bounce" || (await answer()) === 0,
      });
      tag.remove();
    }
    return results;
  });
  for (const result of results)
    expect(result).toEqual({ effect: result.effect, before: 0, answers: true, returns: true });
});

test("particles bleed out of the box with no change of layout and no scrollbar", async ({ open, page }) => {
  await open(
    `<div style="position:absolute;right:0;bottom:0">${explode('progress="0" bleed="1" motion="radial" wind="1" paused')}</div>`,
  );
  await page.evaluate(() => one().ready);
  const outside = { clip: { x: 500, y: 500, width: 195, height: 300 } };
  expect(hasDetail(await screenshot(page, outside))).toBe(false);
  expect(pixelAt(await screenshot(page), 705, 605).slice(0, 3)).toEqual([4, 6, 20]);
  await page.evaluate(() => one().set({ progress: 0.65 }) ?? ticks());
  expect(hasDetail(await screenshot(page, outside))).toBe(true);
  expect(
    await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
      one().offsetWidth,
    ]),
  ).toEqual([1000, 800, 300]);
});
