import { expect, screenshot, test } from "./fixtures.js";
import { difference, hasDetail } from "./in-page/pixels.js";

test("values come from the defaults, then the preset, then the user", async ({ open, page }) => {
  await open('<mote-fx effect="orb" length="3" color-1="tomato" unknown="x" class="box"></mote-fx>');
  const seen = await page.evaluate(() => {
    const tag = one();
    const note = () => [tag.params.length, tag.params.size];
    const seen = { color: tag.params.color1, defaults: note(), defaultSize: motefx.effects.orb.params.size.default };
    tag.preset = "classic";
    seen.preset = note();
    tag.set({ size: 0.2, length: null });
    seen.set = note();
    tag.preset = "atom";
    seen.otherPreset = tag.params.size;
    Object.assign(tag, { effect: "bounce", preset: "classic" });
    seen.otherEffect = [tag.params.size, tag.params.color1];
    tag.setAttribute("size", " 0.5 ");
    seen.attribute = tag.params.size;
    tag.removeAttribute("size");
    seen.removed = tag.params.size;
    return seen;
  });
  expect(seen).toMatchObject({
    color: "tomato",
    defaults: [3, seen.defaultSize],
    preset: [3, 0.12],
    set: [7, 0.2],
    otherPreset: 0.2,
  });
  expect(seen).toMatchObject({ otherEffect: [0.1, "tomato"], attribute: 0.5, removed: 0.1 });
  expect(await page.evaluate(() => spy.errors)).toEqual([]);
});

test("numbers are clamped, and a bad call applies nothing and lists what is valid", async ({ open, page }) => {
  await open('<mote-fx effect="orb" preset="classic" class="box"></mote-fx>');
  const { clamped, after, errors } = await page.evaluate(() => {
    const tag = one();
    tag.set({ length: -1, count: 1e12 });
    const clamped = tag.params;
    for (const bad of [
      { length: Number.NaN },
      { length: Infinity },
      { length: "abc" },
      { length: "" },
      { lenght: 2 },
      { layout: "spiral" },
      { glass: "blurple" },
      { constructor: 1 },
    ]) {
      tag.set({ size: 0.3, ...bad });
    }
    tag.currentTime = Number.NaN;
    return { clamped, after: tag.params, errors: spy.errors };
  });
  expect(clamped).toMatchObject({ length: 0.2, count: 200 });
  expect(after).toEqual(clamped);
  expect(errors).toHaveLength(9);
  expect(errors[2]).toEqual({ code: "invalid-value", message: expect.stringMatching(/"abc".*length.*0.2 to 12/) });
  expect(errors[4]).toEqual({ code: "unknown-parameter", message: expect.stringMatching(/"lenght".*length/) });
  expect(errors[5].message).toContain("meridians");
});

test("a misspelt effect or preset is named, and what was showing stays", async ({ open, page }) => {
  await open('<mote-fx effect="bokeh" preset="city" paused class="box"></mote-fx>');
  await page.evaluate(() => one().ready);
  const before = await screenshot(page.locator("mote-fx"));
  const change = (properties) => page.evaluate((values) => outcome(Object.assign(one(), values).ready), properties);
  expect(await change({ preset: "citty" })).toMatch(/^unknown-preset.*citty.*city, golden/);
  expect(await change({ effect: "boke" })).toMatch(/^unknown-effect.*explode, orb, haze, bokeh, bounce/);
  expect(difference(await screenshot(page.locator("mote-fx")), before).max).toBe(0);
  expect(await change({ effect: "haze", preset: null })).toMatch(/^source-missing/);
  expect(await change({ effect: " Orb " })).toBe("ok");
  expect(await page.evaluate(() => spy.errors.length)).toBe(3);
});

test("any CSS colour works", async ({ open, page }) => {
  await open();
  const colors = await page.evaluate(async () => {
    const tag = add({ effect: "bounce", rate: 0, paused: true });
    tag.style.cssText += "color:#102030;--brand:#405060";
    const colors = [];
    for (const background of [
      "tomato",
      "#0f08",
      "hsl(240 100% 50%)",
      "oklch(1 0 0)",
      "currentColor",
      "var(--brand)",
      "transparent",
    ]) {
      tag.set({ background });
      colors.push(pixelAt(await shoot(tag), 5, 5).join());
    }
    return colors;
  });
  expect(colors).toEqual([
    "255,99,71,255",
    "0,255,0,136",
    "0,0,255,255",
    "255,255,255,255",
    "16,32,48,255",
    "64,80,96,255",
    "0,0,0,0",
  ]);
});

test("it plays, pauses, seeks and reports as a media element does", async ({ open, page }) => {
  await open();
  const result = await page.evaluate(async () => {
    const run = fakeFrames();
    const tag = add({ effect: "bounce", preset: "classic", speed: 2 });
    const events = [];
    for (const type of ["ready", "play", "pause"]) tag.addEventListener(type, () => events.push(type));
    await until(async () => (await run(1, 0)) ?? events.length);
    await run(10, 20);
    const played = tag.currentTime;
    tag.pause();
    tag.pause();
    await run(10, 20);
    await run(10, 20);
    const paused = [tag.paused, tag.currentTime];
    tag.currentTime = 7;
    const sought = tag.currentTime;
    await tag.play();
    await run(1, 20);
    return { played, paused, sought, events };
  });
  expect(result.played).toBeCloseTo(0.4);
  expect(result.paused[0]).toBe(true);
  expect(result.paused[1]).toBeCloseTo(0.4, 1);
  expect(result).toMatchObject({ sought: 7, events: ["ready", "pause", "play"] });
});

