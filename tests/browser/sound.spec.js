import { readFileSync, writeFileSync } from "node:fs";
import { serve } from "../../scripts/lib/serve.js";
import { expect, isf, main, test } from "./fixtures.js";
import { brightness } from "./in-page/pixels.js";
import { beep, decodeFrame, hasFfmpeg, loudSpans, ranged } from "./media.js";

test.skip(!hasFfmpeg, "ffmpeg is not installed.");

const ORB = '<mote-fx effect="orb" preset="speaking" audio="#voice" style="width:100px;height:100px"></mote-fx>';

/** A click lets sound play. Rerouting an element is what would silence it, so that is counted. */
async function start({ open, page, server }, html) {
  server.routes.set("/beep.wav", ranged(beep("wav")));
  await open(html);
  await page.mouse.click(900, 700);
  await page.evaluate(() => {
    window.reroutes = 0;
    AudioContext.prototype.createMediaElementSource = () => reroutes++;
    window.tone = (frequency) => {
      const context = new AudioContext();
      const [source, gain] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain: 0.4 })];
      source.connect(gain);
      source.start();
      return gain;
    };
  });
}

async function recorded(page, options) {
  const file = test.info().outputPath(`${JSON.stringify(options).replace(/\W/g, "")}.${options.format}`);
  const bytes = await page.evaluate(async (options) => {
    const { record } = await import("/dist/export.js");
    return new Uint8Array(await (await record(one(), { fps: 10, width: 64, ...options })).arrayBuffer()).toBase64();
  }, options);
  writeFileSync(file, Buffer.from(bytes, "base64"));
  return file;
}

const near = (...times) => times.map((timeS) => expect.closeTo(timeS, 1.3));

test("an element's sound drives energy, which rises, falls gently and rests, and the element is left alone", async ({
  open,
  page,
  server,
}) => {
  await start({ open, page, server }, `${ORB}<audio id="voice" src="/beep.wav"></audio>`);
  const { quiet, loud, falling, reroutes } = await page.evaluate(async () => {
    const [tag, voice] = [one(), one("audio")];
    await tag.ready;
    Object.assign(voice, { currentTime: 0.8, loop: true }).play();
    const quiet = tag.params.energy;
    await until(() => tag.params.energy > 0.9);
    const loud = voice.currentTime;
    voice.pause();
    await until(() => tag.params.energy < 0.9);
    const falling = tag.params.energy;
    await until(() => tag.params.energy === 0);
    return { quiet, loud, falling, reroutes };
  });
  expect([quiet, loud > 1 && loud < 2.2, falling > 0.1, reroutes]).toEqual([0, true, true, 0]);
});

test("the orb's outline is round in silence, and swells and ripples with the voice", async ({ open, page, server }) => {
  await start({ open, page, server }, `${ORB}<audio id="voice" src="/beep.wav" preload="none"></audio>`);
  const [quiet, loud] = await page.evaluate(async () => {
    one().set({ brightness: 0.1, glow: 0, size: 0.005 });
    const outline = async (time) => {
      const image = await shoot(one(), { time, width: 200 });
      const radii = Array.from({ length: 36 }, (_, turn) => {
        const alphaAt = (radius) =>
          pixelAt(image, 100 + radius * Math.cos(turn / 5.73), 100 + radius * Math.sin(turn / 5.73))[3];
        return Array.from({ length: 99 }, (_, radius) => radius).findLast((radius) => alphaAt(radius) > 120);
      });
      return [Math.min(...radii), Math.max(...radii)];
    };
    return [await outline(0.5), await outline(1.5)];
  });
  expect(quiet[1] - quiet[0]).toBeLessThanOrEqual(2);
  expect(loud[0]).toBeGreaterThan(quiet[1]);
  expect(loud[1] - loud[0]).toBeGreaterThan(7);
});

test("sound from another origin without CORS gets an error, and keeps playing", async ({ open, page, server }) => {
  const other = await serve({}, new Map([["/far.wav", ranged(beep("wav"))]]));
  await start({ open, page, server }, `${ORB}<audio id="voice" loop></audio>`);
  const result = await page.evaluate(async (src) => {
    const voice = Object.assign(one("audio"), { src });
    voice.play();
    await until(() => spy.errors.length && voice.currentTime > 0.2);
    return [spy.errors, voice.paused, voice.muted, reroutes, await outcome(one().ready)];
  }, `${other.origin}/far.wav`);
  other.close();
  expect(result).toEqual([
    [{ code: "source-cors", message: expect.stringMatching(/far.wav.*its sound/) }],
    false,
    false,
    0,
    "ok",
  ]);
});

