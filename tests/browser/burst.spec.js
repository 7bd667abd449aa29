import { expect, png, screenshot, test } from "./fixtures.js";
import { centreOf, crop, share } from "./in-page/pixels.js";

test.use({ viewport: { width: 400, height: 300 } });

// A page's first burst chooses its pieces by chance, and the rest follow from that.
test.beforeEach(({ page }) => page.addInitScript("Math.random = () => 0.5"));

const near =
  (red, green, blue) =>
  (r, g, b, a = 255) =>
    a > 200 && Math.hypot(r - red, g - green, b - blue) < 50;
const leftovers = (page) =>
  page.evaluate(async () => [
    document.querySelectorAll("*").length,
    spy.objects,
    spy.observers.size,
    (await activity()).frames,
  ]);

/** Starts bursts and holds them at a time. `stop()` takes them away. */
const hold = (page, seconds, ...bursts) =>
  page.evaluate(
    async ([seconds, bursts]) => {
      window.run ??= fakeFrames();
      const controller = new AbortController();
      const ends = [];
      window.stop = () => controller.abort() ?? Promise.all(ends);
      const drawsInFrame = async () => {
        const before = spy.draws.length;
        await run(1, 0);
        return spy.draws.length - before;
      };
      // Each starts in a task of its own, and time must not move until the last has.
      for (const [from, options] of bursts) {
        const draws = await drawsInFrame();
        const end = motefx.burst(from.x ? from : one(from), { duration: 20, ...options, signal: controller.signal });
        ends.push(end.catch(({ name }) => name));
        await until(async () => (await drawsInFrame()) > draws);
      }
      await run(20, seconds * 50);
      await ticks(2);
    },
    [seconds, bursts],
  );

test("a burst is drawn over a dialog, takes no clicks, shares its canvas, and leaves nothing behind", async ({
  open,
  page,
}) => {
  await open(`<style>::backdrop{background:#000}dialog::backdrop{background:none}</style><dialog style="inset:0;width:100%;height:100%;max-width:none;max-height:none;border:0;padding:0">
    <button style="position:absolute;left:180px;top:230px" onclick="window.clicks=1">Buy</button></dialog>`);
  await page.evaluate(() => one("dialog").showModal());
  const before = await leftovers(page);
  await page.evaluate(() => motefx.burst(one("button"), { duration: 0.2 }));
  expect(await leftovers(page)).toEqual(before);

  const colors = [
    [255, 0, 0],
    [0, 200, 0],
    [0, 0, 255],
    [255, 0, 255],
    [0, 200, 200],
  ];
  await hold(
    page,
    0.4,
    ["button", { colors: colors.map((rgb) => `rgb(${rgb})`).join(), spread: 20 }],
    [
      { x: 40, y: 40 },
      { preset: "stars", colors: "orange", power: 0.1 },
    ],
  );
  const screen = await screenshot(page);
  for (const color of colors) {
    const { x, y, count } = centreOf(screen, near(...color));
    expect([count > 100, Math.abs(x - 0.5) < 0.1, y < 0.65], `${color}`).toEqual([true, true, true]);
  }
  expect(centreOf(screen, near(255, 165, 0)).x).toBeCloseTo(0.1, 1);
  expect(share(screen, near(255, 255, 255))).toBeGreaterThan(0.7);
  await expect(page.locator("canvas")).toHaveCount(1);
  await page.mouse.click(195, 240);
  expect(await page.evaluate(() => stop().then((ends) => [ends, window.clicks]))).toEqual([
    ["AbortError", "AbortError"],
    1,
  ]);
  expect(await leftovers(page)).toEqual(before);
});

test("each look of a burst shows on white and on black, and sprites keep their own colours", async ({ open, page }) => {
  await open();
  for (const [preset, seconds] of Object.entries({ confetti: 0.5, sparks: 0.2, fireworks: 4.5, stars: 0.5 })) {
    await hold(page, seconds, [{ x: 200, y: 200 }, { preset }]);
    for (const level of [0, 255]) {
      await page.evaluate(
        (level) => Object.assign(document.body.style, { background: `rgb(${level} ${level} ${level})` }),
        level,
      );
      expect(
        share(await screenshot(page), (...rgb) => rgb.slice(0, 3).some((own) => Math.abs(own - level) > 90)),
        preset,
      ).toBeGreaterThan(0.004);
    }
    await page.evaluate(() => stop());
  }
  await hold(page, 0.5, [
    { x: 200, y: 250 },
    { sprites: ["/green.png", "/missing.png", "H"], colors: ["blue"] },
  ]);
  const screen = await screenshot(page);
  for (const color of [
    [0, 255, 0],
    [0, 0, 255],
  ])
    expect(share(screen, near(...color))).toBeGreaterThan(0.005);
});

