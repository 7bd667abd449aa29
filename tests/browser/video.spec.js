// A video is at the player's time, on the screen and in a file, or there is an error.

import { writeFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { expect, screenshot, test } from "./fixtures.js";
import { difference, pixelAt, stepOf } from "./in-page/pixels.js";
import { clip, decodeFrame, hasFfmpeg, probe, ranged } from "./media.js";
import { stretchTimeouts } from "./timeouts.js";

test.skip(!hasFfmpeg, "ffmpeg is not installed.");

/** How long the library waits for a frame. */
const IDLE_MS = 500;

const tagWith = (attributes, child = "") =>
  `<mote-fx effect="haze" amplitude="0" paused ${attributes} style="width:64px;height:48px">${child}</mote-fx>`;

async function recordToFile(page, options) {
  const file = test.info().outputPath(`out.${options.format}`);
  const bytes = await page.evaluate(async (options) => {
    const { record } = await import("/dist/export.js");
    return new Uint8Array(await (await record(one(), options)).arrayBuffer()).toBase64();
  }, options);
  writeFileSync(file, Buffer.from(bytes, "base64"));
  return file;
}

/** Safari's reported fault: the event comes at once, and the frame a little later. */
function fireSeekedEarly() {
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, "currentTime");
  Object.defineProperty(HTMLMediaElement.prototype, "currentTime", {
    get,
    set(time) {
      this.addEventListener("seeked", (event) => event.isTrusted && event.stopImmediatePropagation(), true);
      setTimeout(() => this.dispatchEvent(new Event("seeked")));
      setTimeout(() => set.call(this, time), 60);
    },
  });
}

/** What Chromium does for a moment on a busy machine: a video claims a first frame that cannot be drawn yet. */
function fireLoadedEarly() {
  for (const [{ prototype }, name, least] of [
    [HTMLMediaElement, "readyState", HTMLMediaElement.HAVE_CURRENT_DATA],
    [HTMLVideoElement, "videoWidth", 64],
    [HTMLVideoElement, "videoHeight", 48],
  ]) {
    const { get } = Object.getOwnPropertyDescriptor(prototype, name);
    Object.defineProperty(prototype, name, {
      get() {
        return Math.max(get.call(this), least);
      },
    });
  }
}

test("a video's first frame is waited for, though the browser claims to have it", async ({ open, page, server }) => {
  const route = ranged(clip("mp4"));
  server.routes.set("/steps.mp4", (request) => ({ ...route(request), wait: delay(200) }));
  await page.addInitScript(fireLoadedEarly);
  await page.addInitScript(stretchTimeouts, IDLE_MS);
  await open(tagWith('src="/red.png"'));
  const steps = await page.evaluate(async () => {
    await one().ready;
    const own = await shoot(Object.assign(one(), { src: "/steps.mp4?own" }));
    const source = Object.assign(document.createElement("video"), { preload: "auto", src: "/steps.mp4?page" });
    const pages = await shoot(Object.assign(one(), { source }));
    return [own, pages].map(stepOf);
  });
  expect(steps).toEqual([0, 0]);
});

for (const [
  name,
  { format = "mp4", kind = format, route = ranged, html = tagWith('src="/steps"'), before },
] of Object.entries({
  "by address": {},
  "that names no colour space": { kind: "untagged" },
  "as WebM": { format: "webm" },
  "with no Range requests": { route: (body) => ({ body }) },
  "as the child": { html: tagWith("", '<video src="/steps" muted></video>') },
  "as the child, with no Range requests": {
    route: (body) => ({ body }),
    html: tagWith("", '<video src="/steps"></video>'),
  },
  "where seeked comes early": { before: fireSeekedEarly },
  "with no decoder and no Range requests": { route: (body) => ({ body }), before: () => delete window.VideoDecoder },
  "with no decoder, where seeked comes early": { before: `delete window.VideoDecoder; (${fireSeekedEarly})()` },
})) {
  test(`a video ${name} is at the same frame on screen, in a snapshot and in a recording`, async ({
    open,
    page,
    server,
  }) => {
    server.routes.set(`/steps.${format}`, route(clip(kind)));
    if (before) await page.addInitScript(before);
    await page.addInitScript(stretchTimeouts, IDLE_MS);
    await open(html.replace("/steps", `/steps.${format}`));
    const timed = await page.evaluate(async () => {
      await one().ready;
      one().currentTime = 2;
      const image = await shoot(one(), { time: 2 });
      return {
        color: pixelAt(image, 9, 9),
        steps: [image, await shoot(one()), await shoot(one(), { time: 3.5 })].map(stepOf),
      };
    });
    expect(timed.steps).toEqual([10, 10, 2]);
    const onScreen = async () => difference({ data: pixelAt(await screenshot(page), 9, 9) }, { data: timed.color }).max;
    await expect.poll(onScreen, { timeout: 5000 }).toBeLessThanOrEqual(2);
    const file = await recordToFile(page, { format: "mp4", start: 2.6, fps: 5, duration: 0.8 });
    expect([0, 1, 2, 3].map((frame) => stepOf(decodeFrame(file, frame)))).toEqual([13, 14, 0, 1]);
  });
}