test("a node or a stream drives energy and a shader's inputs of sound, but cannot be recorded", async ({
  open,
  page,
  server,
}) => {
  const inputs = [
    { NAME: "wave", TYPE: "audio" },
    { NAME: "bands", TYPE: "audioFFT", MAX: 64 },
    { NAME: "energy", TYPE: "float", DEFAULT: 0, MAX: 1 },
  ];
  server.routes.set("/ear.fs", {
    body: isf({ INPUTS: inputs }, main("vec4(IMG_THIS_PIXEL(wave).r, IMG_THIS_PIXEL(bands).r, energy, 1)")),
  });
  await start({ open, page, server }, '<mote-fx shader="/ear.fs" style="width:256px;height:8px"></mote-fx>');
  const result = await page.evaluate(async () => {
    const tag = one();
    const silent = await colorOf(tag);
    const heard = async (audio) => {
      tag.audio = audio;
      await until(() => tag.params.energy > 0.95);
      const image = await shoot(tag);
      const waves = Array.from({ length: 256 }, (_, x) => pixelAt(image, x, 4)[0]);
      const band = centreOf(image, (_red, green) => green > 200).x;
      return [
        Math.round(band * 12),
        Math.max(...waves) > 150 && Math.min(...waves) < 105,
        pixelAt(image, 9, 4)[2] > 240,
      ];
    };
    const node = await heard(tone(3100));
    const refusal = await outcome((await import("/dist/export.js")).record(tag, { format: "gif" }));
    tag.audio = null;
    await until(() => tag.params.energy === 0);
    const after = [await colorOf(tag), (await activity()).frames];
    const source = tone(1000);
    const stream = await heard(source.connect(source.context.createMediaStreamDestination()).stream);
    tag.audio = {};
    return { silent, node, stream, after, refusal, error: (await once(tag, "error")).detail.code };
  });
  // The spectrum ends at 12 kHz.
  expect(result).toEqual({
    silent: [128, 0, 0, 255],
    node: [3, true, true],
    stream: [1, true, true],
    after: [[128, 0, 0, 255], 0],
    refusal: expect.stringMatching(/^source-format: The audio is live/),
    error: "invalid-value",
  });
});

test("a recording keeps a video's sound in step with its frames, through a loop and at another speed", async ({
  open,
  page,
  server,
}) => {
  server.routes.set("/beep.mp4", ranged(beep("mp4")));
  await start(
    { open, page, server },
    '<mote-fx effect="haze" amplitude="0" src="/beep.mp4" paused class="box"></mote-fx>',
  );
  for (const format of ["mp4", "webm"]) {
    const file = await recorded(page, { format, start: 0.5, duration: 4 });
    expect(loudSpans(file).slice(0, 3)).toEqual(near(0.5, 1.5, 3.5));
    expect([4, 5, 14, 15].map((frame) => brightness(decodeFrame(file, frame)) > 128)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  }
  expect(loudSpans(await recorded(page, { format: "webm", duration: 1, sound: false }))).toBeUndefined();
  await page.evaluate(() => Object.assign(one(), { speed: 2 }));
  expect(loudSpans(await recorded(page, { format: "webm", duration: 1.5 }))).toEqual(near(0.5, 1));

  // This step comes in at 1 s, and is gone at 4 s.
  await page.evaluate(() =>
    Object.assign(one(), { speed: 1, interval: 1, sources: ["/red.png", "/beep.mp4", "/blue.png"] }),
  );
  expect(loudSpans(await recorded(page, { format: "webm", duration: 5.5 }))).toEqual(near(2, 3));
});

test("a recording keeps the sound of an audio file, and its frames answer to it", async ({ open, page, server }) => {
  await start({ open, page, server }, `${ORB}<audio id="voice" src="/beep.wav"></audio>`);
  const file = await recorded(page, { format: "mp4", duration: 3.5 });
  expect(loudSpans(file)).toEqual(near(1, 2));
  const [before, during, after] = [9, 12, 34].map((frame) => brightness(decodeFrame(file, frame)));
  expect(during).toBeGreaterThan(1.5 * Math.max(before, after));
});

test("what the documented policy blocks of a recording is a csp error that names the directive", async ({
  open,
  page,
  server,
}) => {
  const routes = new Map(["mp4", "wav"].map((ending) => [`/beep.${ending}`, ranged(beep(ending))]));
  const other = await serve({}, routes, { "access-control-allow-origin": "*" });
  await start({ open, page, server }, ORB.replace(' audio="#voice"', " paused"));
  const clear = await recorded(page, { format: "webm", duration: 0.3, alpha: true });
  server.routes.set("/clear.webm", ranged(readFileSync(clear)));
  const policy = `default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; media-src 'self' ${other.origin}`;
  await open("", { headers: { "content-security-policy": policy } });
  const results = await page.evaluate(async (far) => {
    const { record } = await import("/dist/export.js");
    const tag = (properties) => Object.assign(document.createElement("mote-fx"), { effect: "orb", ...properties });
    const attempt = (properties, options) =>
      outcome(record(tag(properties), { format: "webm", width: 32, duration: 0.1, ...options }));
    return [
      await attempt({ src: `${far}/beep.mp4` }),
      await attempt({ sources: [`${far}/beep.mp4`, "/red.png"] }),
      await attempt({ audio: new Audio(`${far}/beep.wav`) }),
      await attempt({ src: "/clear.webm" }),
      await attempt({}, { alpha: true }),
      // These need nothing that is blocked.
      await attempt({ src: `${far}/beep.mp4` }, { sound: false }),
      await attempt({ src: "/clear.webm" }, { format: "png" }),
    ];
  }, other.origin);
  other.close();
  const advice = (text) => expect.stringMatching(new RegExp(`^csp: .* Add ${text}\\.$`));
  expect(results).toEqual([
    ...Array(3).fill(advice(`${other.origin} to connect-src`)),
    ...Array(2).fill(advice("blob: to worker-src")),
    "ok",
    "ok",
  ]);
});