test("a bad burst names what is valid, and one that cannot or should not be drawn resolves", async ({
  open,
  page,
  server,
}) => {
  await open();
  const point = { x: 9, y: 9 };
  const attempt = (from, options) => page.evaluate((args) => outcome(motefx.burst(...args)), [from, options]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await attempt(point, { duration: 60 })).toBe("ok");
  expect(server.requests).not.toContain("/dist/burst.js");
  await page.emulateMedia({ reducedMotion: null });
  expect(await attempt(point, { preset: "confeti" })).toMatch(/^unknown-preset.*fireworks/);
  expect(await attempt(point, { colours: [] })).toMatch(/^unknown-parameter.*colors/);
  expect(await attempt(point, { colors: ["nope"] })).toMatch(/^invalid-value.*nope/);
  expect(await attempt(point, { duration: 3000 })).toMatch(/^limit.*seconds/);
  expect(await attempt(point, { params: { gravty: 1 } })).toMatch(/^unknown-parameter.*gravity/);
  expect(await attempt(point, { params: { shape: "cube" } })).toMatch(/^invalid-value.*heart/);
  expect(await attempt(null)).toMatch(/^invalid-value.*pointer event/);
  await page.evaluate(
    () =>
      void Object.assign(HTMLCanvasElement.prototype, {
        getContext: ((own) =>
          function (kind, ...rest) {
            return kind === "2d" ? own.call(this, kind, ...rest) : null;
          })(HTMLCanvasElement.prototype.getContext),
      }),
  );
  expect(await attempt(point, { duration: 60 })).toBe("ok");
});

test("bounce with the click trigger fires once from the point clicked, and ends", async ({ open, page }) => {
  await open(
    '<mote-fx class="box" effect="bounce" preset="confetti" trigger="click" lifetime="1" launch="1" gravity="0" spread="360" pointer="0"></mote-fx>',
  );
  const inked = () => page.evaluate(async () => centreOf(await shoot(one()), (_r, _g, _b, alpha) => alpha > 99));
  await page.evaluate(async () => {
    await one().ready;
    [window.ends, window.run] = [0, fakeFrames()];
    one().addEventListener("ended", () => window.ends++);
  });
  expect((await inked()).count).toBe(0);
  for (const [index, [x, y]] of [
    [60, 50],
    [240, 140],
  ].entries()) {
    await page.mouse.click(x, y);
    await page.evaluate(() => run(12, 33));
    const centre = await inked();
    expect(Math.hypot(centre.x * 300 - x, centre.y * 200 - y)).toBeLessThan(6);
    expect(await page.evaluate(() => ends)).toBe(index);
    await page.evaluate(() => run(80, 33));
    expect([(await inked()).count, await page.evaluate(() => ends)]).toEqual([0, index + 1]);
  }
});

test("sprites take the place of particles, upright and sharp, and a bad one leaves the plain effect", async ({
  open,
  page,
  server,
}) => {
  server.routes.set("/halves.png", { body: png(64, 64, (_x, y) => (y < 32 ? [255, 0, 0] : [0, 0, 255])) });
  await open();
  const result = await page.evaluate(async () => {
    const [isRed, isBlue] = [
      (r, _g, b, a) => a > 250 && r > 250 && b < 5,
      (r, _g, b, a) => a > 250 && b > 250 && r < 5,
    ];
    const ball = {
      effect: "bounce",
      preset: "classic",
      rate: 0.01,
      gravity: 0,
      wind: 0,
      background: "#0000",
      params: { size: 1 },
      paused: true,
    };
    const tag = add({ ...ball, sprites: "/halves.png" });
    const image = await shoot(tag, { time: 0.1 });
    const [red, blue, all] = [isRed, isBlue, (_r, _g, _b, a) => a > 0].map((matches) => centreOf(image, matches));
    const layered = Object.assign(add({ paused: true }), {
      layers: [{ effect: "bokeh", preset: "dust", sprites: ["/green.png"], params: { size: 0.2 } }],
    });
    const green = share(await shoot(layered), (r, g, _b, a) => a > 200 && g > 250 && r < 5);
    const broken = add({ ...ball, sprites: "/none.png" });
    const error = await outcome(broken.ready);
    tag.sprites = null;
    const plains = await Promise.all([broken, tag].map((each) => colorOf(each, 0.1)));
    return { isUpright: red.y < blue.y - 0.1, pure: (red.count + blue.count) / all.count, green, error, plains };
  });
  expect(result).toMatchObject({
    isUpright: true,
    error: expect.stringMatching(/^source-fetch.*none\.png/),
    plains: Array(2).fill([255, 255, 255, 255]),
  });
  expect(result.pure).toBeGreaterThan(0.85);
  expect(result.green).toBeGreaterThan(0.03);
});

