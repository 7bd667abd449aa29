// The tag plays a scene file. scene-match.spec.js compares that with the playground.

import { writeFileSync } from "node:fs";
import { toneFile } from "../../scripts/lib/tone.js";
import { expect, isf, main, png, screenshot, test } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";
import { beep, decodeFrame, hasFfmpeg, loudSpans, probe, spyOnMedia } from "./media.js";

const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const STILL = { effect: "haze", params: { amplitude: 0 } };
const at = (url, hold) => ({ picture: { kind: "url", url }, hold });
const sceneOf = (scene) => ({ motefx: 3, layers: [STILL], ...scene });
const dataUrl = (type, bytes) => `data:${type};base64,${bytes.toString("base64")}`;
const flat = (color) => ({ body: png(6, 4, () => color) });
const TAG = '<mote-fx scene="/scenes/it.json" style="width:300px"></mote-fx>';

function put(server, scene, path = "/scenes/it.json") {
  server.routes.set(path, { body: typeof scene === "string" ? scene : JSON.stringify(sceneOf(scene)) });
}

test("its files are inside it, or beside where it was found, and only its own parts load", async ({
  page,
  open,
  server,
}) => {
  await open('<mote-fx class="box" effect="orb"></mote-fx>');
  await page.evaluate(() => one().ready);
  expect(server.requests.filter((path) => path.includes("scene"))).toEqual([]);

  server.routes.set("/scenes/it.json", { status: 302, headers: { location: "/v2/it.json" } });
  server.routes.set("/v2/art/a.png", flat(RED));
  server.routes.set("/v2/b #1.png", flat(GREEN));
  const files = [
    { id: "named", name: "b #1.png" },
    { id: "inside", name: "c.png", data: dataUrl("image/png", flat(BLUE).body) },
  ];
  const inFiles = files.map(({ id }) => ({ picture: { kind: "file", id } }));
  put(server, { steps: [at("art/a.png"), ...inFiles], files }, "/v2/it.json");
  await open(TAG);
  const colors = await page.evaluate(async () => {
    await one().ready;
    return [await colorOf(one(), 1), await colorOf(one(), 4), await colorOf(one(), 7)];
  });
  expect(colors).toEqual([RED, GREEN, BLUE]);
  expect(server.requests.filter((path) => /import\.|capture\./.test(path))).toEqual([]);
});

test("it takes the scene's shape and backdrop, unless the page gives it others", async ({ page, open, server }) => {
  put(server, { aspect: "3:1", backdrop: "light", layers: [{ effect: "orb" }] });
  const tag = (style, inside = "") => `<mote-fx scene="/scenes/it.json" style="${style}">${inside}</mote-fx>`;
  const within = (style, inside) => `<div style="width:600px;${style}">${inside}</div>`;
  await open(
    [
      within("", tag("")),
      within("", tag("height:50px;background:red")),
      within("height:90px;position:relative", tag("position:absolute;inset:0")),
      within("display:grid;place-items:center", tag("")),
      within("display:flex", tag("")),
      within("display:grid;height:70px", tag("")),
      within("overflow:auto", tag("max-height:30px")),
      within("", tag("", '<h1 style="margin:0;height:40px">Hello</h1>')),
    ].join(""),
  );
  const found = await page.evaluate(async () => {
    const tags = [...document.querySelectorAll("mote-fx")];
    await Promise.all(tags.map((tag) => tag.ready));
    return tags.map(
      (tag) => `${tag.offsetWidth}x${tag.parentElement.scrollHeight} ${getComputedStyle(tag).backgroundColor}`,
    );
  });
  const white = (size) => `${size} rgb(255, 255, 255)`;
  expect(found).toEqual([
    white("600x200"),
    "600x50 rgb(255, 0, 0)",
    ...["600x90", "600x200", "600x200", "600x70", "600x30", "600x40"].map(white),
  ]);
});

