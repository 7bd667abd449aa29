// How a tag behaves in other people's markup. at-rest.spec.js has how it looks there.

import { expect, screenshot, test } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";
import { clip, hasFfmpeg, ranged } from "./media.js";

const STILL = 'effect="haze" amplitude="0"';
const SWAP = 'shader="/swap.glsl"';
const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const colorAt = async (page, x, y) => pixelAt(await screenshot(page), x, y);

test("an explicit fit wins over the child's, and a snapshot is framed as the screen is", async ({ open, page }) => {
  await open(
    `<mote-fx ${STILL}><img src="/chart.png" style="width:100px;height:200px;object-fit:cover;object-position:0 0"></mote-fx>`,
  );
  const result = await page.evaluate(async () => {
    const covered = pixelAt(await shoot(one()), 99, 199);
    one().fit = "contain";
    const image = await shoot(one());
    return [covered[0], pixelAt(image, 50, 60)[3], pixelAt(image, 50, 70)[3]];
  });
  expect(result).toEqual([84, 255, 0]);
});

test("the drawing follows its picture through a hover and an endless animation, then rests", async ({ open, page }) => {
  await open(`<style>img{transition:translate .1s} div:hover img{translate:100px} @keyframes drift{to{margin-top:300px}}</style>
    <div><mote-fx ${SWAP}><img src="/red.png"></mote-fx></div>`);
  await page.evaluate(() => one().ready);
  await page.mouse.move(500, 20);
  await expect.poll(() => colorAt(page, 150, 20)).toEqual(BLUE);
  const gaps = await page.evaluate(async () => {
    one("img").style.animation = "drift 9s linear infinite";
    const gaps = [];
    for (let frame = 0; frame < 30; frame++) {
      await ticks(1);
      await new Promise((resume) => setTimeout(resume));
      gaps.push(Math.abs(one("img").getBoundingClientRect().y - canvasOf(one()).getBoundingClientRect().y));
    }
    one("img").style.animation = "";
    return gaps;
  });
  expect(Math.max(...gaps)).toBeLessThan(2);
  await expect.poll(() => page.evaluate(() => activity())).toEqual({ draws: 0, frames: 0, copies: 0 });
});

test("a scale that comes later is drawn sharp once it has come to rest", async ({ open, page }) => {
  await open(
    `<div style="transform-origin:0 0;transition:.3s"><mote-fx ${STILL} src="/chart.png" style="width:100px;height:60px"></mote-fx></div>`,
  );
  await page.evaluate(async () => {
    await one().ready;
    one("div").style.scale = 3;
    await until(() => canvasOf(one()).width === 300);
  });
  expect(await page.evaluate(() => spy.uploads)).toBeLessThanOrEqual(3);
});

test("a tag that is moved into an iframe and back is the same widget", async ({ open, page }) => {
  await open(
    `<iframe style="border:0;display:block"></iframe><mote-fx ${SWAP} controls paused><img src="/red.png" width="150"></mote-fx>`,
  );
  const move = (isInside) =>
    page.evaluate(async (isInside) => {
      window.tag ??= Object.assign(one(), { currentTime: 3 });
      const { body } = isInside ? one("iframe").contentDocument : document;
      body.style.margin = 0;
      body.append(tag);
      await tag.ready;
      await ticks(5);
      return [tag.currentTime, tag.shadowRoot.querySelector("button").offsetWidth];
    }, isInside);
  await page.evaluate(() => one().ready);
  expect([await move(true), await colorAt(page, 9, 9)]).toEqual([[3, 40], BLUE]);
  await page.evaluate(() => {
    const { contentDocument } = one("iframe");
    tag.replaceChildren(Object.assign(contentDocument.createElement("img"), { src: `${origin}/green.png` }));
  });
  await expect.poll(() => colorAt(page, 9, 9)).toEqual(RED);
  expect([await move(false), await colorAt(page, 9, 159)]).toEqual([[3, 40], RED]);
});

test("the child takes its own clicks, and the button takes its own", async ({ open, page }) => {
  await open(`<div style="position:relative;width:300px;height:200px"><mote-fx ${SWAP} controls>
    <img src="/red.png" onclick="document.title += 'x'" style="position:absolute;inset:0;width:100%;height:100%;opacity:.9"></mote-fx></div>`);
  await page.evaluate(() => one().ready);
  await page.mouse.click(50, 50);
  await page.mouse.click(272, 172);
  expect([await page.title(), await page.evaluate(() => one().paused)]).toEqual(["x", true]);
});

test("the button of a tag far down the page is on that tag", async ({ open, page }) => {
  await open(`<mote-fx ${SWAP} controls style="margin-top:3000px"><img src="/chart.png"></mote-fx>`);
  await page.evaluate(() => one().ready);
  expect(await page.getByRole("button").boundingBox()).toMatchObject({ x: 252, y: 3152 });
});

test("a picture with no address waits for its lazy loader", async ({ open, page, server }) => {
  await open(
    `<mote-fx ${SWAP}><picture><source data-srcset="/red.png"><img src="" width="60" height="40"></picture></mote-fx>`,
  );
  const result = await page.evaluate(async () => {
    const ready = outcome(one().ready);
    await new Promise((resume) => setTimeout(resume, 1300));
    one("source").srcset = one("source").dataset.srcset;
    return [await ready, spy.errors];
  });
  expect([result, server.requests.filter((path) => path === "/").length]).toEqual([["ok", []], 1]);
  expect(await colorAt(page, 9, 9)).toEqual(BLUE);
});

