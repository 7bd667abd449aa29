// How many frames and pixels a tag draws. tests/native has the effects' own claims, and the displays.

import { expect, hold, isf, main, test } from "./fixtures.js";
import { beep, hasFfmpeg, spyOnMedia } from "./media.js";

const SMALL = { size: [60, 40] };

test("at 120 Hz it draws every other frame, and all of them for the pointer, for scrolling and at full quality", async ({
  open,
  page,
}) => {
  await open('<div style="position: absolute; top: 0; width: 1px; height: 4000px"></div>');
  const seen = await page.evaluate(async (small) => {
    const { play, start } = fakeDisplay(120);
    const tag = await start(add({ ...small, effect: "explode", src: "/chart.png", count: 100, motion: "cloud" }));
    const point = (frame) =>
      tag.dispatchEvent(new PointerEvent("pointermove", { clientX: 10 + (frame % 30), clientY: 20 }));
    const before = tag.currentTime;
    const alone = await play(1);
    const gained = tag.currentTime - before;
    const scripted = await play(0.5, (frame) => tag.set({ size: 1 + frame / 100 }));
    const pointed = await play(0.5, point);
    tag.dispatchEvent(new PointerEvent("pointerleave"));
    await play(3);
    const left = await play(0.5);
    tag.quality = "full";
    const full = await play(0.5);
    Object.assign(tag, { quality: "auto", trigger: "scroll" }).style.marginTop = "300px";
    const scrolled = await play(0.5, (frame) => {
      scrollTo(0, 3 * frame);
      document.dispatchEvent(new Event("scroll"));
    });
    const gaps = [alone, scripted, pointed, left, full, scrolled].map(({ gaps }) => gaps.join());
    return { gaps, wakes: alone.wakes, gained, first: pointed.drawn[0] };
  }, SMALL);
  expect(seen).toEqual({ gaps: ["2", "2", "1", "2", "1", "1"], wakes: 60, gained: expect.closeTo(1, 1), first: 0 });
});

test("a slow, soft look gets the frames and pixels that it claims, and starts and changes at once", async ({
  open,
  page,
  server,
}) => {
  const header = { MOTEFX: 1, INPUTS: [{ NAME: "level", TYPE: "float" }], FADES: "0.1", USEFUL_SIDE: "20" };
  server.routes.set("/soft.fs", { body: isf(header, main("vec4(level, 0.5 + 0.1 * sin(TIME), 0, 1)")) });
  await open();
  const seen = await page.evaluate(async (small) => {
    const { play, start } = fakeDisplay(60);
    const tag = await start(add({ ...small, shader: "/soft.fs" }));
    const measure = async () => {
      await play(0.2);
      const { gaps, wakes, drawn } = await play(1);
      return [gaps.join(), wakes - drawn.length, canvasOf(tag).height];
    };
    const looks = [await measure()];
    const firsts = [];
    for (const level of [0.1, 0.2, 0.3]) {
      firsts.push((await play(0.1, (frame) => frame || tag.set({ level }))).drawn[0]);
      tag.pause();
      await play(1 / 60);
      firsts.push((await play(0.1, (frame) => frame || tag.play())).drawn[0]);
    }
    tag.speed = 2;
    looks.push(await measure());
    tag.quality = "full";
    return { looks: [...looks, await measure()], firsts };
  }, SMALL);
  // 2/255 at 0.1 a second takes 4.7 frames.
  const looks = [
    ["4", 0, 20],
    ["2", 0, 20],
    ["1", 0, 40],
  ];
  expect(seen).toEqual({ looks, firsts: [0, 0, 0, 0, 0, 0] });
});

