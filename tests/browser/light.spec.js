// What is true of each effect that is a shader, and would be false of a wrong one.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, png, ROOT, test } from "./fixtures.js";

test.beforeEach(async ({ open, page }) => {
  await open();
  await page.evaluate(() =>
    Object.assign(window, {
      still: (look, params, time = 2, [width, height] = [240, 240]) =>
        shoot(add({ paused: true, ...look, params }), { width, height, time }, "#000"),
      level: (image, x, y) => Math.max(...pixelAt(image, x, y).slice(0, 3)),
      range: (count, each) => Array.from({ length: count }, (_, at) => each(at)),
      sum: (list) => list.reduce((a, b) => a + b),
      correlation(a, b) {
        const [one, other] = [a, b].map((list) => list.map((value) => value - sum(list) / list.length));
        const dot = (p, q) => sum(p.map((value, at) => value * q[at]));
        return dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));
      },
    }),
  );
});

/** A square in a picture of 240 pixels. */
const spot = (left, top, ink = [255, 255, 255], side = 12) => ({
  body: png(240, 240, (x, y) => (x >= left && x < left + side && y >= top && y < top + side ? ink : [0, 0, 0])),
});

test("an aurora's curtain has a sharp hem of its first colour, and fades upwards into its last", async ({ page }) => {
  const { rise, fall, hem, top } = await page.evaluate(async () => {
    const inks = { color1: "#0f0", color2: "#0f0", color3: "#00f", background: "#000" };
    const image = await still(
      { effect: "aurora" },
      { ...inks, count: 1, folds: 0, streaks: 1, glow: 0, stars: 0, y: 0.8 },
    );
    const column = range(240, (y) => level(image, 120, y));
    const brightest = column.indexOf(Math.max(...column));
    const lit = column.flatMap((value, y) => (value > column[brightest] / 10 ? y : []));
    const [hem, top] = [brightest, lit[0]].map((y) => pixelAt(image, 120, y));
    return { rise: lit.at(-1) - brightest, fall: brightest - lit[0], hem: hem[1] > hem[2], top: top[2] > top[1] };
  });
  expect(fall).toBeGreaterThan(8 * rise);
  expect([hem, top]).toEqual([true, true]);
});

test("rays run straight out from their light, and stream from a highlight away from it", async ({ page, server }) => {
  server.routes.set("/spot.png", spot(114, 114));
  server.routes.set("/black.png", spot(0, 0, [0, 0, 0]));
  const { radial, offCentre, beyond, before } = await page.evaluate(async () => {
    const clear = { mist: 0, dust: 0, spread: 360, background: "#000" };
    const image = await still({ effect: "rays" }, { ...clear, x: 0.4, y: 0.6 });
    const ring = (x, y, radius) =>
      range(120, (at) => level(image, x + radius * Math.cos(at / 19), y + radius * Math.sin(at / 19)));
    const [lit, dark] = await Promise.all(
      ["/spot.png", "/black.png"].map((src) => still({ effect: "rays", src }, { ...clear, x: 0.25, y: 0.5 })),
    );
    const gain = (x) => sum(range(30, (at) => level(lit, x + at, 120) - level(dark, x + at, 120))) / 30;
    return {
      radial: correlation(ring(96, 144, 45), ring(96, 144, 90)),
      offCentre: correlation(ring(140, 100, 45), ring(140, 100, 90)),
      beyond: gain(135),
      before: gain(75),
    };
  });
  expect(radial).toBeGreaterThan(0.9);
  expect(offCentre).toBeLessThan(0.8);
  expect([beyond > 10, Math.abs(before) < 1]).toEqual([true, true]);
});

test("stars are points, and in flight lines that lead from the centre", async ({ page }) => {
  const [resting, flying] = await page.evaluate(async () => {
    const leaning = async (warp) => {
      const image = await still({ effect: "stars" }, { count: 600, size: 2, nebula: 0, meteors: 0, sparkle: 0, warp });
      let [along, across] = [0, 0];
      for (let y = 1; y < 239; y++)
        for (let x = 1; x < 239; x++) {
          const [dx, dy] = [
            level(image, x + 1, y) - level(image, x - 1, y),
            level(image, x, y + 1) - level(image, x, y - 1),
          ];
          const turn = Math.atan2(y - 119.5, x - 119.5);
          along += (dx * Math.cos(turn) + dy * Math.sin(turn)) ** 2;
          across += (dy * Math.cos(turn) - dx * Math.sin(turn)) ** 2;
        }
      return across / along;
    };
    return [await leaning(0), await leaning(1)];
  });
  expect(resting).toBeCloseTo(1, 0);
  expect(flying).toBeGreaterThan(5);
});

