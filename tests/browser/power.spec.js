import { expect, screenshot, test } from "./fixtures.js";
import { difference, hasDetail } from "./in-page/pixels.js";

const IDLE = { draws: 0, frames: 0, copies: 0 };

test("off screen, hidden, paused or settled, nothing is drawn or scheduled", async ({ open, page }) => {
  await open('<div style="position:absolute;top:0;height:4000px;width:1px"></div>');
  const states = await page.evaluate(async () => {
    const tag = add({ effect: "haze", src: "/chart.png" });
    await tag.ready;
    const states = [];
    for (const [stop, resume] of [
      [() => scrollTo(0, 2000), () => scrollTo(0, 0)],
      [() => setHidden(true), () => setHidden(false)],
      [() => tag.style.setProperty("display", "none"), () => tag.style.removeProperty("display")],
      [() => tag.pause(), () => tag.play()],
      [() => motefx.pauseAll(), () => motefx.playAll()],
      [() => tag.set({ amplitude: 0 }), () => tag.set({ amplitude: null })],
      [() => Object.assign(tag, { effect: "explode" }).set({ progress: 0 }), () => tag.set({ progress: null })],
      [() => Object.assign(tag, { effect: "bounce" }).set({ rate: 0 }), () => tag.set({ rate: null })],
    ]) {
      stop();
      await tag.ready;
      const stopped = await activity();
      resume();
      states.push({ stopped, resumed: (await activity()).draws > 0 });
    }
    return states;
  });
  for (const state of states) expect(state).toEqual({ stopped: IDLE, resumed: true });
});

test("a pause outlasts hiding and scrolling, and pauseAll holds later widgets", async ({ open, page }) => {
  await open('<mote-fx effect="orb" class="box" controls></mote-fx><div style="height:4000px"></div>');
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(page.getByRole("button", { name: "Play animation" })).toBeFocused();
  const result = await page.evaluate(async () => {
    const time = one().currentTime;
    for (const step of [() => setHidden(true), () => setHidden(false), () => scrollTo(0, 2000), () => scrollTo(0, 0)]) {
      step();
      await ticks();
    }
    motefx.pauseAll();
    return [one().paused, one().currentTime - time, add({ effect: "orb" }).paused];
  });
  expect(result).toEqual([true, 0, true]);
});

test("ten minutes in a hidden tab cause no jump", async ({ open, page }) => {
  await open();
  const gained = await page.evaluate(async () => {
    const run = fakeFrames();
    const tag = add({ effect: "bounce" });
    await until(async () => (await run(1, 16)) ?? tag.currentTime > 0.1);
    const before = tag.currentTime;
    setHidden(true);
    await ticks(1);
    setHidden(false);
    await ticks(1);
    await run(1, 600_000);
    await run(1, 16);
    return tag.currentTime - before;
  });
  expect(gained).toBeCloseTo(0.016);
});

test("reduced motion gives one good still until the user presses play, also when switched live", async ({
  open,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(`<img src="/chart.png" style="display:block">
    <mote-fx effect="explode" src="/chart.png" class="box"></mote-fx><mote-fx effect="bounce" class="box" controls></mote-fx>`);
  const picture = await screenshot(page.locator("img"));
  const expectStill = async () => {
    await page.waitForFunction(() => one().paused && one().currentTime === 0);
    await page.evaluate(() => Promise.all([one().ready, one("[controls]").ready]));
    expect(await page.evaluate(() => activity())).toEqual(IDLE);
    expect(difference(await screenshot(page.locator("[effect=explode]")), picture).max).toBeLessThanOrEqual(2);
    expect(hasDetail(await screenshot(page, { clip: { x: 0, y: 400, width: 240, height: 200 } }))).toBe(true);
  };
  await expectStill();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.waitForFunction(() => one().currentTime > 1.2);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expectStill();
  await page.getByRole("button", { name: "Play animation" }).click();
  expect((await page.evaluate(() => activity())).draws).toBeGreaterThan(0);
});

test("auto quality drops under load at the same brightness, recovers, and leaves 30 Hz and full alone", async ({
  open,
  page,
}) => {
  await open();
  const results = await page.evaluate(async () => {
    const run = fakeFrames();
    const results = [];
    for (const look of [
      { effect: "explode", src: "/chart.png", params: { count: 80_000, progress: 0.4 } },
      { effect: "explode", preset: "classic", src: "/chart.png", params: { count: 80_000, progress: 0.05, size: 0.7 } },
      { effect: "bounce", preset: "fountain" },
      { effect: "orb" },
    ]) {
      // It all but stands still, and would need few frames if it were not given them.
      const tag = add({ ...look, size: [320, 240], speed: 0.001, fps: 60 });
      tag.currentTime = 3;
      await until(async () => (await run(1, 16)) ?? canvasOf(tag));
      // A frame takes as long as its width says.
      const measure = async (count, fullMs) => {
        for (let left = count; left > 0; left--) await run(1, (fullMs * canvasOf(tag).width) / 320);
        const sprites = Math.max(
          ...spy.draws
            .splice(0)
            .slice(-4)
            .map(({ mode, count }) => (mode ? count / 6 : count)),
        );
        return { width: canvasOf(tag).width, sprites, light: brightness(await read(canvasOf(tag))) };
      };
      const [full, loaded] = [await measure(1, 16), await measure(20, 250)];
      tag.quality = "full";
      await null;
      results.push({ look, full, loaded, forced: (await measure(1, 250)).width });
      tag.remove();
      const cheap = add({ effect: "bounce", preset: "classic", size: [40, 40] });
      await until(async () => (await run(1, 33.3)) ?? canvasOf(cheap));
      await run(1500, 33.3);
      results.at(-1).recovered = canvasOf(cheap).width;
      cheap.remove();
    }
    return results;
  });
  for (const { look, full, loaded, forced, recovered } of results) {
    expect([full.width, loaded.width, forced, recovered]).toEqual([320, 160, 320, 40]);
    expect(Math.abs(loaded.light / full.light - 1), JSON.stringify(look)).toBeLessThan(0.1);
    if (full.sprites > 20_000) expect(loaded.sprites).toBeLessThan(full.sprites / 3);
  }
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 3 });

  test("the pixel ratio is capped, and so is the number of pixels", async ({ open, page }) => {
    await open();
    const sizes = await page.evaluate(async () => {
      const tags = [
        [100, 50],
        [7680, 4320],
      ].map((size) => add({ effect: "bounce", paused: true, size }));
      await Promise.all(tags.map((tag) => tag.ready));
      return tags.map((tag) => [canvasOf(tag).width, canvasOf(tag).height]);
    });
    expect(sizes).toEqual([
      [200, 100],
      [3840, 2160],
    ]);
  });
});