test("ready is replaced at once, and the old one follows the new", async ({ open, page }) => {
  await open();
  const result = await page.evaluate(async () => {
    const tag = add({ effect: "haze", src: "/red.png" });
    const first = tag.ready;
    tag.src = "/missing.png";
    const isNew = tag.ready !== first;
    const followed = await outcome(first);
    const outOfSight = add({ effect: "orb" });
    outOfSight.style.marginTop = "5000px";
    return { isNew, followed, outOfSight: await outcome(outOfSight.ready), draws: spy.draws.length };
  });
  expect(result).toEqual({
    isNew: true,
    followed: expect.stringMatching(/^source-fetch.*404/),
    outOfSight: "ok",
    draws: 0,
  });
});

test("source wins over src, and src over the child", async ({ open, page }) => {
  await open('<mote-fx effect="haze" amplitude="0"><img src="/red.png" alt=""></mote-fx>');
  const colors = await page.evaluate(async () => {
    const tag = one();
    const blue = await (await fetch("/blue.png")).blob();
    const image = Object.assign(new Image(), { src: "/blue.png" });
    const bitmap = await createImageBitmap(blue);
    const canvas = Object.assign(document.createElement("canvas"), { width: 60, height: 40 });
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    const colors = [];
    const steps = [
      {},
      { src: "/green.png" },
      ...[blue, image, bitmap, canvas, null].map((source) => ({ source })),
      { src: null },
    ];
    for (const step of steps) {
      await Object.assign(tag, step).ready;
      colors.push("rgb"[pixelAt(await shoot(tag), 9, 9).indexOf(255)]);
    }
    tag.firstChild.src = "/blue.png";
    await tag.ready;
    return colors.join("") + "rgb"[pixelAt(await shoot(tag), 9, 9).indexOf(255)];
  });
  expect(colors).toBe("rgbbbbgrb");
});

test("a snapshot of the present is the visible frame, and a timed one disturbs nothing", async ({ open, page }) => {
  await open();
  for (const effect of ["bounce", "bokeh", "orb"]) {
    const { data, ...size } = await page.evaluate(async (effect) => {
      one()?.remove();
      document.body.style.background = "#fff";
      const tag = add({ effect });
      tag.currentTime = 1.5;
      await tag.ready;
      // From here on a replay would differ from what is showing.
      tag.set({ size: 0.1 });
      await ticks(5);
      tag.pause();
      await tag.snapshot({ time: 3, width: 90, height: 200 });
      await ticks();
      const { width, height, data } = await shoot(tag, {}, "#fff");
      return { width, height, data: [...data] };
    }, effect);
    expect(difference(await screenshot(page.locator("mote-fx")), { ...size, data }).max).toBeLessThanOrEqual(2);
  }
});

test("limits are refused by name, and a long seek leaves the page running", async ({ open, page }) => {
  await open();
  const result = await page.evaluate(async () => {
    const tag = add({ effect: "bounce", preset: "classic", paused: true });
    await tag.ready;
    const refusals = [await outcome(tag.snapshot({ width: 20000 })), await outcome(tag.snapshot({ time: 1e6 }))];
    tag.currentTime = 1e6;
    await ticks(1);
    const [kept, { width, height }] = [tag.currentTime, await shoot(tag, { height: 100 })];
    tag.set({ count: 100_000, rate: 10_000, size: 0.002 });
    let turns = 0;
    const timer = setInterval(() => turns++);
    await tag.snapshot({ time: 30 });
    clearInterval(timer);
    return { refusals, error: spy.errors[0], kept, turns, size: [width, height] };
  });
  expect(result.refusals).toEqual([expect.stringMatching(/^limit.*8192/), expect.stringMatching(/^limit.*24 hours/)]);
  expect(result).toMatchObject({ error: { code: "limit" }, kept: 0, size: [150, 100] });
  expect(result.turns).toBeGreaterThan(8);
});

test("properties set before the script arrives are kept", async ({ open, page }) => {
  await open('<mote-fx class="box"></mote-fx>', { library: false });
  const state = await page.evaluate(async () => {
    const tag = Object.assign(one(), { effect: "orb", paused: true, currentTime: 3, seed: 4 });
    await loadLibrary();
    await tag.ready;
    return [tag.getAttribute("effect"), tag.paused, tag.currentTime, tag.seed];
  });
  expect(state).toEqual(["orb", true, 3, 4]);
});

test.describe("mount", () => {
  test.use({ deviceScaleFactor: 2 });

  test("draws on an unsized canvas without growing it, and frees it for another mount", async ({ open, page }) => {
    await open('<canvas width="300" height="200"></canvas>');
    const mount = () =>
      page.evaluate(async () => {
        window.player = motefx.mount(one("canvas"), {
          effect: "orb",
          preset: "classic",
          params: { length: 3 },
          paused: true,
          controls: true,
        });
        await player.ready;
        await ticks(5);
        const { width, clientWidth, clientHeight } = one("canvas");
        return [width, clientWidth, clientHeight, player.params.length];
      });
    expect(await mount()).toEqual([600, 300, 200, 3]);
    const first = await screenshot(page.locator("canvas"));
    expect(hasDetail(first)).toBe(true);
    const freed = await page.evaluate(async () => {
      player.destroy();
      player.destroy();
      await ticks();
      return [spy.contexts[0].isContextLost(), one("canvas").clientWidth, await outcome(player.snapshot())];
    });
    expect(freed).toEqual([true, 300, expect.stringMatching(/^destroyed/)]);
    expect(await mount()).toEqual([600, 300, 200, 3]);
    expect(await mount()).toEqual([600, 300, 200, 3]);
    expect(difference(await screenshot(page.locator("canvas")), first).max).toBe(0);
    await page.getByRole("button", { name: "Play animation" }).click();
    expect(await page.evaluate(() => player.paused)).toBe(false);
  });
});