test("the tag's own attributes win, and the file's are back once they go", async ({ page, open, server }) => {
  const keys = { wind: [{ time: 0, value: 1.5 }] };
  put(server, { speed: 2, steps: [at("/red.png")], layers: [{ effect: "explode", params: { size: 2 }, keys }] });
  await open('<mote-fx scene="/scenes/it.json" paused speed="3" size="3" wind="0.5" src="/blue.png"></mote-fx>');
  const found = await page.evaluate(async () => {
    const tag = one();
    const state = async () => {
      await tag.ready;
      return [tag.speed, tag.params.size, tag.params.wind, await colorOf(tag, 0)];
    };
    const own = await state();
    for (const name of ["speed", "size", "wind", "src"]) tag.removeAttribute(name);
    const files = await state();
    tag.effect = "haze";
    await tag.ready;
    const other = [tag.params.amplitude, await colorOf(tag, 0)];
    tag.effect = null;
    const again = await state();
    tag.scene = null;
    return { own, files, other, again, bare: [await outcome(tag.ready), tag.speed, tag.offsetHeight] };
  });
  expect(found.own).toEqual([3, 3, 0.5, BLUE]);
  expect([found.files, found.again]).toEqual(Array(2).fill([2, 2, 1.5, RED]));
  expect(found.other).toEqual([await page.evaluate(() => tables.haze.params.amplitude.default), RED]);
  expect(found.bare).toEqual([expect.stringContaining("unknown-effect"), 1, 0]);
});

test("a child picture is the fallback, or the source where the scene has only the sample", async ({
  page,
  open,
  server,
}) => {
  put(server, { steps: [at("/red.png")] });
  put(server, {}, "/scenes/sample.json");
  const tag = (name) => `<mote-fx scene="/scenes/${name}.json"><img src="/green.png"></mote-fx>`;
  await open(tag("it") + tag("sample"));
  const colors = await page.evaluate(() => Promise.all([...document.body.children].map((tag) => colorOf(tag, 0))));
  expect(colors).toEqual([RED, GREEN]);
});

test("a document works as a property and on a canvas, and an equal one restarts nothing", async ({ page, open }) => {
  await open('<canvas class="box"></canvas>');
  const found = await page.evaluate(
    async (scene) => {
      const data = await (await fetch("/green.png")).blob();
      const document = () => ({ ...scene, files: [{ id: "a", name: "a.png", data }] });
      const player = motefx.mount(one("canvas"), { scene: document(), params: { frequency: 3 }, paused: true });
      const mounted = [await colorOf(player, 0), player.params.frequency];
      const tag = Object.assign(add({ paused: true }), { scene: document(), currentTime: 2 });
      await tag.ready;
      const { ready } = tag;
      tag.scene = document();
      const kept = tag.ready === ready && tag.currentTime;
      const changed = tag.scene;
      changed.steps = [{ picture: { kind: "url", url: "blue.png" } }];
      tag.scene = changed;
      return { mounted, kept, changed: [await colorOf(tag), tag.currentTime] };
    },
    sceneOf({ steps: [{ picture: { kind: "file", id: "a" } }] }),
  );
  expect(found).toEqual({ mounted: [GREEN, 3], kept: 2, changed: [BLUE, 0] });
});

