import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { choose, expect, isf, main } from "./fixtures.js";
import { difference, hasDetail, pixelAt, share } from "./in-page/pixels.js";
import { beep, clip, decodeFrame, hasFfmpeg, loudSpans } from "./media.js";
import {
  addWords,
  alert,
  BLUE,
  box,
  button,
  copiedCode,
  drop,
  expectColor,
  expectOpen,
  exported,
  file,
  flat,
  frameOf,
  GREEN,
  give,
  linkOf,
  MODEL,
  params,
  STILL,
  savedFile,
  sceneIn,
  select,
  slide,
  slider,
  step,
  stepNames,
  test,
  timeOf,
  type,
  zipOf,
} from "./studio.js";

const RED = [255, 0, 0];
const LEVEL = "uniform float level; // = 0.2\nvoid main() { gl_FragColor = vec4(level, 0, 0, 1); }";
const enter = async (page, name, value) => {
  await box(page, name).fill(value);
  await page.keyboard.press("Enter");
};
const keysOf = (page) => page.locator("#tracks button").evaluateAll((keys) => keys.map(({ title }) => title));
const key = (page, timeS) => page.getByRole("button", { name: new RegExp(` at ${timeS} s$`) });

test("steps are added, held, reordered, replaced and removed, with undo, and outlast a reload", async ({
  page,
  start,
}) => {
  await start(STILL);
  await page.getByLabel("Add a picture").setInputFiles(flat("green.png", GREEN));
  await expectColor(page, GREEN);
  await page.getByLabel("Add a picture").setInputFiles(flat("blue.png", BLUE));
  await drop(page.locator("body"), flat("red.png", RED));
  await step(page, 3).click();
  await enter(page, "hold", "5");
  await button(page, "Move the step earlier").click();
  // Held for 2, 5 and 2 s, with a second's fade after each.
  await expect(slider(page, "Time")).toHaveAttribute("max", "12");
  await expectColor(page, RED, {});
  for (const [time, color] of [
    [1.9, GREEN],
    [7.9, RED],
    [9.1, BLUE],
    [12.1, GREEN],
  ])
    await expectColor(page, color, { time });
  expect(await copiedCode(page)).toMatch(/period="12" sequence interval="2".*red.png" alt="" data-interval="5"/s);

  await drop(page.locator("#steps label").first(), flat("grey.png", [99, 99, 99]));
  await expect.poll(() => stepNames(page)).toEqual(["grey.png", "red.png", "blue.png"]);
  await step(page, 2).press("Delete");
  expect(await stepNames(page)).toEqual(["grey.png", "blue.png"]);
  await button(page, "Undo").click();
  await page.reload();
  await expectColor(page, RED, { time: 7.9 });
  await page.locator("#timeline summary").click();
  await enter(page, "length", "2");
  await expect(alert(page)).toContainText("alone take 3 s");
  await enter(page, "length", "21");
  await expect(page.locator("#steps label")).toHaveText(["4 s", "10 s", "4 s"]);

  await addWords(page, "");
  await page.keyboard.press("Tab");
  await select(page, "trigger", "hover");
  await step(page, 3).click();
  await expectColor(page, BLUE, {});
  await expect(step(page, 4)).toHaveCount(0);
  await select(page, "trigger", "loop");

  await page.getByRole("checkbox", { name: "Loop" }).uncheck();
  await expectColor(page, BLUE, { time: 99 });
  await slide(page, "Time", "19.9");
  await button(page, "Play").click();
  await expect.poll(() => timeOf(page)).toBe(20);
  await expect(button(page, "Play")).toBeVisible();
});

test("a video, words and a model are steps too, in the preview and in the download", async ({
  page,
  start,
  stranger,
  server,
}) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  await start({ layers: [{ effect: "explode", params: { count: 3000, duration: 1 } }] });
  await give(page, file("clip.webm", clip("webm")));
  await expect.poll(() => stepNames(page)).toEqual(["clip.webm"]);
  await addWords(page, "Words");
  await give(page, file("shape.obj", MODEL));
  await expect(step(page, 3)).toBeVisible();
  server.routes.set("/zip.html", { body: (await zipOf(page))["index.html"] });
  await stranger.goto(`${server.origin}/zip.html`);
  for (const where of [page, stranger]) {
    expect(pixelAt(await frameOf(where, { time: 1.1 }), 9, 9)[0]).toBeCloseTo(96, -1);
    const [words, model] = [await frameOf(where, { time: 4 }), await frameOf(where, { time: 7 })];
    expect(share(words, (red, green, _, alpha) => alpha > 200 && red > 240 && green < 140)).toBeGreaterThan(0.01);
    expect([hasDetail(model), model.data[3], difference(words, model).mean > 1]).toEqual([true, 0, true]);
  }
  await expect(alert(page)).toBeEmpty();
});

