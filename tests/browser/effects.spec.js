import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, ROOT, screenshot, test } from "./fixtures.js";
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

test("for every preset, a moment is the same whatever was shown before", async ({ open, page }) => {
  await open();
  const faults = await page.evaluate(async () => {
    const momentOf = (look) => ({ width: 96, height: 60, time: 2.3 * paceOf(look) });
    const first = [];
    for (const look of everyLook().map((look) => (look.preset ? sparse(look) : look))) {
      const fresh = add({ ...look, paused: true });
      first.push({ look, image: await shoot(fresh, momentOf(look)) });
      fresh.remove();
    }
    const used = add({ effect: "orb", size: [96, 60], quality: "full" });
    const faults = [];
    for (const { look, image } of first.reverse()) {
      const { count, ...rest } = look;
      used.removeAttribute("count");
      Object.assign(used, { src: null, ...rest, seed: 5, currentTime: 4 * paceOf(look), paused: false });
      if (count) used.setAttribute("count", count);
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

test("another seed gives another arrangement", async ({ open, page }) => {
  await open();
  const changes = await page.evaluate(async () => {
    const changes = [];
    for (const look of everyLook().filter(({ preset }) => !preset)) {
      const [a, b] = [1, 2].map((seed) => add({ ...look, seed, paused: true }));
      const moment = { width: 150, time: 2.5 * paceOf(look) };
      changes.push(difference(await shoot(a, moment), await shoot(b, moment)).mean);
      for (const tag of [a, b]) tag.remove();
    }
    return changes;
  });
  expect(Math.min(...changes)).toBeGreaterThan(0.3);
});

test("a million particles go in one draw", async ({ open, page }) => {
  await open();
  const results = await page.evaluate(async () => {
    const results = [];
    const crowd = { count: 1e6, rate: 1e6, size: 0.004 };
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

/** For each shader effect, the times at which its clocks first wrap, with its defaults. */
function clockWraps() {
  const files = readdirSync(join(ROOT, "shaders"), { recursive: true }).filter((file) => file.endsWith("effect.fs"));
  const wrapsIn = (file) => {
    const { INPUTS, CLOCKS } = JSON.parse(/\/\*(.*?)\*\//s.exec(readFileSync(join(ROOT, "shaders", file), "utf8"))[1]);
    const values = Object.fromEntries(INPUTS.map(({ NAME, DEFAULT }) => [`$${NAME}`, DEFAULT]));
    const rates = CLOCKS.map(({ RATE }) =>
      runInNewContext(RATE, { ...values, min: Math.min, max: Math.max, ceil: Math.ceil }),
    );
    return rates.filter(Boolean).map((rate) => 192 / rate);
  };
  return Object.fromEntries(files.map((file) => [dirname(file), wrapsIn(file)]));
}

test("a month in, and where phases wrap, motion is as smooth as at the start", async ({ open, page }) => {
  await open();
  const faults = await page.evaluate(async (wraps) => {
    const faults = [];
    for (const look of everyLook().filter(
      ({ effect, preset }) => !/bounce|fluid/.test(effect) && ["", "classic"].includes(preset),
    )) {
      const tag = add({
        ...look,
        paused: true,
        size: [200, 140],
        ...(look.effect === "explode" && { progress: 0.4, count: 20000 }),
      });
      const step = async (time) =>
        difference(await shoot(tag, { time: time - 0.008 }, "#000"), await shoot(tag, { time: time + 0.008 }, "#000"))
          .mean;
      const usual = await step(10);
      // Where the orb's angles, haze's noise, bokeh's lives and explode's noise wrap.
      for (const time of [30 * 86400 + 0.5, ...(wraps[look.effect] ?? [16 * Math.PI, 128, 320, 12 * 65536, 1920])]) {
        const ratio = (await step(time)) / usual;
        if (!(ratio > 0.3 && ratio < 3)) faults.push({ ...look, time, ratio });
      }
      tag.remove();
    }
    return faults;
  }, clockWraps());
  expect(faults).toEqual([]);
});

test("no preset flashes more than three times a second", async ({ open, page }) => {
  await open();
  const faults = await page.evaluate(async () => {
    const faults = [];
    const linear = Array.from({ length: 256 }, (_, level) => (level / 255) ** 2.2);
    const run = fakeFrames();
    for (const look of everyLook()) {
      const tag = add({ ...sparse(look), size: [48, 48], quality: "full" });
      const [quarters, startS] = [[[], [], [], []], 2 * paceOf(look)];
      tag.currentTime = startS;
      await until(async () => (await run(1, 0)) ?? canvasOf(tag));
      for (let frame = 0; frame < 21; frame++) {
        await run(1, 50);
        const { data } = await read(canvasOf(tag), { background: "#000" });
        for (const series of quarters) series.push(0);
        for (let index = 0; index < 48 * 48; index++) {
          const [r, g, b] = [0, 1, 2].map((channel) => linear[data[index * 4 + channel]]);
          quarters[(index % 48 >= 24) + 2 * (index >= 48 * 24)][frame] += (0.2126 * r + 0.7152 * g + 0.0722 * b) / 576;
        }
      }
      // WCAG 2.3.1: a flash is a pair of opposing changes of a tenth in relative luminance.
      for (const series of quarters) {
        let [extreme, direction, changes] = [series[0], 0, 0];
        for (const level of series) {
          if ((level - extreme) * direction > 0) extreme = level;
          else if (Math.abs(level - extreme) >= 0.1)
            [extreme, direction, changes] = [level, Math.sign(level - extreme), changes + 1];
        }
        if (changes > 6 || tag.currentTime < startS + 0.99) faults.push(look);
      }
      tag.remove();
    }
    return faults;
  });
  expect(faults).toEqual([]);
});
