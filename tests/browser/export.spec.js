import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, test } from "./fixtures.js";
import { difference, pixelAt } from "./in-page/pixels.js";
import { decodeFrame, hasFfmpeg, probe } from "./media.js";

test.skip(!hasFfmpeg, "ffmpeg is not installed.");

async function start({ open, page }, html) {
  await open(html);
  await page.evaluate(async () => {
    Object.assign(window, await import("/dist/export.js"));
    window.base64 = async (blob) => new Uint8Array(await blob.arrayBuffer()).toBase64();
  });
}

async function recordToFile(page, options) {
  const file = test.info().outputPath(`out.${options.format}`);
  writeFileSync(
    file,
    Buffer.from(await page.evaluate(async (options) => base64(await record(one(), options)), options), "base64"),
  );
  return file;
}

const snapshot = async (page, options) =>
  PNG.sync.read(
    Buffer.from(await page.evaluate(async (options) => base64(await one().snapshot(options)), options), "base64"),
  );

test("an odd size on a slow CPU gives even sides and exactly its frames, each the snapshot of its time", async ({
  open,
  page,
}) => {
  await start({ open, page }, '<mote-fx effect="bounce" background="#123" paused class="box"></mote-fx>');
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 3 });
  const file = await recordToFile(page, { format: "mp4", width: 1081, height: 721, fps: 30, duration: 2 });
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  expect(probe(file)).toMatchObject({ codec: "h264", width: 1080, height: 720, frames: 60, seconds: 2 });
  const errors = [];
  for (const frame of [44, 45, 46])
    errors.push(
      difference(decodeFrame(file, 45), await snapshot(page, { width: 1080, height: 720, time: frame / 30 })).mean,
    );
  expect(errors[1]).toBeLessThan(3);
  expect(errors[1]).toBeLessThan(Math.min(errors[0], errors[2]) - 0.5);
});

test("1080p and 4K encode, a period sets the length, and larger is refused", async ({ open, page }) => {
  await start({ open, page }, '<mote-fx effect="bokeh" preset="classic" period="0.5" paused class="box"></mote-fx>');
  expect(probe(await recordToFile(page, { format: "mp4", width: 3840, height: 2160, fps: 4 }))).toMatchObject({
    width: 3840,
    height: 2160,
    frames: 2,
  });
  expect(probe(await recordToFile(page, { format: "webm", width: 1920, height: 1080, fps: 8 }))).toMatchObject({
    codec: "vp9",
    height: 1080,
    frames: 4,
  });
  expect(await page.evaluate(() => outcome(record(one(), { width: 5000, height: 2000 })))).toMatch(/^limit.*3840x2160/);
});

test("a GIF's delays sum to its length, and its gradients are dithered", async ({ open, page }) => {
  await start(
    { open, page },
    '<mote-fx effect="bokeh" count="1" brightness="0.1" top="#202040" bottom="#402030" paused class="box"></mote-fx>',
  );
  const file = await recordToFile(page, { format: "gif", width: 120, height: 240, fps: 30, duration: 3 });
  const delays = probe(file).delays.map((seconds) => Math.round(seconds * 100));
  expect([delays.length, Math.min(...delays) >= 2, delays.reduce((sum, each) => sum + each)]).toEqual([90, true, 300]);
  // In a banded gradient, rows stay at one level and then jump. Dithered, each row's mean follows the truth.
  const [frame, truth] = [decodeFrame(file, 0), await snapshot(page, { width: 120, height: 240, time: 0 })];
  const meanRed = (image, y) =>
    Array.from({ length: 480 }, (_, at) => pixelAt(image, at % 120, y + Math.floor(at / 120))[0]).reduce(
      (sum, each) => sum + each,
    ) / 480;
  for (let y = 40; y < 200; y += 4) expect(Math.abs(meanRed(frame, y) - meanRed(truth, y))).toBeLessThan(1);
});

test("a PNG keeps its alpha", async ({ open, page }) => {
  await start({ open, page }, '<mote-fx effect="orb" paused class="box"></mote-fx>');
  const image = decodeFrame(await recordToFile(page, { format: "png", width: 301, start: 2 }), 0);
  expect([image.width, pixelAt(image, 0, 0)[3]]).toEqual([301, 0]);
  expect(difference(image, await snapshot(page, { width: 301, time: 2 })).max).toBe(0);
});

test("a video source advances frame by frame", async ({ open, page }) => {
  await start({ open, page }, '<mote-fx effect="bounce" preset="classic" size="0.5" paused class="box"></mote-fx>');
  const size = { width: 300, height: 200 };
  const wanted = await snapshot(page, { ...size, time: 0.4 });
  await page.evaluate(async (size) => {
    const source = await record(one(), { ...size, format: "webm", fps: 10, duration: 1 });
    await Object.assign(one(), { effect: "haze", source }).ready;
    one().set({ amplitude: 0 });
  }, size);
  const file = await recordToFile(page, { ...size, format: "mp4", fps: 10, duration: 1 });
  expect(difference(decodeFrame(file, 4), wanted).mean).toBeLessThan(2);
  expect(difference(decodeFrame(file, 3), wanted).mean).toBeGreaterThan(5);
  expect(difference(await snapshot(page, { ...size, time: 1.4 }), wanted).mean).toBeLessThan(2);
});

test("it reports progress, lets the page run, can be cancelled, and says what it can make instead", async ({
  open,
  page,
}) => {
  await start({ open, page }, '<mote-fx effect="orb" paused class="box"></mote-fx>');
  const result = await page.evaluate(async () => {
    await one().ready;
    const [objects, controller, seen] = [spy.objects, new AbortController(), []];
    let turns = 0;
    const timer = setInterval(() => turns++);
    const onProgress = (done, secondsLeft) => seen.push([done, secondsLeft > 0]) === 6 && controller.abort();
    const ended = await record(one(), { duration: 2, fps: 50, onProgress, signal: controller.signal }).catch(
      (error) => error.name,
    );
    clearInterval(timer);
    delete window.VideoEncoder;
    return {
      ended,
      last: seen.at(-1),
      isLive: turns >= 3,
      leaked: spy.objects - objects,
      without: await outcome(record(one())),
    };
  });
  expect(result).toEqual({
    ended: "AbortError",
    last: [0.06, true],
    isLive: true,
    leaked: 0,
    without: expect.stringMatching(/^no-encoder.*gif, png/),
  });
});