test("the last scene asked for wins, and one that fails names its cause and loses nothing", async ({
  page,
  open,
  server,
}) => {
  const slow = {};
  slow.promise = new Promise((resolve) => Object.assign(slow, { resolve }));
  server.routes.set("/slow.json", { body: JSON.stringify(sceneOf({ steps: [at("/blue.png")] })), wait: slow.promise });
  put(server, { steps: [at("/red.png")] });
  put(server, '{\n  "motefx": 3,\n  "layers": [{ "effect" "orb" }]\n}', "/broken.json");
  put(server, { layers: [{ effect: "orb", params: { sise: 1 } }] }, "/typo.json");
  await open('<mote-fx scene="/slow.json" style="width:300px"></mote-fx>');
  await expect.poll(() => server.requests).toContain("/slow.json");
  await page.evaluate(() => Object.assign(one(), { scene: "/scenes/it.json" }).ready);
  slow.resolve();
  const found = await page.evaluate(async () => {
    const errors = [];
    const badAddress = { motefx: 3, layers: [{ effect: "orb" }], to: { kind: "url", url: "http://" } };
    for (const scene of ["/broken.json", "/typo.json", "/later.json", [1], badAddress])
      errors.push(await outcome(Object.assign(one(), { scene }).ready));
    return { errors, color: await colorOf(one()), first: await outcome(add({ scene: "/typo.json" }).ready) };
  });
  expect(found).toEqual({
    errors: [
      expect.stringMatching(/^scene: "\/broken.json".* line 3 column 25/),
      expect.stringMatching(/^scene: .*layers\.0\.params\.sise/),
      expect.stringMatching(/^source-fetch: .*later.json.*404/),
      expect.stringMatching(/^invalid-value: .*is not a scene/),
      expect.stringMatching(/^scene: .*to\.url is "http:\/\/", not an address/),
    ],
    color: RED,
    first: found.errors[1],
  });
  await page.evaluate(() => outcome(Object.assign(one(), { scene: "/later.json" }).ready));
  put(server, { steps: [at("/green.png")] }, "/later.json");
  expect(await page.evaluate(() => colorOf(Object.assign(one(), { scene: "/later.json" })))).toEqual(GREEN);
});

test("another scene starts at its first step, once its pictures are there", async ({ page, open, server }) => {
  const slow = {};
  server.routes.set("/slow.png", { ...flat(BLUE), wait: new Promise((resolve) => Object.assign(slow, { resolve })) });
  put(server, { steps: [at("/red.png", 0.1), at("/green.png", 60)] });
  put(server, { steps: [at("/red.png", 60), at("/green.png", 60)] }, "/longer.json");
  put(server, { length: 0.1, loops: false, steps: [at("/slow.png")] }, "/slow.json");
  const keyframes = JSON.stringify([{ time: 0, frequency: 2 }]);
  await open(`<mote-fx scene="/scenes/it.json" style="width:90px" keyframes='${keyframes}'></mote-fx>`, {
    library: false,
  });
  const found = await page.evaluate(async () => {
    const tag = one();
    const errors = [];
    tag.addEventListener("error", ({ detail }) => errors.push(detail.message));
    await loadLibrary();
    await until(() => tag.step === 1);
    await Object.assign(tag, { scene: "/longer.json" }).ready;
    return [await colorOf(tag), errors];
  });
  expect(found).toEqual([RED, []]);
  await page.evaluate(() => void Object.assign(one(), { scene: "/slow.json" }));
  await expect.poll(() => server.requests).toContain("/slow.png");
  expect(await page.evaluate(() => ticks(20).then(() => [one().currentTime, one().paused]))).toEqual([0, false]);
  slow.resolve();
  await page.waitForFunction(() => one().paused);
});

test("words stay text, and keep their lines whatever the font and the width", async ({ page, open, server }) => {
  const text = '<img src=x onerror="alert(1)">\nA second line that is far too long for one';
  put(server, { steps: [{ words: { text, size: 9 } }] });
  await open(TAG);
  const linesAt = (width, spacing) =>
    page.evaluate(
      async ([width, letterSpacing]) => {
        Object.assign(one().style, { width, letterSpacing });
        await one().ready;
        await ticks();
        const words = one().shadowRoot.querySelector("p span");
        const range = new Range();
        range.selectNodeContents(words);
        const tops = new Set([...range.getClientRects()].map(({ top }) => top));
        return [words.textContent, tops.size, words.children.length];
      },
      [width, spacing],
    );
  const [lines, count, elements] = await linesAt("600px", "0");
  expect([lines.replaceAll("\n", " "), elements]).toEqual([text.replace("\n", " "), 0]);
  expect([count > 2, lines.split("\n").length, lines.includes('">\nA second')]).toEqual([true, count, true]);
  expect(await linesAt("200px", "0.3em")).toEqual([lines, count, 0]);
});