test("a control is keyed with a click, and its keys are dragged, nudged, eased, copied, deleted and undone", async ({
  page,
  start,
}) => {
  await start(STILL);
  await give(page, file("level.fs", LEVEL));
  await slide(page, "Time", "2");
  await button(page, "Key level").click();
  await expect(button(page, "Key level")).toHaveAttribute("aria-pressed", "true");
  await slide(page, "Time", "6");
  await slide(page, "level", "1");
  await key(page, 2).click();
  await select(page, "Easing to the next key", "linear");
  // It holds its first value, runs to the second, and closes the loop of 10 s.
  for (const [time, red] of [
    [1, 51],
    [3, 102],
    [6, 255],
    [8, 153],
    [13, 102],
  ])
    await expectColor(page, [red, 0, 0], { time });
  await slide(page, "Time", "3");
  await expect(box(page, "level value")).toHaveValue("0.4");

  const lane = await page.locator("#ruler").boundingBox();
  await key(page, 2).hover();
  await page.mouse.down();
  await page.mouse.move(lane.x + 0.8 * lane.width, lane.y, { steps: 5 });
  await page.mouse.up();
  expect(await keysOf(page)).toEqual(["level is 1 at 6 s", "level is 0.2 at 8 s"]);
  await expect(key(page, 8)).toBeFocused();
  for (const name of ["Shift+ArrowLeft", "Shift+ArrowLeft", "ArrowLeft", "Control+c", "ArrowDown"])
    await page.keyboard.press(name);
  await expect(key(page, 6)).toBeFocused();
  await page.keyboard.press("Delete");
  await slider(page, "Time").press("Home");
  await page.keyboard.press("Control+v");
  expect(await keysOf(page)).toEqual(["level is 0.2 at 0 s", "level is 0.2 at 4.9 s"]);
  for (let undo = 0; undo < 4; undo++) await page.keyboard.press("Control+z");
  expect(await keysOf(page)).toEqual(["level is 0.2 at 2 s", "level is 1 at 6 s"]);

  // They outlast another effect and an edit of the code, and go with a reset.
  await choose(page, "orb");
  expect(await keysOf(page)).toEqual([]);
  await choose(page, "shader");
  await type(page, LEVEL.replace("level, 0", "0, level"));
  await expectColor(page, [0, 102, 0], { time: 3 });
  expect(sceneIn(await linkOf(page)).layers[0].keys.level).toHaveLength(2);
  await button(page, "Reset level").click();
  await expectColor(page, [0, 51, 0], { time: 3 });
});

