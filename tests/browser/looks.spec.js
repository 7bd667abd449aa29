// What is true of each default look. The classic presets, which use other shaders, are held to their maths in
// tests/pixels.

import { expect, png, test } from "./fixtures.js";

test.beforeEach(({ open }) => open());

test("explode's front crosses towards `direction`, and its dust is the picture's and goes with the wind", async ({
  page,
}) => {
  const results = await page.evaluate(async () => {
    const results = [];
    for (const direction of [0, 180]) {
      const tag = add({ effect: "explode", src: "/green.png", direction, glow: 0, count: 60_000, paused: true });
      const at = (progress, more) => tag.set({ progress, ...more }) ?? shoot(tag);
      const [early, last] = [await at(0.2), await at(1)];
      const isWhole = (left) =>
        Array.from({ length: 200 }, (_, y) => `${pixelAt(early, left, y)}`).filter((it) => it === "0,255,0,255")
          .length > 190;
      const centre = async (wind) => centreOf(await at(0.7, { wind }), (_r, _g, _b, a) => a > 30).x;
      const carried = (await centre(0.8)) - (await centre(0));
      results.push({
        whole: [isWhole(30), isWhole(270)],
        foreign: share(early, (r, _g, b, a) => a > 60 && r + b > 12),
        left: share(last, (_r, _g, _b, a) => a > 0),
        carried: Math.abs(carried) > 0.04 && Math.sign(carried),
      });
    }
    return results;
  });
  expect(results).toEqual([
    { whole: [true, false], foreign: 0, left: 0, carried: 1 },
    { whole: [false, true], foreign: 0, left: 0, carried: -1 },
  ]);
});

test("the orb is a centred ball that keeps its hue where light piles up, and swells with energy", async ({ page }) => {
  const result = await page.evaluate(async () => {
    const red = { "color-1": "#f00", "color-2": "#f00", "color-3": "#f00", glass: "#f00" };
    const tag = add({ effect: "orb", ...red, paused: true });
    const calm = await shoot(tag, { time: 2 });
    tag.set({ energy: 1 });
    const isLit = (_r, _g, _b, a) => a > 100;
    return {
      ...centreOf(calm, isLit),
      corner: pixelAt(calm, 55, 4)[3],
      red: share(calm, (r, g, b, a) => a > 100 && r > 2 * g && r > 2 * b) / share(calm, isLit),
      swell: share(await shoot(tag, { time: 2 }), isLit) / share(calm, isLit),
    };
  });
  expect(result).toMatchObject({ x: expect.closeTo(0.5, 1), y: expect.closeTo(0.5, 1), corner: 0 });
  expect(result.red).toBeGreaterThan(0.9);
  expect(result.swell).toBeGreaterThan(1.15);
});

test("haze bends an edge both ways, in proportion to its amplitude, and the bends rise", async ({ page, server }) => {
  server.routes.set("/edge.png", { body: png(400, 400, (x) => Array(3).fill(x < 200 ? 0 : 255)) });
  const result = await page.evaluate(async () => {
    const tag = add({ effect: "haze", src: "/edge.png", shine: 0, size: [400, 400], paused: true });
    // The dark in a row tells where the edge is in it.
    const shifts = async (amplitude, time) => {
      const image = await (tag.set({ amplitude }) ?? shoot(tag, { time }));
      const dark = (y) =>
        Array.from({ length: 400 }, (_, x) => 1 - pixelAt(image, x, y)[1] / 255).reduce((a, b) => a + b);
      return Array.from({ length: 300 }, (_, y) => dark(y + 50) - 200);
    };
    const match = (a, b, offset = 0) => a.reduce((sum, each, y) => sum + each * (b[y + offset] ?? 0), 0);
    const [small, large, later] = [await shifts(0.003, 1), await shifts(0.006, 1), await shifts(0.003, 1.05)];
    return {
      range: [Math.min(...large), Math.max(...large)],
      growth: match(large, small) / match(small, small),
      rise: match(small, later, -4) - match(small, later, 4),
    };
  });
  for (const shift of [-result.range[0], result.range[1]]) expect(shift > 0.5 && shift < 8, `${shift}`).toBe(true);
  expect(result.growth).toBeCloseTo(2, 0);
  expect(result.rise).toBeGreaterThan(0);
});

