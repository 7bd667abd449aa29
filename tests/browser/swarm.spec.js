import { expect, png, test } from "./fixtures.js";

const CALM = { effect: "swarm", looseness: 0, depth: 0, twinkle: 0, bleed: 0, quality: "full" };
const svg = (shapes) => ({ body: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 200">${shapes}</svg>` });

test("a hairline gets every particle, each in the colour of its place, and they are found only once", async ({
  open,
  page,
  server,
}) => {
  server.routes.set("/hair.png", {
    body: png(600, 400, (x, y) =>
      y === 100 ? [255, 0, 0, 255] : x === 450 && y > 200 ? [0, 0, 255, 255] : [0, 0, 0, 0],
    ),
  });
  await open();
  const result = await page.evaluate(async (calm) => {
    // With fewer particles than pixels, none can be lost to the empty places without leaving a gap.
    const tag = add({ ...calm, src: "/hair.png", count: 800, size: [600, 400] });
    await tag.ready;
    const image = await shoot(tag);
    const inked = (x, y, size, matches) => centreOf(crop(image, x, y, size), matches).count;
    const columns = Array.from({ length: 200 }, (_, at) =>
      inked(at * 3, 98, [3, 5], (r, _g, b, a) => a > 60 && r > 250 && b < 5),
    );
    const rows = Array.from({ length: 66 }, (_, at) =>
      inked(448, 202 + at * 3, [5, 3], (r, _g, b, a) => a > 60 && b > 250 && r < 5),
    );
    const any = (_r, _g, _b, a) => a > 0;
    const elsewhere = inked(0, 0, [600, 400], any) - inked(0, 98, [600, 5], any) - inked(448, 198, [5, 202], any);

    tag.set({ count: 1_000_000, size: 0.2 });
    await until(() => spy.draws.at(-1).count === 1_000_000);
    const [draws, uploads, bytes] = [spy.draws.length, spy.uploads + spy.tableBytes, spy.memory.buffer.byteLength];
    await until(() => spy.draws.length > draws);
    tag.pause();
    const steady = [
      spy.draws.slice(draws, draws + 2).map(({ count }) => count),
      spy.uploads + spy.tableBytes - uploads,
      bytes < 8e6,
    ];
    return { gaps: [...columns, ...rows].filter((count) => !count).length, elsewhere, steady };
  }, CALM);
  expect(result).toEqual({ gaps: 0, elsewhere: 0, steady: [[3, 1_000_000], 0, true] });
});

test("with order, particles fill every place of a honeycomb and nothing between", async ({ open, page, server }) => {
  server.routes.set("/card.svg", svg('<rect x="75" y="40" width="150" height="120" fill="#fff"/>'));
  await open();
  const { places, between } = await page.evaluate(async (calm) => {
    const params = { count: 871, size: 0.5, order: 1 };
    const image = await shoot(add({ ...calm, src: "/card.svg", params, paused: true }));
    // The rows are 2.2 times the particles' own spacing apart, which is 10 pixels.
    const alphas = (shift) =>
      Array.from({ length: 99 }, (_, at) => {
        const [column, row] = [(at % 11) - 5, Math.floor(at / 11) - 4];
        const [x, y] = [150 + 10 * (column + (row & 1) / 2 + shift), 100 + 8.66 * row];
        return pixelAt(image, Math.floor(x), Math.floor(y))[3];
      });
    return { places: Math.min(...alphas(0)), between: Math.max(...alphas(0.5)) };
  }, CALM);
  expect(places).toBeGreaterThan(200);
  expect(between).toBe(0);
});

test("small text stays legible, on a dark page and on a light one", async ({ open, page }) => {
  await open();
  for (const [color, background] of [
    ["#fff", "#000"],
    ["#000", "#fff"],
  ]) {
    const likeness = await page.evaluate(
      async ([color, background]) => {
        document.body.style.cssText = `color:${color};font:14px sans-serif`;
        const shots = [{ effect: "swarm" }, { effect: "explode", progress: 0 }].map((look) =>
          shoot(
            add({ ...look, text: "The quick brown fox jumps over the lazy dog", size: [400, 60], paused: true }),
            { time: 3 },
            background,
          ),
        );
        const [swarm, text] = (await Promise.all(shots)).map(({ data }) =>
          data.filter((_, at) => at % 4 === 1).map((level) => Math.abs(level - data[1])),
        );
        const dot = (a, b) => a.reduce((sum, level, at) => sum + level * b[at], 0);
        return {
          shape: dot(swarm, text) / Math.sqrt(dot(swarm, swarm) * dot(text, text)),
          ink: dot(swarm, text) / dot(text, text),
        };
      },
      [color, background],
    );
    expect(likeness.shape).toBeGreaterThan(0.85);
    expect(likeness.ink).toBeGreaterThan(0.8);
  }
});

test("the pointer clears its radius and no more, and particles overshoot as they spring back", async ({
  open,
  page,
}) => {
  await open();
  await page.evaluate(async (calm) => {
    window.run = fakeFrames();
    // The radius is 0.2 of 200 pixels.
    const tag = add({
      ...calm,
      src: "/red.png",
      size: [200, 200],
      count: 6000,
      radius: 0.2,
      spring: 1,
      drift: 0,
      params: { size: 0.5 },
    });
    for (let isReady; !isReady; await ticks(1)) isReady = await Promise.race([tag.ready.then(() => true), run(1, 0)]);
    window.rest = await shoot(tag);
    window.inkNear = async (x) =>
      brightness(crop(await shoot(tag), x - 14, 86, [28, 28])) / brightness(crop(rest, x - 14, 86, [28, 28]));
  }, CALM);
  await page.mouse.move(60, 100);
  const [cleared, beyond] = await page.evaluate(async () => {
    await run(16, 100);
    return [
      await inkNear(60),
      difference(crop(await shoot(one()), 150, 0, [50, 200]), crop(rest, 150, 0, [50, 200])).max,
    ];
  });
  expect(cleared).toBeLessThan(0.25);
  expect(beyond).toBe(0);
  await page.mouse.move(500, 500);
  const { most, last, idle } = await page.evaluate(async () => {
    const offsets = [];
    for (let step = 0; step < 12; step++)
      offsets.push(await run(2, 33).then(async () => difference(await shoot(one()), rest).mean));
    // They pass their places, and are then further from them again.
    const most = Math.max(...offsets.map((offset, step) => offset / Math.min(...offsets.slice(0, step + 1))));
    await run(30, 120);
    const draws = spy.draws.length;
    await run(5, 33);
    return {
      most,
      idle: spy.draws.length === draws,
      last: difference(await shoot(one()), rest).max,
    };
  });
  expect(most).toBeGreaterThan(1.15);
  expect([last, idle]).toEqual([0, true]);
});

test("it stays particles between pictures and models, and what two steps share stays in place", async ({
  open,
  page,
  server,
}) => {
  const left = '<rect x="20" y="60" width="80" height="80" fill="#f00"/>';
  server.routes.set("/a.svg", svg(`${left}<circle cx="220" cy="50" r="30" fill="#00f"/>`));
  server.routes.set("/b.svg", svg(`${left}<circle cx="220" cy="150" r="30" fill="#00f"/>`));
  await open();
  const result = await page.evaluate(async (calm) => {
    const tag = Object.assign(add({ ...calm, count: 9000, paused: true }), {
      sources: ["/a.svg", "/b.svg", "/sail.obj", "/a.svg"],
    });
    const at = async (step) => {
      tag.step = step;
      await until(async () => (await outcome(tag.ready)) === "ok");
      await shoot(tag);
      const [from, image] = [spy.draws.length, shoot(tag)];
      return { sprites: spy.draws.slice(from).filter(({ count }) => count > 6).length, image: await image };
    };
    const [isRed, isBlue] = [
      (r, _g, b, a) => a > 99 && r > 200 && b < 50,
      (r, _g, b, a) => a > 30 && b > 200 && r < 50,
    ];
    const [start, middle] = [await at(0), await at(0.6)];
    const square = ({ image }) => centreOf(crop(image, 18, 58, [84, 84]), isRed).count;
    const crossings = [await at(1.5), await at(2.5)];
    return {
      kept: square(middle) / square(start),
      strays: centreOf(middle.image, isRed).count - square(middle),
      flown: centreOf(middle.image, isBlue).y,
      // A cross-fade would draw the particles of both steps.
      sprites: crossings.map(({ sprites, image }) => hasDetail(image) && sprites),
    };
  }, CALM);
  expect(result).toMatchObject({ strays: 0, sprites: [1, 1] });
  expect(result.kept).toBeGreaterThan(0.85);
  expect(result.flown).toBeGreaterThan(0.35);
  expect(result.flown).toBeLessThan(0.65);
});