test("its shaders run with their inputs and keys, and one that is broken or held shows the picture", async ({
  page,
  open,
  server,
}) => {
  const INPUTS = ["scene", "green"].map((NAME) => ({ NAME, TYPE: "float" }));
  const code = isf({ INPUTS }, main("vec4(scene, green, 0, 1)"));
  const keys = { green: [0, 1].map((time) => ({ time, value: time })) };
  const steps = [at("/blue.png")];
  put(server, { steps, length: 2, layers: [{ effect: "shader", code, params: { scene: 1 }, keys }] });
  put(server, { steps, layers: [{ effect: "shader", code: "void main() { oops }" }] }, "/broken.json");
  put(server, { steps, layers: [{ effect: "shader", code, isHeld: true }] }, "/held.json");
  server.routes.set("/own.fs", { body: code });
  await open(TAG);
  const found = await page.evaluate(async () => {
    const all = [one(), add({ scene: "/broken.json" }), add({ scene: "/held.json" })];
    all.push(add({ shader: "/own.fs", scene: "1", green: "0" }));
    const results = [];
    for (const tag of all) results.push([await outcome(tag.ready), await colorOf(tag, 1)]);
    return results;
  });
  expect(found).toEqual([
    ["ok", [255, 255, 0, 255]],
    [expect.stringMatching(/^shader: The shader of layers\.0: .*oops/s), BLUE],
    ["ok", BLUE],
    ["ok", RED],
  ]);
});

test("a clip that plays once stops at its length, rests there, and starts afresh", async ({ page, open, server }) => {
  put(server, { length: 0.3, loops: false, steps: [at("/red.png")] });
  await open(TAG);
  const found = await page.evaluate(async () => {
    const tag = one();
    await once(tag, "ended");
    const ended = [tag.currentTime, tag.paused, await activity()];
    tag.play();
    await once(tag, "play");
    const restartS = tag.currentTime;
    await once(tag, "ended");
    tag.scene = { motefx: 3, layers: [{ effect: "orb" }] };
    await tag.ready;
    const isNextPaused = tag.paused;
    tag.scene = "/scenes/it.json";
    await once(tag, "ended");
    tag.pause();
    await Object.assign(tag, { scene: { motefx: 3, layers: [{ effect: "orb" }] } }).ready;
    return { ended, restartS, paused: [isNextPaused, tag.paused] };
  });
  expect(found).toEqual({ ended: [0.3, true, { draws: 0, frames: 0, copies: 0 }], restartS: 0, paused: [false, true] });
});

test("a loop that cannot come round is put back to its start, on the page and in a snapshot", async ({
  page,
  open,
  server,
}) => {
  put(server, { length: 0.5, layers: [{ effect: "bounce" }] });
  await open(TAG);
  const found = await page.evaluate(async () => {
    const tag = one();
    await tag.ready;
    await until(() => tag.currentTime > 0.25);
    await until(() => tag.currentTime < 0.25);
    const [first, later] = [await shoot(tag, { time: 0.375 }), await shoot(tag, { time: 10.375 })];
    return [hasDetail(first), difference(first, later).mean];
  });
  expect(found).toEqual([true, 0]);
});