test("a bokeh light is a round disc of its size and colour, which only adds to the gradient", async ({ page }) => {
  const result = await page.evaluate(async () => {
    const green = { "color-1": "#0f0", "color-2": "#0f0", "color-3": "#0f0", top: "#400", bottom: "#004" };
    const lone = { count: 1, depth: 0, squeeze: 0, fringe: 0, twinkle: 0, brightness: 3 };
    const tag = add({ effect: "bokeh", ...green, ...lone, size: [300, 200], paused: true });
    tag.set({ size: 0.1 });
    for (let time = 0; time < 200; time += 4) {
      const image = await shoot(tag, { time });
      const { x, y, count } = centreOf(image, (_r, g) => g > 4);
      if (!(Math.abs(x - 0.5) < 0.4 && Math.abs(y - 0.5) < 0.35 && pixelAt(image, x * 300, y * 200)[1] > 60)) continue;
      const at = (radius, turn) =>
        pixelAt(image, x * 300 + radius * Math.cos(turn), y * 200 + radius * Math.sin(turn))[1];
      const turns = [0, 0.8, 1.6, 2.4, 3.1, 3.9, 4.7, 5.5];
      return {
        radius: Math.sqrt(count / Math.PI),
        isRound: turns.every((turn) => at(15, turn) > 40 && at(23, turn) < 3),
        ends: [pixelAt(image, 0, 0), pixelAt(image, 0, 199)].map((pixel) =>
          pixel.map((level) => Math.round(level / 17)),
        ),
      };
    }
  });
  expect(result).toEqual({
    radius: expect.closeTo(19.5, -0.3),
    isRound: true,
    ends: [
      [4, 0, 0, 15],
      [0, 0, 4, 15],
    ],
  });
});

test("a bounce ball is a sphere of its size, lit from the upper left", async ({ page }) => {
  const result = await page.evaluate(async () => {
    const blue = { "color-1": "#00f", "color-2": "#00f", "color-3": "#00f" };
    const still = { count: 1, rate: 0.1, launch: 0, gravity: 0, variety: 0, y: 0.5, breadth: 0 };
    const tag = add({ effect: "bounce", ...blue, ...still, params: { size: 0.84 }, paused: true });
    const image = await shoot(tag, { time: 1 });
    return {
      radius: Math.sqrt(centreOf(image, (_r, _g, _b, a) => a > 127).count / Math.PI),
      gleam: centreOf(image, (r, _g, _b, a) => a > 250 && r > 150),
      shade: pixelAt(image, 165, 122)[2],
    };
  });
  // The short side, 200 pixels, spans 4.2. The gleam is where the ball mirrors the light, at (-0.25, 0.33).
  expect(result.radius).toBeCloseTo(40, 0);
  expect([result.gleam.x * 300, result.gleam.y * 200]).toEqual([
    expect.closeTo(140.1, -0.5),
    expect.closeTo(86.8, -0.5),
  ]);
  expect(result.shade).toBeLessThan(220);
});

test("gradient mixes as CSS does in OKLab, and far from how it does in sRGB", async ({ page }) => {
  const strays = await page.evaluate(async () => {
    const inks = { "color-1": "#1030ff", "color-2": "#1030ff", "color-3": "#ffe020", "color-4": "#ffe020" };
    const { data } = await shoot(add({ effect: "gradient", ...inks, grain: 0, size: [90, 60], paused: true }));
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const strayIn = (space) => {
      const line = Array.from({ length: 501 }, (_, step) => {
        context.fillStyle = `color-mix(in ${space}, #1030ff ${step / 5}%, #ffe020)`;
        context.fillRect(0, 0, 1, 1);
        return context.getImageData(0, 0, 1, 1).data;
      });
      const stray = (at) =>
        Math.min(...line.map((color) => Math.hypot(...[0, 1, 2].map((c) => color[c] - data[at * 4 + c]))));
      return Math.max(...Array.from({ length: 90 * 60 }, (_, at) => stray(at)));
    };
    return { oklab: strayIn("oklab"), srgb: strayIn("srgb") };
  });
  expect(strays.oklab).toBeLessThan(4);
  expect(strays.srgb).toBeGreaterThan(25);
});

test("gradient has no bands, keeps a picture's light, answers the pointer and rests at no drift", async ({ page }) => {
  const result = await page.evaluate(async () => {
    const close = { "color-1": "#202020", "color-2": "#212121", "color-3": "#222", "color-4": "#232323" };
    const { data } = await shoot(add({ effect: "gradient", ...close, grain: 0, paused: true }), { width: 1200 });
    // Across three levels, bands would change a few times in a row of pixels.
    let changes = 0;
    for (let x = 1; x < 1200; x++) changes += data[(400 * 1200 + x) * 4] !== data[(400 * 1200 + x - 1) * 4];
    const luma = ({ data }) => ({
      width: 300,
      height: 200,
      data: data.map((_, at) => (at % 4 ? 0 : 0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2])),
    });
    const plain = await shoot(add({ effect: "haze", amplitude: 0, src: "/chart.png" }));
    const washed = await shoot(add({ effect: "gradient", grain: 0, src: "/chart.png", paused: true }));
    document.body.replaceChildren();
    const tag = add({ effect: "gradient", drift: 0 });
    await tag.ready;
    const [{ draws }, before] = [await activity(), await shoot(tag)];
    tag.dispatchEvent(new PointerEvent("pointermove", { clientX: 150, clientY: 100 }));
    await until(async () => difference(await shoot(tag), before).mean > 3);
    return { changes, colour: difference(washed, plain).mean, light: difference(luma(washed), luma(plain)).max, draws };
  });
  expect(result.changes).toBeGreaterThan(200);
  expect(result.colour).toBeGreaterThan(15);
  expect(result.light).toBeLessThanOrEqual(2);
  expect(result.draws).toBe(0);
});

