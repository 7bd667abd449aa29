import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, isf, main, test } from "./fixtures.js";
import { crop, difference, pixelAt } from "./in-page/pixels.js";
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

test("a bad argument is refused with a code before any frame, null is no option, and a failing encoder has a code", async ({
  open,
  page,
}) => {
  await start(
    { open, page },
    '<mote-fx effect="gradient" period="0.1" paused style="width:32px;height:32px"></mote-fx>',
  );
  const { refusals, accepted, broken } = await page.evaluate(async () => {
    let frames = 0;
    const bad = {
      signal: new AbortController(),
      onProgress: "log",
      alpha: "perhaps",
      sound: {},
    };
    const calls = [
      ...[null, undefined, "#id", 3, document.body].map((player) => () => record(player)),
      () => record(one(), "gif"),
      ...Object.entries({ ...bad, background: "inherit", width: Number.NaN }).map(
        ([name, value]) =>
          () =>
            record(one(), { format: "gif", onProgress: () => frames++, [name]: value }),
      ),
      ...[["wide"], [64, Number.NaN], [64, 64, {}]].map((all) => () => availableFormats(...all)),
    ];
    const refusals = [];
    for (const call of calls) refusals.push((await outcome(call())).split(":")[0]);
    const names = [...Object.keys(bad), "format", "width", "height", "fps", "duration", "start", "background"];
    const nulls = Object.fromEntries(names.map((name) => [name, null]));
    const good = [record(one(), null), record(one(), nulls), availableFormats(null, null, null)];
    const accepted = [...(await Promise.all(good.map(outcome))), frames, await availableFormats(9000, 9000)];
    VideoEncoder.prototype.encode = () => {
      throw new DOMException("Out of sessions.", "OperationError");
    };
    const broken = [await outcome(record(one()))];
    // One that never answers can still be cancelled.
    const controller = new AbortController();
    VideoEncoder.prototype.encode = () => {};
    VideoEncoder.prototype.flush = () => new Promise(() => controller.abort());
    broken.push(await record(one(), { signal: controller.signal }).catch(({ name }) => name));
    return { refusals, accepted, broken };
  });
  expect(refusals).toEqual(Array(15).fill("invalid-value"));
  expect(accepted).toEqual(["ok", "ok", "ok", 0, []]);
  expect(broken).toEqual([expect.stringMatching(/^no-encoder.*Out of sessions/), "AbortError"]);
});

test("a background that can be seen through gives a transparent GIF or WebM", async ({ open, page, server }) => {
  // Clear, half and whole from left to right, and the other way round in the second frame.
  const alpha = "floor(abs(isf_FragNormCoord.x - step(.5, TIME)) * 3.) / 2.";
  server.routes.set("/veil.fs", { body: isf({}, main(`vec4(1, .5, 0, ${alpha})`)) });
  await start({ open, page }, '<mote-fx shader="/veil.fs" paused class="box" style="--page:blue"></mote-fx>');
  const clip = { width: 96, height: 32, fps: 1, duration: 2 };
  const thirds = (frame) =>
    [0, 32, 64].map((x) => {
      const { data } = crop(frame, x, 0, [32, 32]);
      return data.reduce((sum, level, at) => sum + (at % 4 === 3) * level, 0) / (32 * 32 * 255);
    });
  const near = (...shares) => shares.map((share) => expect.closeTo(share, 1));
  for (const options of [{ background: "transparent" }, { alpha: true }]) {
    const file = await recordToFile(page, { format: "gif", ...clip, ...options });
    expect([0, 1].map((frame) => thirds(decodeFrame(file, frame)))).toEqual([near(0, 0.5, 1), near(1, 0.5, 0)]);
    expect(pixelAt(decodeFrame(file, 0), 80, 9)).toEqual([255, 128, 0, 255].map((level) => expect.closeTo(level, -1)));
  }
  const webm = await recordToFile(page, { format: "webm", ...clip, background: "#0008" });
  expect(thirds(decodeFrame(webm, 0, ["-c:v", "libvpx-vp9"]))).toEqual(near(0.53, 0.77, 1));
  const solid = await recordToFile(page, { format: "gif", ...clip, background: "var(--page)" });
  expect(pixelAt(decodeFrame(solid, 0), 9, 9)).toEqual([0, 0, 255, 255]);
});

test("a long video is never in one buffer, and an MP4 still has its index first", async ({ open, page }) => {
  await start({ open, page }, '<mote-fx effect="gradient" paused class="box"></mote-fx>');
  await page.evaluate(() => {
    // Each frame is padded to a megabyte with H.264's filler.
    window.VideoEncoder = class extends VideoEncoder {
      constructor({ output, error }) {
        const padded = (chunk, metadata) => {
          const data = new Uint8Array(2 ** 20).fill(255);
          chunk.copyTo(data);
          new DataView(data.buffer).setUint32(chunk.byteLength, data.length - chunk.byteLength - 4);
          data[chunk.byteLength + 4] = 12;
          const { type, timestamp, duration } = chunk;
          output(new EncodedVideoChunk({ type, timestamp, duration, data }), metadata);
        };
        super({ output: padded, error });
      }
    };
    window.largest = 0;
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super(parts, options);
        for (const { byteLength = 0 } of parts) largest = Math.max(largest, byteLength);
      }
    };
  });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.evaluate(async () => {
      const href = URL.createObjectURL(await record(one(), { width: 32, height: 32, fps: 10, duration: 4 }));
      Object.assign(document.createElement("a"), { href, download: "long.mp4" }).click();
    }),
  ]);
  const bytes = readFileSync(await download.path());
  expect(probe(await download.path())).toMatchObject({ frames: 40, seconds: 4 });
  expect(bytes.indexOf("moov")).toBeLessThan(bytes.indexOf("mdat"));
  expect(await page.evaluate(() => largest)).toBeLessThan(bytes.length / 2);
});