test("its sound plays at the clock's time while it is seen, and moves the effect even when muted", async ({
  page,
  open,
  server,
}) => {
  server.routes.set("/scenes/tone.wav", { body: toneFile() });
  put(server, {
    speed: 0.07,
    loops: false,
    sound: "a",
    files: [{ id: "a", name: "tone.wav" }],
    layers: [{ effect: "orb" }],
  });
  await spyOnMedia(page);
  await open('<mote-fx scene="/scenes/it.json" style="width:90px" muted></mote-fx>');
  await page.waitForFunction(() => one().params.energy > 0.3);
  expect(await page.evaluate(() => audible().length)).toBe(0);
  await page.evaluate(() => void Object.assign(one(), { muted: false, currentTime: 0.4 }));
  // This server takes no Range requests, and a sound that starts late has to be sought.
  await page.mouse.click(500, 500);
  const isInTime = () => audible().length === 1 && Math.abs(audible()[0].currentTime - one().currentTime) < 0.3;
  await page.waitForFunction(isInTime);
  for (const change of ["one().pause()", "one().style.display = 'none'", "(window.gone = one()).remove()"]) {
    await page.evaluate(change);
    await page.waitForFunction(() => !audible().length);
    await page.evaluate(() => {
      const tag = one() ?? document.body.appendChild(window.gone);
      tag.currentTime = 0.4;
      tag.style.display = "";
      tag.play();
    });
    await page.waitForFunction(isInTime);
  }
});

test("with controls, one press starts a sound that the browser held back, and the next stops it", async ({
  page,
  open,
  server,
}) => {
  put(server, { sound: "a", files: [{ id: "a", name: "tone.wav", url: "/tone.wav", seconds: 1 }] });
  await spyOnMedia(page);
  // Playwright's own calls count as gestures, so the browser's rule is played by this.
  await page.addInitScript(() => {
    const { play } = HTMLMediaElement.prototype;
    addEventListener("keydown", () => Object.assign(HTMLMediaElement.prototype, { play }), true);
    HTMLMediaElement.prototype.play = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await open('<mote-fx scene="/scenes/it.json" style="width:200px" controls></mote-fx>');
  await page.getByRole("button", { name: "Turn sound on" }).press("Space", { delay: 100 });
  await page.waitForFunction(() => audible().length);
  await page.getByRole("button", { name: "Turn sound off" }).click();
  await page.waitForFunction(() => !audible().length);
  expect(await page.evaluate(() => [one().muted, one().paused])).toEqual([true, false]);
});

test("a recording has the scene's length, backdrop and sound, but for a step that is muted", async ({
  page,
  open,
  server,
}, info) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  server.routes.set("/beep.mp4", { body: beep("mp4") });
  const scene = { backdrop: "light", aspect: "3:1", fit: "contain", length: 2.5 };
  put(server, { ...scene, steps: [at("/beep.mp4")] });
  put(server, { ...scene, steps: [{ ...at("/beep.mp4"), isMuted: true }] }, "/muted.json");
  await open(TAG);
  const recorded = async (url) => {
    const encoded = await page.evaluate(async (scene) => {
      const { record } = await import("/dist/export.js");
      const clip = await record(Object.assign(one(), { scene }), { format: "webm", width: 96, fps: 4 });
      return new Uint8Array(await clip.arrayBuffer()).toBase64();
    }, url);
    writeFileSync(info.outputPath("it.webm"), encoded, "base64");
    return info.outputPath("it.webm");
  };
  const path = await recorded("/scenes/it.json");
  expect(probe(path)).toMatchObject({ width: 96, height: 32, frames: 10 });
  expect(Math.min(...pixelAt(decodeFrame(path, 0), 2, 16))).toBeGreaterThan(250);
  expect(loudSpans(path)).toEqual([expect.closeTo(1, 1), expect.closeTo(2, 1)]);
  expect(loudSpans(await recorded("/muted.json"))).toBeUndefined();
});

test("under a strict policy it needs nothing more than an effect does", async ({ page, open, server }) => {
  const files = [{ id: "a", name: "a.png", data: dataUrl("image/png", flat(GREEN).body) }];
  put(server, { files, steps: [{ picture: { kind: "file", id: "a" } }, { words: { text: "Hi" } }] });
  const headers = { "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  await open('<mote-fx scene="/scenes/it.json" paused></mote-fx>', { headers });
  const hasWords = await page.evaluate(async () => {
    await one().ready;
    return share(await shoot(one(), { time: 4 }), (red) => red > 200) > 0.003;
  });
  expect([pixelAt(await screenshot(page), 500, 600).slice(0, 3), hasWords]).toEqual([GREEN.slice(0, 3), true]);
});