test("shards are the whole picture until they fall, and the pointer opens no hole in a solid one", async ({ page }) => {
  const { cracked, falling, holes, stirred } = await page.evaluate(async () => {
    const isSolid = (_r, _g, _b, a) => a === 255;
    const glass = add({ effect: "explode", preset: "shatter", src: "/chart.png", paused: true });
    const at = async (progress) => share(await (glass.set({ progress }) ?? shoot(glass)), isSolid);
    const [cracked, falling] = [await at(0.08), await at(0.6)];
    glass.remove();
    const run = fakeFrames();
    const tag = add({ effect: "explode", src: "/chart.png", progress: 0, count: 20_000, quality: "full" });
    await until(async () => (await run(1, 0)) ?? canvasOf(tag));
    const whole = await shoot(tag);
    for (let step = 0; step < 8; step++)
      await run(Number(tag.dispatchEvent(new PointerEvent("pointermove", { clientX: 140 + step, clientY: 100 }))), 40);
    const image = await shoot(tag);
    return { cracked, falling, holes: 1 - share(image, isSolid), stirred: difference(image, whole).mean > 1 };
  });
  expect([cracked, falling < 0.7, holes, stirred]).toEqual([1, true, 0, true]);
});

test("the orb's body is solid, a bubble is clear in its middle, and a firework is a ring of one colour", async ({
  page,
}) => {
  const { orb, bubble, firework } = await page.evaluate(async () => {
    const middle = async (look, params, time) => shoot(add({ ...look, params, paused: true }), { time });
    const one = { count: 1, launch: 0, gravity: 0, variety: 0, y: 0.5, breadth: 0, size: 0.84, rate: 0.1 };
    const bubble = await middle({ effect: "bounce", preset: "bubbles" }, one, 1);
    const inks = { color1: "#f00", color2: "#0f0", color3: "#00f", background: "#0000" };
    const shell = await middle(
      { effect: "bounce", preset: "fireworks" },
      { ...inks, rate: 1, gravity: 0, breadth: 0, y: 0.5 },
      1.2,
    );
    const { x, y } = centreOf(shell, (_r, _g, _b, a) => a > 60);
    return {
      orb: await Promise.all(
        [1, 0].map(async (body) => pixelAt(await middle({ effect: "orb", preset: "halo" }, { body }, 2), 150, 100)[3]),
      ),
      bubble: [0, 38].map((away) => pixelAt(bubble, 150 + away, 100)[3]),
      firework: {
        hues: [0, 1, 2].filter((channel) => share(shell, (...pixel) => pixel[3] > 60 && pixel[channel] > 200) > 0)
          .length,
        isHollow:
          share(crop(shell, Math.round(x * 300) - 15, Math.round(y * 200) - 15, [30, 30]), (_r, _g, _b, a) => a > 60) <
          0.2,
      },
    };
  });
  expect([orb[0], orb[1] < 40]).toEqual([255, true]);
  expect([bubble[0] < 30, bubble[1] > 90]).toEqual([true, true]);
  expect(firework).toEqual({ hues: 1, isHollow: true });
});

test("over a picture, bokeh's lights gather at its highlights, in their colour", async ({ page, server }) => {
  server.routes.set("/lamp.png", { body: png(300, 200, (x, y) => [0, Math.hypot(x - 230, y - 50) < 22 ? 255 : 0, 0]) });
  const { x, y, count, foreign } = await page.evaluate(async () => {
    const image = await shoot(add({ effect: "bokeh", src: "/lamp.png", paused: true }), { time: 2 });
    return { ...centreOf(image, (_r, g) => g > 30), foreign: share(image, (r, _g, b) => r + b > 60) };
  });
  expect([x * 300, y * 200, foreign]).toEqual([expect.closeTo(230, -1.3), expect.closeTo(50, -1.3), 0]);
  expect(count).toBeGreaterThan(1.5 * Math.PI * 22 ** 2);
});