test("a colour, a choice and a layer's opacity show at their controls as they play", async ({ page, start }) => {
  const both = (from, to) => [
    { time: 0, value: from },
    { time: 4, value: to },
  ];
  const keys = { tint: both("#ff000080", "#0000ff"), pattern: both("sine", "cloth"), opacity: both(1, 0) };
  await start({ layers: [{ effect: "haze", keys }] });
  await slide(page, "Time", "3");
  const playing = await page.locator("mote-layer").evaluate((layer) => layer.params);
  expect(playing.pattern).toBe("cloth");
  await expect(page.getByRole("combobox", { name: "pattern" })).toHaveValue("cloth");
  const levels = (color) => [...Buffer.from(color.slice(1, 7), "hex")];
  expect(levels(await page.getByLabel("tint", { exact: true }).inputValue())).toEqual(
    levels(playing.tint).map((level) => expect.closeTo(level, -0.5)),
  );
  // CSS's ease-in-out is 0.871 at three quarters.
  expect(Number(await box(page, "opacity value").inputValue())).toBeCloseTo(0.129, 2);
});

test("a sound drives energy, and is in the video, the code and the scene file", async ({
  page,
  start,
  stranger,
  home,
}) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  await start(STILL);
  const meter = isf(
    { INPUTS: [{ NAME: "energy", TYPE: "float", DEFAULT: 0 }] },
    main("vec4(step(.2, energy), 0, 0, 1)"),
  );
  await give(page, file("beep", beep("mp3")));
  await expect(page.locator("#slot-note")).toContainText("add an orb");
  await give(page, file("meter.fs", meter));
  await expectColor(page, RED, { time: 1.5 });
  await expectColor(page, [0, 0, 0], { time: 0.5 });
  expect(Number(await slider(page, "Time").getAttribute("max"))).toBeCloseTo(3, 0);

  const path = await exported(page, "webm", { fps: 2 });
  expect(loudSpans(path)).toEqual([expect.closeTo(1, 1), expect.closeTo(2, 1)]);
  expect([1, 3].map((frame) => decodeFrame(path, frame).data[0] > 200)).toEqual([false, true]);
  expect(await copiedCode(page)).toMatch(/audio="#motefx-sound".*<audio id="motefx-sound" src="beep.mp3" controls/s);
  await button(page, "Play").click();
  await expect.poll(async () => (await params(page)).energy, { intervals: [100] }).toBeGreaterThan(0.2);
  await button(page, "Pause").click();
  expect(await page.locator("#preview").evaluate((tag) => tag.audio.paused)).toBe(true);

  await stranger.goto(home);
  await give(stranger, file("scene.json", await savedFile(page)));
  await button(stranger, "Run the shader").click();
  await expectOpen(stranger, "scene");
  await expectColor(stranger, RED, { time: 1.5 });
  await give(page, file("cut.mp3", beep("mp3").subarray(0, 50)));
  await expect(alert(page)).toContainText('"cut.mp3"');

  // A container that could hold a video, with only sound in it.
  await give(page, file("voice.weba", beep("webm"), "audio/webm"));
  await expect(page.locator("#sound-name")).toHaveText("voice.weba");
  await page.reload();
  await expectColor(page, RED, { time: 1.5 });
});

test("a WebM and a zip of frames keep their transparency", async ({ page, start }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  await start(STILL);
  // Clear, half and whole, from left to right.
  await give(page, file("veil.fs", isf({}, main("vec4(1, .5, 0, floor(isf_FragNormCoord.x * 3.) / 2.)"))));
  await expect(page.locator("#shader")).toBeVisible();
  const options = { seconds: 1, fps: 2, isClear: true };
  const files = unzipSync(readFileSync(await exported(page, "zip", options)));
  expect(Object.keys(files)).toEqual(["frame-00000.png", "frame-00001.png"]);
  const webm = decodeFrame(await exported(page, "webm", options), 1, ["-c:v", "libvpx-vp9"]);
  for (const frame of [PNG.sync.read(Buffer.from(files["frame-00001.png"])), webm]) {
    expect(pixelAt(frame, 90, 99)[3]).toBe(0);
    expect(pixelAt(frame, 270, 99)).toEqual([255, 128, 0, 128].map((level) => expect.closeTo(level, -1)));
    expect(pixelAt(frame, 450, 99)).toEqual([255, 128, 0, 255].map((level) => expect.closeTo(level, -1)));
  }
});