test("fps is the most that it draws, whatever asks for more, and a bad one loses nothing", async ({ open, page }) => {
  await open();
  const seen = await page.evaluate(async (small) => {
    const { play, start } = fakeDisplay(120);
    const tag = await start(add({ ...small, effect: "orb", count: 2, fps: 24 }));
    const before = tag.currentTime;
    const capped = await play(1, (frame) => {
      tag.dispatchEvent(new PointerEvent("pointermove", { clientX: 10 + (frame % 30), clientY: 20 }));
      tag.set({ glow: frame / 100 });
    });
    const gained = tag.currentTime - before;
    const gaps = [capped.gaps.join()];
    for (const fps of ["0", 120, "var(--fps)"]) {
      document.body.style.setProperty("--fps", "10");
      tag.fps = fps;
      await play(0.2);
      gaps.push((await play(0.5)).gaps.join());
    }
    return { gaps, wakes: capped.wakes, gained, errors: spy.errors, fps: document.createElement("mote-fx").fps };
  }, SMALL);
  expect(seen).toEqual({
    gaps: ["5", "5", "1", "12"],
    wakes: 24,
    gained: expect.closeTo(1, 1),
    errors: [
      { code: "invalid-value", message: expect.stringContaining("not a valid fps. Use auto or a number above 0") },
    ],
    fps: "auto",
  });
});

test("a sequence sleeps through its hold, keeps time, and wakes for a change", async ({ open, page }) => {
  await open();
  const seen = await page.evaluate(async (small) => {
    const { play, start } = fakeDisplay(60);
    const tag = add({ ...small, effect: "explode", count: 100, duration: 1, interval: 4 });
    await start(Object.assign(tag, { sources: ["/red.png", "/blue.png"] }));
    // Until the next step has loaded.
    await until(async () => (await play(1 / 60)) && spy.uploads > 1);
    tag.pause();
    tag.currentTime = 0;
    await play(0.25);
    tag.play();
    await play(0.25);
    const before = tag.currentTime;
    const held = await play(2);
    const gained = tag.currentTime - before;
    const changed = await play(0.25, (frame) => frame || tag.set({ size: 2 }));
    const later = await play(2);
    const morphS = (later.drawn[0] / 60 + 2.25 + before).toFixed(1);
    return { held, gained, woken: changed.drawn, morphS, gaps: later.gaps, wakes: later.wakes - later.drawn.length };
  }, SMALL);
  expect(seen).toMatchObject({
    held: { drawn: [] },
    gained: expect.closeTo(2, 1),
    woken: [0],
    morphS: "4.0",
    gaps: [1],
  });
  expect(seen.held.wakes + seen.wakes).toBeLessThan(8);
});

const ORB = { effect: "orb", params: { count: 2 } };
const STILL = { effect: "haze", params: { amplitude: 0 } };

for (const [name, layer, fps, mostWakes] of [
  ["a still scene", STILL, "auto", 0],
  ["a scene at 1 frame a second", ORB, 1, 2],
  ["a scene at 60 frames a second", ORB, "auto", 120],
]) {
  test(`${name} wakes only to draw, and ends on time`, async ({ open, page }) => {
    await open();
    const seen = await page.evaluate(
      async ([small, layer, fps]) => {
        const { play, start } = fakeDisplay(120);
        const scene = { motefx: 3, length: 4.6, loops: false, layers: [layer] };
        const tag = await start(Object.assign(add({ ...small, fps }), { scene }));
        const dueMs = performance.now() + (scene.length - tag.currentTime) * 1000;
        const lateMs = [];
        tag.addEventListener("ended", () => lateMs.push(performance.now() - dueMs));
        const { wakes, drawn } = await play(2);
        await play(3);
        return { wakes, idle: wakes - drawn.length, lateMs, rest: [tag.currentTime, tag.paused] };
      },
      [SMALL, layer, fps],
    );
    expect(seen).toMatchObject({ idle: 0, lateMs: [expect.closeTo(0, -1.6)], rest: [4.6, true] });
    expect(seen.wakes).toBeLessThanOrEqual(mostWakes);
  });
}