test("links joins just the points within its reach, at a cost that grows as they do", async ({ page }) => {
  const { joined, growth } = await page.evaluate(async () => {
    const plain = { count: 36, scatter: 0, depth: 0, facets: 0, glow: 0, pulses: 0, background: "#000" };
    const joined = [];
    // Points are 40 pixels apart, from (20, 20). The longest line is 1.8 times that, times the root of the reach.
    for (const reach of [0.25, 0.5, 0.9]) {
      const image = await still({ effect: "links" }, { ...plain, reach });
      joined.push([level(image, 100, 100), level(image, 120, 100), level(image, 110, 110)].map((value) => value > 8));
    }
    const vertices = [];
    for (const count of [400, 1600]) {
      // The tag may also draw itself meanwhile, so it has the snapshot's size.
      await still({ effect: "links", size: [240, 240] }, { count });
      vertices.push(Math.max(...spy.draws.splice(0).map(({ count }) => count)));
    }
    return { joined, growth: vertices[1] / vertices[0] };
  });
  expect(joined).toEqual([
    [true, false, false],
    [true, true, false],
    [true, true, true],
  ]);
  expect(growth).toBeLessThanOrEqual(4);
});

function expanded(name, included = new Set()) {
  return readFileSync(join(ROOT, "shaders", name), "utf8").replace(/^#include "(.*)"$/gm, (_, other) =>
    included.has(other) ? "" : expanded(other, included.add(other)),
  );
}

test("fluid's flow turns, and is nearly free of divergence", async ({ page, server }) => {
  // The effect itself, but for a last pass that shows the slopes of the flow that carries its ink.
  const probe = `vec4 shown() {
    vec2 at = isf_FragNormCoord, h = vec2(.013, 0);
    vec2 across = velocityAt(at + h) - velocityAt(at - h), up = velocityAt(at + h.yx) - velocityAt(at - h.yx);
    return vec4(abs(vec2(across.x + up.y, across.y - up.x)) * 3., 0, 1);
  }
  vec4 unused() {`;
  const code = expanded("fluid/effect.fs").replace("vec4 shown() {", probe);
  server.routes.set("/probe.fs", { body: `${code}\n#pragma vertex\n${expanded("fluid/effect.vs")}` });
  const [divergence, curl] = await page.evaluate(async () => {
    const { data } = crop(await still({ shader: "/probe.fs" }, {}, 1, [80, 80]), 8, 8, [64, 64]);
    return [0, 1].map((channel) => sum(range(64 * 64, (at) => data[at * 4 + channel])) / 64 / 64);
  });
  expect(curl).toBeGreaterThan(15);
  expect(divergence).toBeLessThan(curl / 12);
});

test("fluid that stirs itself not at all is clear until the pointer leaves ink in it", async ({ page }) => {
  const [before, after] = await page.evaluate(async () => {
    const run = fakeFrames();
    const tag = add({ effect: "fluid", stir: 0, background: "transparent", size: [120, 120] });
    await until(async () => (await run(1, 0)) ?? canvasOf(tag));
    const ink = async () => centreOf(await shoot(tag), (_r, _g, _b, a) => a > 20);
    await run(3, 20);
    const before = await ink();
    for (let step = 0; step < 15; step++)
      await run(
        Number(tag.dispatchEvent(new PointerEvent("pointermove", { clientX: 20 + step * 5, clientY: 30 }))),
        20,
      );
    return [before, await ink()];
  });
  expect(before.count).toBe(0);
  expect(after.count).toBeGreaterThan(100);
  expect(after.y).toBeCloseTo(0.25, 1);
});

test("painted fire is solid where glowing fire is a veil, and leaves the air above it clear", async ({ page }) => {
  const [glow, paint] = await page.evaluate(async () => {
    const shares = [];
    for (const finish of ["glow", "paint"]) {
      const params = { finish, size: 0.5, smoke: 0, sparks: 0, background: "transparent" };
      const image = await shoot(add({ effect: "fire", params, paused: true }), { time: 2 });
      shares.push(share(image, (_r, _g, _b, a) => a > 250) / share(image, (_r, _g, _b, a) => a > 2));
    }
    return shares;
  });
  expect(glow).toBeLessThan(0.3);
  expect(paint).toBeGreaterThan(0.7);
});

