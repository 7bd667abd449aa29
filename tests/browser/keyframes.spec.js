import { writeFileSync } from "node:fs";
import { expect, isf, main, test } from "./fixtures.js";
import { difference } from "./in-page/pixels.js";
import { decodeFrame, hasFfmpeg, probe } from "./media.js";

const SCENE = `<mote-fx effect="explode" count="6000" duration="0.6" sequence interval="0.3" quality="full" paused
  style="width:150px;height:100px" keyframes='[{"time":0,"swirl":0},{"time":2,"swirl":2,"ember":"cyan"}]'>
  <img src="/chart.png" width="150" height="100" style="display:block"><img src="/art/balloons.svg"><img src="/art/desert.svg">
  <mote-layer effect="haze" amplitude="0.03"
    keyframes='[{"time":0,"rate":1,"easing":"ease-in"},{"time":1.2,"rate":20,"pattern":"water"}]'></mote-layer>
  <mote-layer effect="bounce" size="0.4" rate="9"
    keyframes='[{"time":0,"wind":-9,"opacity":0.2,"easing":"steps(3)"},{"time":1.5,"wind":9,"opacity":1,"color1":"lime"}]'></mote-layer>
  <mote-layer effect="bokeh" preset="snow" keyframes='[{"time":0.5,"drift":0.3},{"time":1,"drift":0}]'></mote-layer>
</mote-fx>`;

test("played, sought and recorded frames agree for a keyed scene with layers and a sequence", async ({
  open,
  page,
}) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  await open("", { library: false });
  const { played, sought, timed, film } = await page.evaluate(async (scene) => {
    const frames = fakeFrames();
    const runUntil = async (isMet, intervalMs) => {
      while (!(await isMet())) await Promise.all([frames(1, intervalMs), new Promise((resume) => setTimeout(resume))]);
    };
    const onScreen = () => read(canvasOf(one()), { background: "#000" });
    document.body.innerHTML = scene;
    // With two in sight each has a 2D canvas, which can be read at any time.
    add({ effect: "orb", paused: true, size: [8, 8] });
    await loadLibrary();
    const [tag, times, shots] = [one(), [0.6, 1.5, 2.4], { played: [], sought: [], timed: [] }];
    await runUntil(() => canvasOf(tag), 0);
    tag.play();
    for (const time of times) {
      await runUntil(() => tag.currentTime > time - 1e-6, 50);
      shots.played.push(await onScreen());
    }
    tag.pause();
    for (const time of times.toReversed()) {
      const copies = spy.copies;
      tag.currentTime = time;
      await runUntil(() => spy.copies > copies, 0);
      shots.sought.unshift(await onScreen());
      shots.timed.unshift(await shoot(tag, { time }, "#000"));
    }
    const { record } = await import("/dist/export.js");
    let isOver = false;
    const recording = record(tag, { format: "webm", fps: 10 }).finally(() => (isOver = true));
    // It waits on timers.
    await runUntil(() => isOver, 1);
    const film = new Uint8Array(await (await recording).arrayBuffer()).toBase64();
    const plain = (images) => images.map(({ width, height, data }) => ({ width, height, data }));
    return { played: plain(shots.played), sought: plain(shots.sought), timed: plain(shots.timed), film };
  }, SCENE);

  const file = test.info().outputPath("out.webm");
  writeFileSync(file, Buffer.from(film, "base64"));
  // With no duration it records one round of the sequence.
  expect(probe(file).frames).toBe(27);
  for (const [index, frame] of [6, 15, 24].entries()) {
    expect(difference(played[index], sought[index]).mean).toBeLessThan(0.05);
    expect(difference(played[index], timed[index]).mean).toBeLessThan(0.05);
    const [before, own, after] = [-1, 0, 1].map(
      (off) => difference(decodeFrame(file, frame + off), played[index]).mean,
    );
    expect(own).toBeLessThan(Math.min(before, after) / 2);
  }
});