test("a scene's sound keeps to fps, starts with no frame, and goes back when the scene does", async ({
  open,
  page,
  server,
}) => {
  const release = hold(server, ["/tone.wav"]);
  await open();
  await page.evaluate(async (small) => {
    window.display = fakeDisplay(120);
    const files = [{ id: "a", name: "tone.wav", url: "/tone.wav", seconds: 1 }];
    const scene = { motefx: 3, sound: "a", files, layers: [{ effect: "orb", params: { count: 2 } }] };
    await display.start(Object.assign(add({ ...small, fps: 0.25 }), { scene }));
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      window.sound = this;
      return play.call(this);
    };
  }, SMALL);
  release();
  // The display stands still meanwhile.
  await page.evaluate(() => until(() => window.sound?.seeking === false));
  const seen = await page.evaluate(async () => {
    const sought = [];
    let startMs = performance.now() - one().currentTime * 1000;
    const seek = (timeS) => {
      sought.push(timeS);
      startMs = performance.now() - timeS * 1000;
    };
    // It goes by the display's time too.
    Object.defineProperties(sound, {
      seekable: { value: { length: 1, end: () => 1 } },
      currentTime: { get: () => (performance.now() - startMs) / 1000, set: seek },
    });
    const { wakes } = await display.play(1);
    return { wakes, sought };
  });
  expect(seen).toEqual({ wakes: 0, sought: [expect.closeTo(0, 1)] });
});

test("the sound of a scene's video starts with no frame", async ({ open, page, server }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  server.routes.set("/beep.mp4", { body: beep("mp4") });
  await spyOnMedia(page);
  await open();
  await page.evaluate(
    async ([small, layer]) => {
      const scene = { motefx: 3, layers: [layer], steps: [{ picture: { kind: "url", url: "/beep.mp4" } }] };
      const tag = await fakeDisplay(60).start(Object.assign(add({ ...small, muted: true }), { scene }));
      tag.muted = false;
    },
    [SMALL, STILL],
  );
  await expect.poll(() => page.evaluate(() => audible().length)).toBe(1);
});

test("nothing is drawn at opacity 0, and a fade that tells nobody starts it again", async ({ open, page }) => {
  await open('<section style="opacity: 0"><mote-fx class="box" effect="orb" count="2"></mote-fx></section>');
  await page.evaluate(() => one().ready);
  expect(await page.evaluate(async () => [await activity(), one().paused, !!canvasOf(one())])).toEqual([
    { draws: 0, frames: 0, copies: 0 },
    false,
    true,
  ]);
  await page.evaluate(() => void one("section").animate({ opacity: 1 }, { duration: 100, fill: "forwards" }));
  await page.waitForFunction(() => one().currentTime > 0.1);
});

test("a tag in the content of another is not taken to be transparent", async ({ open, page }) => {
  await open(
    '<mote-fx class="box" effect="orb" paused><mote-fx class="box" effect="orb" count="2"></mote-fx></mote-fx>',
  );
  await page.evaluate(() => one().ready);
  expect((await page.evaluate(() => one("mote-fx mote-fx").ready.then(activity))).draws).toBeGreaterThan(0);
});

test("a shader's input keeps the name fps", async ({ open, page, server }) => {
  server.routes.set("/own.fs", {
    body: isf({ INPUTS: [{ NAME: "fps", TYPE: "float" }] }, main("vec4(fps, fract(TIME), 0, 1)")),
  });
  await open();
  const seen = await page.evaluate(async (small) => {
    const { play, start } = fakeDisplay(60);
    const tag = await start(add({ ...small, shader: "/own.fs", fps: 1 }));
    return [(await play(0.2)).gaps, tag.params.fps];
  }, SMALL);
  expect(seen).toEqual([[1], 1]);
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 3 });

  test("pixel-ratio is the most that it draws, and a snapshot ignores it", async ({ open, page }) => {
    await open();
    const widths = await page.evaluate(async () => {
      const tag = add({ effect: "orb", count: 2, paused: true, size: [100, 50] });
      const widths = [];
      for (const pixelRatio of ["auto", 0.5, 3, 8]) {
        await Object.assign(tag, { pixelRatio }).ready;
        await ticks();
        widths.push([canvasOf(tag).width, (await shoot(tag)).width]);
      }
      return widths;
    });
    expect(widths).toEqual([200, 50, 300, 300].map((width) => [width, 200]));
  });
});