test("a turned video keeps its shape in a timed snapshot, and a time given early is kept", async ({
  open,
  page,
  server,
}) => {
  const bytes = clip("mp4");
  // The track's matrix, set to a quarter turn.
  const matrix = bytes.indexOf("tkhd") + 44;
  for (const [index, value] of [0, 1, 0, -1, 0].entries()) bytes.writeInt32BE(value << 16, matrix + index * 4);
  server.routes.set("/turned.mp4", ranged(bytes));
  await open();
  const result = await page.evaluate(async () => {
    const tag = add({ effect: "haze", amplitude: 0, fit: "contain", paused: true, size: [64, 64] });
    Object.assign(tag, { currentTime: 1, src: "/turned.mp4" });
    const [now, timed] = [await shoot(tag), await shoot(tag, { time: 1 })];
    return [pixelAt(now, 4, 32)[3], stepOf(now), difference(now, timed).max <= 2];
  });
  expect(result).toEqual([0, 5, true]);
});

test("a live canvas or a stream is refused before a frame is made, and a still canvas is recorded", async ({
  open,
  page,
}) => {
  await open(tagWith(""));
  const results = await page.evaluate(async () => {
    const { record } = await import("/dist/export.js");
    const canvas = document.createElement("canvas");
    let frames = 0;
    const paint = () =>
      Object.assign(canvas.getContext("2d"), { fillStyle: `hsl(${performance.now() / 9} 90% 50%)` }).fillRect(
        0,
        0,
        300,
        150,
      );
    const timer = setInterval(paint, 300);
    paint();
    const video = Object.assign(document.createElement("video"), { muted: true, srcObject: canvas.captureStream() });
    await video.play();
    const attempt = (source) =>
      outcome(record(Object.assign(one(), { source }), { duration: 0.1, onProgress: () => frames++ }));
    const results = [await attempt(canvas), await attempt(video), frames];
    clearInterval(timer);
    return [...results, await attempt(canvas)];
  });
  expect(results).toEqual([
    expect.stringMatching(/^source-format.*canvas is live/),
    expect.stringMatching(/stream is live/),
    0,
    "ok",
  ]);
});

test("a snapshot keeps the tag's shape through a lost context, and a recording its speed and period", async ({
  open,
  page,
}) => {
  await open('<mote-fx effect="bokeh" paused style="width:100px;height:200px"></mote-fx>');
  const result = await page.evaluate(async () => {
    const { record } = await import("/dist/export.js");
    await one().ready;
    await loseContext();
    const taken = shoot(one());
    await restoreContext();
    const { width, height } = await taken;
    const bytesOf = async (onProgress) =>
      (await (await record(one(), { format: "gif", duration: 0.2, onProgress })).bytes()).join();
    const isSame = (await bytesOf()) === (await bytesOf(() => Object.assign(one(), { speed: 9 })));
    let frames = 0;
    await record(add({ effect: "gradient", period: 0.5, size: [20, 20] }), { fps: 10, onProgress: () => frames++ });
    return [width, height, isSame, frames];
  });
  expect(result).toEqual([100, 200, true, 5]);
});

test("a 1080p60 MP4 is probed as it is encoded, at a valid level, in tagged limited-range BT.709", async ({
  open,
  page,
}) => {
  await open('<mote-fx effect="haze" amplitude="0" src="/red.png" class="box"></mote-fx>');
  await page.evaluate(() => {
    window.configs = [];
    for (const [owner, name] of [
      [VideoEncoder, "isConfigSupported"],
      [VideoEncoder.prototype, "configure"],
    ]) {
      const original = owner[name];
      owner[name] = function (config) {
        configs.push(["codec", "width", "bitrate", "framerate"].map((key) => config[key]).join());
        return original.call(this, config);
      };
    }
  });
  const tags = { color_range: "tv", color_space: "bt709", color_transfer: "bt709", color_primaries: "bt709" };
  const file = await recordToFile(page, { format: "mp4", width: 1920, height: 1080, fps: 60, duration: 0.05 });
  expect(await page.evaluate(() => [...new Set(configs)])).toEqual(["avc1.64002a,1920,40000000,60"]);
  expect(probe(file)).toMatchObject({ level: 42, pix_fmt: "yuv420p", ...tags });
  expect(difference({ data: pixelAt(decodeFrame(file, 1), 9, 9) }, { data: [255, 0, 0, 255] }).max).toBeLessThan(4);
  expect(probe(await recordToFile(page, { format: "webm", duration: 0.1 }))).toMatchObject(tags);
});