test("fire rises, and from a shape it burns above that and not below", async ({ page, server }) => {
  server.routes.set("/bar.png", {
    body: png(240, 240, (x, y) => [0, 0, 255, Math.abs(x - 120) < 50 && Math.abs(y - 150) < 12 ? 255 : 0]),
  });
  const { rise, above, below, bar } = await page.evaluate(async () => {
    const bare = { sparks: 0, smoke: 0, wind: 0, background: "#000" };
    const [now, later] = [await still({ effect: "fire" }, bare, 2), await still({ effect: "fire" }, bare, 2.04)];
    const rows = (image, top) =>
      range(80 * 239, (at) => level(image, at % 239, top + at / 239) - level(image, (at % 239) + 1, top + at / 239));
    const shaped = await still({ effect: "fire", src: "/bar.png" }, bare);
    const flames = (top) => share(crop(shaped, 70, top, [100, 25]), (r) => r > 150);
    return {
      rise: correlation(rows(now, 140), rows(later, 136)) - correlation(rows(now, 140), rows(later, 144)),
      above: flames(110),
      below: flames(175),
      bar: pixelAt(shaped, 120, 150).map((value) => Math.round(value / 17)),
    };
  });
  expect(rise).toBeGreaterThan(0.1);
  expect([above > 0.4, below, bar]).toEqual([true, 0, [0, 0, 15, 15]]);
});

test("glass shifts a picture once for each rib, blue further than red, and flat glass not at all", async ({
  page,
  server,
}) => {
  server.routes.set("/ramp.png", { body: png(240, 240, (x) => [x, x, x]) });
  const { flat, repeats, reach } = await page.evaluate(async () => {
    const through = (params) =>
      still({ effect: "glass", src: "/ramp.png" }, { shine: 0, frost: 0, drift: 0, ...params });
    const shifts = (image, channel) => range(160, (at) => pixelAt(image, at + 40, 120)[channel] - at - 40);
    // A rib is 0.058 of the short side.
    const ribbed = await through({ size: 20 / 240 / 0.058, split: 1 });
    const green = shifts(ribbed, 1);
    return {
      flat: Math.max(...shifts(await through({ bend: 0 }), 1).map(Math.abs)),
      repeats: correlation(green.slice(0, 140), green.slice(20)),
      reach: [0, 1, 2].map((channel) => sum(shifts(ribbed, channel).map(Math.abs)) / 160),
    };
  });
  expect(flat).toBeLessThanOrEqual(1);
  expect(repeats).toBeGreaterThan(0.9);
  expect([reach[0] > 3, reach[1] > reach[0] + 1, reach[2] > reach[1] + 1]).toEqual([true, true, true]);
});

test("bloom spreads what is bright in its own colour, leaves what is dim, and streaks sideways", async ({
  page,
  server,
}) => {
  server.routes.set("/bright.png", spot(114, 114, [0, 255, 0]));
  server.routes.set("/dim.png", spot(114, 114, [0, 50, 0]));
  // Only small points streak. The middle of the larger square does not stand out from what is around it.
  server.routes.set("/lamp.png", spot(116, 116, [0, 255, 0], 8));
  const { halo, dim, streak } = await page.evaluate(async () => {
    const only = (src, params) =>
      still({ effect: "bloom", src }, { glow: 0, streaks: 0, leak: 0, grain: 0, vignette: 0, ...params });
    const [glowing, streaked] = [await only("/bright.png", { glow: 2 }), await only("/lamp.png", { streaks: 2 })];
    return {
      halo: [130, 140, 160].map((x) => pixelAt(glowing, x, 120)),
      dim: level(await only("/dim.png", { glow: 2 }), 130, 120),
      streak: [level(streaked, 150, 120), level(streaked, 120, 150)],
    };
  });
  const [near, middle, far] = halo.map(([, green]) => green);
  expect([near > middle, middle > far, far > 0, halo[0][0] <= 1]).toEqual([true, true, true, true]);
  expect([dim <= 1, streak[0] > 40, streak[1] <= 1]).toEqual([true, true, true]);
});

test("one with feedback is the same as a layer as over that picture, and records what it shows", async ({ page }) => {
  const [effectiveness, asLayer, asClip] = await page.evaluate(async () => {
    const { record } = await import("/dist/export.js");
    const src = "/art/balloons.svg";
    const size = { width: 96, height: 64 };
    const alone = add({ effect: "fluid", src, paused: true });
    const stacked = add({ effect: "haze", amplitude: 0, src, paused: true });
    const plain = await shoot(stacked, size);
    stacked.layers = [{ effect: "fluid" }];
    const own = await shoot(alone, { ...size, time: 0.1 });
    const layered = await shoot(stacked, { ...size, time: 0.1 });
    const gif = await record(alone, { ...size, format: "gif", duration: 0.2, fps: 10 });
    const decoder = new ImageDecoder({ data: await gif.arrayBuffer(), type: "image/gif" });
    const { image } = await decoder.decode({ frameIndex: 1 });
    const recorded = await read(image, { size: Object.values(size) });
    return [plain, layered, recorded].map((other) => difference(own, other).mean);
  });
  expect(effectiveness).toBeGreaterThanOrEqual(0.3);
  expect(asLayer).toBeLessThanOrEqual(0.8);
  expect(asClip).toBeLessThanOrEqual(5);
});