test("a keyed frame is the frame with those values set, and a choice is a mix of its two", async ({ open, page }) => {
  await open();
  const { keyed, choice, params } = await page.evaluate(async () => {
    const look = { effect: "bounce", preset: "classic", paused: true, size: [80, 80] };
    const at = (params, time = 0) => shoot(add({ ...look, params }), { time });
    const tag = add({
      ...look,
      keyframes: '[{"time":0,"color-1":"red"},{"time":2,"color-1":"red","background":"#fff"}]',
    });
    const keyed = difference(await shoot(tag, { time: 9 }), await at({ color1: "red", background: "#fff" }, 9)).max;
    tag.keyframes = [
      { time: 0, size: 1, shape: "disc" },
      { time: 0.4, shape: "sphere" },
    ];
    const [disc, sphere] = [await at({ size: 1, shape: "disc" }, 0.1), await at({ size: 1, shape: "sphere" }, 0.1)];
    const mixed = {
      ...disc,
      width: 80,
      height: 80,
      data: disc.data.map((level, at) => 0.75 * level + 0.25 * sphere.data[at]),
    };
    const choice = [difference(await shoot(tag, { time: 0.1 }), mixed).max, difference(disc, sphere).max];
    tag.currentTime = 0.3;
    return { keyed, choice, params: [tag.params.shape, tag.params.size] };
  });
  expect(keyed).toBe(0);
  expect(choice[0]).toBeLessThanOrEqual(2);
  expect(choice[1]).toBeGreaterThan(50);
  expect(params).toEqual(["sphere", 1]);
});

test("keyframes start from the value that is set, hold at the end, and repeat with a period", async ({
  open,
  page,
}) => {
  await open(`<mote-fx effect="orb" size="0.1" class="box" paused keyframes='[{"time":2,"size":0.3}]'>
    <mote-layer shader="/meter.fs" keyframes='[{"time":0,"level":0},{"time":4,"level":1}]'></mote-layer></mote-fx>`);
  const values = await page.evaluate(async () => {
    await one().ready;
    const at = (currentTime) => [Object.assign(one(), { currentTime }).params.size, one("mote-layer").params.level];
    const once = [at(1), at(9)];
    one().set({ period: 4 });
    return [...once, at(9)];
  });
  expect(values).toEqual([
    [0.2, 0.25],
    [0.3, 1],
    [0.2, 0.25],
  ]);
});

test("a keyed rate of a shader effect turns its clock with no jump", async ({ open, page }) => {
  await open();
  const [stopped, moving] = await page.evaluate(async () => {
    const look = { effect: "gradient", grain: 0, paused: true, size: [60, 40] };
    const tag = add({ ...look, keyframes: '[{"time":0,"drift":1},{"time":8,"drift":0}]' });
    const steady = add({ ...look, drift: 1 });
    const frame = await shoot(tag, { time: 50 });
    return Promise.all([4, 3].map(async (time) => difference(frame, await shoot(steady, { time })).mean));
  });
  expect(stopped).toBeLessThan(0.1);
  expect(moving).toBeGreaterThan(2);
});

test("a keyframe reads a vector as `set` does", async ({ open, page, server }) => {
  const INPUTS = [{ NAME: "spot", TYPE: "point2D" }];
  server.routes.set("/spot.fs", { body: isf({ INPUTS }, main("vec4(spot, 0, 1)")) });
  await open('<mote-fx shader="/spot.fs" class="box" paused></mote-fx>');
  const spots = await page.evaluate(async () => {
    const spots = [];
    await one().ready;
    for (const spot of [[3, "4"], "5, 6"]) {
      await Object.assign(one(), { keyframes: [{ time: 0, spot }] }).ready;
      spots.push(one().params.spot);
    }
    return spots;
  });
  expect(spots.flat()).toEqual([3, 4, 5, 6]);
});

