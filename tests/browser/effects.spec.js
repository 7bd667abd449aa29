// What must be true of every look is in tests/native/headless/sweeps.rs.

import { expect, screenshot, test } from "./fixtures.js";
import { difference } from "./in-page/pixels.js";

test("explode at progress 0 and haze at amplitude 0 are the picture", async ({ open, page }) => {
  await open(`<img src="/chart.png" style="display:block">
    <mote-fx effect="explode" progress="0" src="/chart.png" class="box"></mote-fx>
    <mote-fx effect="haze" amplitude="0" src="/chart.png" class="box"></mote-fx>`);
  await page.evaluate(() => Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready)));
  const image = await screenshot(page.locator("img"));
  for (const tag of await page.locator("mote-fx").all())
    expect(difference(await screenshot(tag), image).max).toBeLessThanOrEqual(2);
});

test("an explosion starts with no pop, and then moves colours", async ({ open, page }) => {
  await open();
  const { start, carried } = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 400 });
    const context = canvas.getContext("2d");
    for (let stripe = 0; stripe < 10; stripe++) {
      context.fillStyle = stripe % 2 ? "#f00" : "#00f";
      context.fillRect(stripe * 60, 0, 60, 400);
    }
    const tag = add({ effect: "explode", paused: true, size: [600, 400] });
    tag.source = await createImageBitmap(canvas);
    const at = (progress) => {
      tag.set({ progress });
      return shoot(tag);
    };
    const whole = await at(0);
    const { data } = await at(0.3);
    let carried = 0;
    for (let index = 0; index < data.length; index += 4) {
      const isRed = data[index] > data[index + 2];
      if (data[index + 3] > 128 && isRed !== whole.data[index] > 0) carried++;
    }
    return {
      start: [difference(whole, await at(0.001)).mean, difference(whole, await at(0.02)).mean],
      carried: carried / 240_000,
    };
  });
  expect(start[0]).toBeLessThan(0.05);
  expect(start[1]).toBeLessThan(1);
  expect(carried).toBeGreaterThan(0.02);
});

test("a moment is the same whatever the tag showed before", async ({ open, page }) => {
  await open();
  const faults = await page.evaluate(async () => {
    const momentOf = (look) => ({ width: 96, height: 60, time: 2.3 * paceOf(look) });
    const first = [];
    // One with a picture, one with a simulation and one with feedback.
    for (const look of everyLook().filter(({ effect, preset }) => !preset && /haze|bounce|fluid/.test(effect))) {
      const fresh = add({ ...look, paused: true });
      first.push({ look, image: await shoot(fresh, momentOf(look)) });
      fresh.remove();
    }
    const used = add({ effect: "orb", size: [96, 60], quality: "full" });
    const faults = [];
    for (const { look, image } of first.reverse()) {
      Object.assign(used, { src: null, ...look, seed: 5, currentTime: 4 * paceOf(look), paused: false });
      await used.ready;
      // Each snapshot is taken as it is called, so the tag need not play on while they are encoded.
      const other = used.snapshot({ width: 50, height: 70, time: paceOf(look) });
      const playing = shoot(Object.assign(used, { seed: 0 }), momentOf(look));
      const paused = shoot(Object.assign(used, { paused: true, currentTime: momentOf(look).time }));
      const [timed, sought] = await Promise.all([playing, paused, other]);
      const isVisible = share(image, (r, g, b, a) => a && r + g + b) > 0;
      if (!isVisible || difference(image, timed).max || difference(image, sought).max) faults.push(look);
    }
    return faults;
  });
  expect(faults).toEqual([]);
});

test("a million particles go in one draw", async ({ open, page }) => {
  await open();
  const results = await page.evaluate(async () => {
    const results = [];
    const crowd = { count: 1e6, rate: 1e6, size: 0.004, collisions: "off" };
    for (const look of [
      { effect: "explode", src: "/chart.png", params: { count: 1e6, progress: 0.4 } },
      { effect: "bounce", params: crowd },
    ]) {
      const tag = add({ ...look, paused: true });
      tag.currentTime = 1.1;
      await tag.ready;
      const points = Math.max(
        ...spy.draws
          .splice(0)
          .filter(({ mode }) => mode === 0)
          .map(({ count }) => count),
      );
      results.push({
        points,
        covered: share(await shoot(tag, { time: 1.2 }), (_r, _g, _b, a) => a > 100),
        mb: spy.memory.buffer.byteLength / 2 ** 20,
      });
      tag.remove();
    }
    return results;
  });
  for (const { points, covered, mb } of results) {
    expect(points).toBeGreaterThanOrEqual(1e6);
    expect(covered).toBeGreaterThan(0.1);
    expect(mb).toBeLessThan(64);
  }
});