test("an overlay covers the viewport with no background, shows on white, and takes no clicks or room", async ({
  open,
  page,
}) => {
  await open(
    '<a href="#hit" style="display:block;height:2000px"></a><mote-fx class="box" effect="bokeh" preset="snow" overlay paused></mote-fx>',
  );
  await page.evaluate(() => scrollTo(0, 700) ?? one().ready);
  expect(await page.locator("mote-fx").boundingBox()).toEqual({ x: 0, y: 0, width: 400, height: 300 });
  for (const look of [{}, { effect: "bounce", preset: "rain", currentTime: 2 }]) {
    await page.evaluate((look) => Object.assign(one(), look).ready.then(() => ticks(3)), look);
    const screen = await screenshot(page);
    expect(share(screen, (red) => red < 235)).toBeGreaterThan(0.01);
    expect(share(screen, (red) => red === 255)).toBeGreaterThan(0.6);
  }
  await page.mouse.click(200, 150);
  expect(await page.evaluate(() => [location.hash, document.body.offsetHeight])).toEqual(["#hit", 2000]);
  await page.evaluate(() => Object.assign(one(), { overlay: false }).ready);
  expect(await page.evaluate(async () => [document.body.offsetHeight, (await colorOf(one(), 0))[3]])).toEqual([
    2200, 255,
  ]);
});

test("1,000 bursts and 1,000 dissolves leave memory and listeners where they started", async ({ open, page }) => {
  await page.setViewportSize({ width: 200, height: 120 });
  await open();
  const devtools = await page.context().newCDPSession(page);
  const churn = async (rounds) => {
    const dusts = await page.evaluate(async (rounds) => {
      window.controller ??= new AbortController();
      const { signal } = controller;
      let dusts = 0;
      const observer = new MutationObserver((records) => {
        dusts += records.filter(({ addedNodes }) => addedNodes[0]?.localName === "mote-fx").length;
      });
      observer.observe(document.documentElement, { childList: true });
      for (let round = 0; round < rounds; round++) {
        document.body.innerHTML = '<b style="float:left">Hi</b>'.repeat(25);
        await Promise.all(
          [...document.body.children].flatMap((each) => [
            motefx.burst(each, { duration: 0.1, count: 5, signal }),
            motefx.dissolve(each, { duration: 0, params: { bleed: 0 }, collapse: round % 2 === 1, signal }),
          ]),
        );
      }
      observer.disconnect();
      document.body.replaceChildren();
      spy.draws.length = 0;
      // A tag that has left gives up its sources after a second.
      await new Promise((resume) => setTimeout(resume, 1200));
      return dusts;
    }, rounds);
    for (let times = 0; times < 3; times++) await devtools.send("HeapProfiler.collectGarbage");
    const [{ nodes, jsEventListeners }, { usedSize }] = [
      await devtools.send("Memory.getDOMCounters"),
      await devtools.send("Runtime.getHeapUsage"),
    ];
    return {
      dusts,
      usedSize,
      wasmBytes: await page.evaluate(() => spy.memory.buffer.byteLength),
      counts: [nodes, jsEventListeners, ...(await leftovers(page))],
    };
  };
  const [before, after] = [await churn(4), await churn(40)];
  expect(after.dusts).toBe(1000);
  expect(after.counts).toEqual(before.counts);
  // Wasm memory shows only its peak, which chance moves by a page or two. To leak every shot would take 20.
  expect(after.wasmBytes - before.wasmBytes).toBeLessThanOrEqual(4 * 65_536);
  expect(after.usedSize - before.usedSize).toBeLessThan(1e6);
});

test("a burst takes every preset of the emitter, its parameters, and more colours than a palette holds", async ({
  open,
  page,
}) => {
  await open(
    '<button style="position:fixed;left:100px;top:100px;width:200px;height:100px;opacity:0;--lift:-0.1"></button>',
  );
  const isInk = (...rgb) => Math.min(...rgb.slice(0, 3)) < 245;
  const shown = async (seconds, options) => {
    await hold(page, seconds, ["button", options]);
    const screen = await screenshot(page);
    await page.evaluate(() => stop());
    return screen;
  };
  for (const preset of await page.evaluate(() => Object.keys(tables.emitter.presets)))
    expect(share(await shown(0.8, { preset, duration: 3 }), isInk), preset).toBeGreaterThan(0.002);

  // Lengths are shares of 500 pixels, so they rise by 25.
  const calm = { kick: 0, launch: 0, drag: 0, flutter: 0, scatter: 0 };
  const risen = await shown(1, { preset: "hearts", params: { ...calm, gravity: "var(--lift)", from: "point" } });
  expect(centreOf(risen, isInk).y * 300).toBeCloseTo(125, -0.8);

  const colors = Array.from({ length: 12 }, (_, nth) => [nth * 20, 240 - nth * 20, (nth % 2) * 200]);
  const params = { ...calm, gravity: 0, spin: 0, from: "outline" };
  const edge = await shown(0.2, { params, count: 96, colors: colors.map((rgb) => `rgb(${rgb})`) });
  expect(share(crop(edge, 120, 120, [160, 60]), isInk)).toBe(0);
  // Paper that faces us is lit by 0.3.
  const lit = (rgb) => rgb.map((level) => level * 0.7 + 76.5);
  const isExactly = (rgb) => (r, g, b) => Math.hypot(r - rgb[0], g - rgb[1], b - rgb[2]) < 5;
  expect(colors.filter((rgb) => !share(edge, isExactly(lit(rgb))))).toEqual([]);
});