test("bad keyframes name their entry and change nothing", async ({ open, page }) => {
  await open(`<mote-fx effect="orb" class="box" paused keyframes='[{"time":0,"size":0.2}]'></mote-fx>`);
  const outcomes = await page.evaluate(async () => {
    const [tag, outcomes] = [one(), []];
    await tag.ready;
    for (const keyframes of [
      [
        { time: 0, size: 0.1 },
        { time: 1, sise: 1 },
      ],
      [
        { time: 2, size: 0.1 },
        { time: 1, size: 0.1 },
      ],
      [{ size: 0.1 }],
      [{ time: 0, size: "big" }],
      [{ time: 0, size: 0.1, easing: "bouncy" }],
      [{ time: 0 }, null],
      [{ time: 5000 }],
      Array(1001).fill({ time: 0 }),
      "[{time: 0}]",
      { time: 0 },
    ]) {
      tag.keyframes = keyframes;
      const { code, message } = (await once(tag, "error")).detail;
      outcomes.push([code, message, tag.params.size, tag.keyframes.length]);
    }
    return outcomes;
  });
  const kept = (code, pattern) => [code, expect.stringMatching(pattern), 0.2, 1];
  expect(outcomes).toEqual([
    kept("unknown-parameter", /^keyframes\[1\]: "sise".*size/),
    kept("invalid-value", /^keyframes\[1\]: .*in order/),
    kept("invalid-value", /^keyframes\[0\]: .*time/),
    kept("invalid-value", /^keyframes\[0\]: "big"/),
    kept("invalid-value", /^keyframes\[0\]: "bouncy"/),
    kept("invalid-value", /^keyframes\[1\]/),
    kept("limit", /^keyframes\[0\]: .*3600/),
    kept("limit", /1001.*1000/),
    kept("invalid-value", /not JSON/),
    kept("invalid-value", /is a list/),
  ]);
});

test("a hold draws nothing, the end asks for no frames, and reduced motion shows the picture whole", async ({
  open,
  page,
}) => {
  const keyframes = (from, to) =>
    `[{"time":0,"progress":${from}},{"time":600,"progress":${from}},{"time":601,"progress":${to}}]`;
  await open(`<mote-fx effect="explode" src="/chart.png" class="box" keyframes='${keyframes(0, 1)}'></mote-fx>`);
  const [held, heldS, ended] = await page.evaluate(async () => {
    await one().ready;
    const held = await activity();
    const heldS = one().currentTime;
    one().currentTime = 601;
    return [held, heldS, await activity()];
  });
  expect([held.draws, heldS > 0, ended]).toEqual([0, true, { draws: 0, frames: 0, copies: 0 }]);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(`<mote-fx effect="explode" src="/chart.png" class="box" keyframes='${keyframes(1, 0)}'></mote-fx>`);
  expect(await page.evaluate(() => one().ready.then(() => one().params.progress))).toBe(0);
});

test("a shader's input keeps a name that motion has too, and a page without motion never fetches it", async ({
  open,
  page,
  server,
}) => {
  const inputs = ["interval", "tween", "step"].map((NAME) => ({ NAME, TYPE: "float", DEFAULT: 0, MAX: 1 }));
  server.routes.set("/named.fs", { body: isf({ INPUTS: inputs }, main("vec4(interval, tween, step, 1)")) });
  await open('<mote-fx shader="/named.fs" interval="1" tween="0.2" step="0.6" trigger="scroll" class="box"></mote-fx>');
  expect(await page.evaluate(() => one().ready.then(() => colorOf(one())))).toEqual([255, 51, 153, 255]);
  expect(server.requests).not.toContain("/dist/motion.js");
});

test("if motion.js cannot be loaded the effect still draws, an error names the file, and a glide arrives", async ({
  open,
  page,
  server,
}) => {
  server.routes.set("/dist/motion.js", { status: 404 });
  await open('<mote-fx effect="orb" class="box" paused></mote-fx>');
  const [size, errors] = await page.evaluate(async () => {
    await one().set({ size: 0.3 }, { duration: 9 });
    await until(() => canvasOf(one()));
    return [one().params.size, spy.errors];
  });
  expect([size, errors]).toEqual([0.3, [{ code: "wasm-load", message: expect.stringContaining("motion.js") }]]);
});
