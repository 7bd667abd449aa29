// Shaders with persistent buffers, whose frames depend on all the frames before.

import { writeFileSync } from "node:fs";
import { expect, isf, main, test } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";
import { decodeFrame, hasFfmpeg } from "./media.js";

/** Its red level is the seconds that it has been stepped for, times its rate. */
const stopwatch = (size = {}) =>
  isf(
    {
      INPUTS: [{ NAME: "rate", TYPE: "float", DEFAULT: 1 }],
      PASSES: [{ TARGET: "sum", PERSISTENT: true, FLOAT: true, ...size }],
    },
    main("vec4(IMG_THIS_PIXEL(sum).r + rate / 60. / 255., 0, 0, 1)"),
  );

test.beforeEach(async ({ open, server }) => {
  server.routes.set("/stopwatch.fs", { body: stopwatch() });
  await open('<div style="position:absolute;top:0;height:4000px;width:1px"></div>');
});

test("past two minutes it carries on through a snapshot, a hidden tab, a resize and scrolling away", async ({
  page,
}) => {
  const results = await page.evaluate(async () => {
    const run = fakeFrames();
    // A second tag gives the first a canvas that can be read back.
    const [tag] = [add({ shader: "/stopwatch.fs", size: [20, 10] }), add({ effect: "bounce", rate: 0, size: [9, 9] })];
    await until(async () => (await run(1, 0)) ?? canvasOf(tag));
    while (tag.currentTime < 130) await run(1, 125);
    const results = [];
    for (const disturb of [
      async () => results.push(pixelAt(await shoot(tag, { width: 600 }), 300, 150)[0]),
      () =>
        ticks()
          .then(() => setHidden(true))
          .then(() => ticks())
          .then(() => setHidden(false)),
      () => Object.assign(tag.style, { width: "50px" }),
      () =>
        ticks()
          .then(() => scrollTo(0, 2000))
          .then(() => ticks(5))
          .then(() => scrollTo(0, 0)),
    ]) {
      await disturb();
      await ticks(5);
      const [before, draws] = [tag.currentTime, spy.draws.length];
      await run(3, 17);
      const isStepping = tag.currentTime > before + 0.03 && spy.draws.length - draws < 15;
      results.push(isStepping && pixelAt(await read(canvasOf(tag)), 5, 5)[0]);
    }
    return [...results, canvasOf(tag).width];
  });
  expect(results).toEqual([130, 130, 130, 130, 130, 50]);
});

test("a change of input applies from then on in play, and to a short paused past as well", async ({ page }) => {
  const levels = await page.evaluate(async () => {
    const tag = add({ shader: "/stopwatch.fs", rate: 10, size: [9, 9], paused: true, quality: "full" });
    const run = fakeFrames();
    const level = async () => (await run(30, 0)) ?? pixelAt(await shoot(tag), 5, 5)[0];
    tag.currentTime = 2;
    await until(async () => (await run(1, 0)) ?? canvasOf(tag));
    tag.set({ rate: 20 });
    const replayed = await level();
    await tag.play();
    // At 144 Hz most frames have no step of their own.
    while (tag.currentTime < 3) await (tag.set({ rate: 50 + (tag.currentTime % 0.01) }) ?? run(1, 7));
    tag.pause();
    tag.set({ rate: 0 });
    return [replayed, await level()];
  });
  expect(levels).toEqual([40, expect.closeTo(90, -0.5)]);
});

test("a tag that is hidden as another is shown, as tabs are, keeps every pixel", async ({ page }) => {
  const change = await page.evaluate(async () => {
    const tag = Object.assign(add({ effect: "bounce", paused: true }), {
      layers: [{ shader: "/trail.fs" }],
      currentTime: 0.5,
    });
    await tag.ready;
    const before = await shoot(tag);
    tag.style.display = "none";
    await add({ effect: "bokeh", paused: true }).ready;
    tag.style.display = "";
    await ticks(5);
    return difference(await read(canvasOf(tag)), before).mean;
  });
  expect(change).toBeLessThan(0.1);
});

test("out of sight, buffers are kept up to 256 MiB", async ({ page, server }) => {
  server.routes.set("/large.fs", { body: stopwatch({ WIDTH: 2048, HEIGHT: 2048 }) });
  const held = await page.evaluate(async () => {
    const held = [];
    for (let count = 0; count < 3; count++) {
      const tag = add({ shader: "/large.fs", size: [9, 9], paused: true });
      await tag.ready;
      const shown = spy.objects;
      tag.style.display = "none";
      await until(() => spy.objects < shown);
      held.push(spy.objects);
    }
    return held;
  });
  // Each has two buffers of 64 MiB, and has so far drawn to one.
  expect(held).toEqual([3, 6, 6]);
});

for (const effect of ["bounce", "orb"]) {
  test(`a trail over ${effect} is the same played, sought and recorded`, async ({ page }) => {
    const result = await page.evaluate(async (effect) => {
      const run = fakeFrames();
      const make = (layers) =>
        Object.assign(add({ effect, body: 0, rate: effect === "orb" ? 4 : 50, size: [90, 60], quality: "full" }), {
          layers,
        });
      const tag = make([{ shader: "/trail.fs" }]);
      await until(async () => (await run(1, 0)) ?? canvasOf(tag));
      await run(27, 37);
      tag.pause();
      const [time, played] = [tag.currentTime, await shoot(tag, {}, "#000")];
      const render = await tag[Symbol.for("motefx.reel")]({});
      for (const share of [0, 0.3, 0.31, 1]) await render.drawAt(time * share);
      const recorded = await read(await createImageBitmap(render.image), { background: "#000" });
      const sought = await shoot(tag, { time }, "#000");
      const smear = brightness(played) / brightness(await shoot(make(null), { time }, "#000"));
      return { sought: difference(played, sought).max, recorded: difference(played, recorded).max, smear, time };
    }, effect);
    expect(result.time).toBeCloseTo(1);
    expect(result.sought).toBe(0);
    expect(result.recorded).toBeLessThanOrEqual(1);
    expect(result.smear).toBeGreaterThan(1.1);
  });
}

test("a recording runs past the limit of a seek", async ({ page }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  const encoded = await page.evaluate(async () => {
    const { record } = await import("/dist/export.js");
    const tag = add({ shader: "/stopwatch.fs", size: [16, 16], paused: true });
    return new Uint8Array(await (await record(tag, { format: "gif", fps: 1, duration: 125 })).arrayBuffer()).toBase64();
  });
  const file = test.info().outputPath("long.gif");
  writeFileSync(file, Buffer.from(encoded, "base64"));
  for (const frame of [60, 124]) expect(pixelAt(decodeFrame(file, frame), 8, 8)[0]).toBeCloseTo(frame, -1);
});