test("nothing is drawn inside visibility: hidden, however it comes about", async ({ open, page }) => {
  await open(
    '<style>:checked~div{visibility:hidden}</style><input type="checkbox"><div><mote-fx effect="bokeh" class="box"></mote-fx></div>',
  );
  const isDrawing = () => page.evaluate(async () => (await activity()).draws > 0);
  await page.evaluate(() => one().ready);
  for (const isHidden of [true, false]) {
    await page.evaluate(
      (isHidden) => Object.assign(one("div").style, { visibility: isHidden ? "hidden" : "" }) && 0,
      isHidden,
    );
    await expect.poll(isDrawing).toBe(!isHidden);
  }
  await page.getByRole("checkbox").check();
  await expect.poll(isDrawing).toBe(false);
});

for (const css of ["", "z-index:-1;pointer-events:none"]) {
  test(`a backdrop follows the pointer through what lies over it ${css}`, async ({ open, page }) => {
    await open(`<mote-fx effect="explode" src="/chart.png" count="900" duration=".3" trigger="hover" class="box" style="position:absolute;${css}"></mote-fx>
      <a href="#there" style="position:relative;display:block;width:600px;height:150px">Go</a>`);
    await page.evaluate(() => one().ready);
    const progress = () => page.evaluate(() => one().params.progress);
    await page.mouse.move(100, 100);
    await expect.poll(progress).toBe(1);
    await page.mouse.move(400, 100);
    await expect.poll(progress).toBe(0);
    await page.mouse.click(100, 100);
    await expect(page).toHaveURL(/#there/);
  });
}

test("the part of a tag that is scrolled out of its box is not hovered", async ({ open, page }) => {
  await open(
    '<div style="height:100px;overflow:auto"><mote-fx effect="explode" src="/chart.png" count="900" duration=".3" trigger="hover" class="box"></mote-fx></div>',
  );
  await page.evaluate(() => one().ready);
  await page.mouse.move(100, 150);
  expect(await page.evaluate(() => ticks(10).then(() => one().params.progress))).toBe(0);
});

test("gradient text explodes, and keeps its name", async ({ open, page }) => {
  await open(`<h1 style="background:linear-gradient(red,blue);background-clip:text;color:transparent;margin:0">
    <mote-fx effect="explode" progress="1" text="Gone" class="box"></mote-fx></h1>`);
  await page.evaluate(() => one().ready);
  expect((await screenshot(page)).data.every((level) => level === 255)).toBe(true);
  await expect(page.getByRole("heading", { name: "Gone" })).toHaveCount(1);
});

test("to and mask take what source takes, and a cloud morphs too", async ({ open, page }) => {
  await open();
  const result = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 9, height: 9 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "#00f" }).fillRect(0, 0, 9, 9);
    const colors = [];
    const tag = add({ effect: "explode", motion: "cloud", src: "/red.png", progress: 1, count: 4096 });
    for (const to of [canvas, await (await fetch("/green.png")).blob(), "/blue.png"])
      colors.push([pixelAt(await shoot(Object.assign(tag, { to })), 9, 9).indexOf(255), tag.to === to]);
    canvas.getContext("2d").clearRect(0, 0, 9, 9);
    const haze = motefx.mount(document.createElement("canvas"), { effect: "haze", src: "/chart.png", mask: canvas });
    const masked = difference(await shoot(haze, { time: 1 }), await shoot(haze, { time: 2 })).max;
    return [colors, masked, await outcome(Object.assign(tag, { to: "/sail.obj" }).ready)];
  });
  expect(result).toEqual([
    [
      [2, true],
      [1, true],
      [2, true],
    ],
    0,
    expect.stringMatching(/^source-format.*model/),
  ]);
});

test.describe("moving children", () => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");

  for (const format of ["gif", "webp"]) {
    test(`an animated ${format} keeps moving, pauses, and has a frame for each time`, async ({
      open,
      page,
      server,
    }) => {
      server.routes.set(`/steps.${format}`, { body: clip(format) });
      await open(
        `<mote-fx ${STILL}><img src="/steps.${format}"></mote-fx><mote-fx ${STILL} src="/red.png" class="box"></mote-fx>`,
      );
      const result = await page.evaluate(async () => {
        await one().ready;
        const [seen, shown] = [new Set(), async () => stepOf(await read(canvasOf(one())))];
        await until(async () => seen.add(await shown()).size > 3);
        one().pause();
        one().currentTime = 1.3;
        await until(async () => (await shown()) === 6);
        await ticks(30);
        const timed = [0, 2.1, 3.5].map(async (time) => stepOf(await shoot(one(), { time })));
        return [await shown(), ...(await Promise.all(timed))];
      });
      expect(result).toEqual([6, 0, 10, 2]);
    });
  }

  test("a video that goes full screen shows itself", async ({ open, page, server }) => {
    server.routes.set("/steps.mp4", ranged(clip("mp4")));
    await open(`<mote-fx ${SWAP}><video src="/steps.mp4" onclick="this.requestFullscreen()"></video></mote-fx>`);
    await page.evaluate(() => one().ready);
    await page.locator("video").click();
    await expect.poll(async () => (await colorAt(page, 500, 400))[1]).toBeCloseTo(160, -1);
  });

  test("a video shows its poster until it plays, and is not downloaded for that", async ({ open, page, server }) => {
    server.routes.set("/steps.mp4", ranged(clip("mp4")));
    await open(
      `<mote-fx ${SWAP}><video src="/steps.mp4" poster="/red.png" preload="none" muted width="60" height="40"></video></mote-fx>`,
    );
    await page.evaluate(() => one().ready);
    expect([await colorAt(page, 9, 9), server.requests.includes("/steps.mp4")]).toEqual([BLUE, false]);
    await page.evaluate(() => one("video").play());
    await expect.poll(async () => (await colorAt(page, 9, 9))[0]).toBeGreaterThan(100);
  });
});
