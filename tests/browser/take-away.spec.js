// What is taken from the playground looks like the preview, on any screen, however it is opened.

import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { serve } from "../../scripts/lib/serve.js";
import { choose, expect, IMAGE, isf, main, screenshot } from "./fixtures.js";
import { difference, hasDetail, pixelAt, share } from "./in-page/pixels.js";
import { clip, decodeFrame, hasFfmpeg } from "./media.js";
import {
  addWords,
  box,
  button,
  CHART,
  coarse,
  copiedCode,
  expectColor,
  exported,
  file,
  flat,
  frameOf,
  give,
  linkOf,
  MODEL,
  params,
  STILL,
  savedFile,
  seen,
  select,
  slide,
  test,
  unpack,
  zipOf,
} from "./studio.js";

const TIME_S = 1.4;

const exportedStill = async (page, size) => coarse(PNG.sync.read(readFileSync(await exported(page, "png", { size }))));

const byAddress = (server, name) => ({ kind: "url", url: `${server.origin}/${name}` });
const SCENES = {
  "a photo": (server) => ({
    steps: [{ picture: byAddress(server, "chart.png") }],
    fit: "contain",
    aspect: "16:9",
    backdrop: "light",
    layers: [{ effect: "haze", preset: "flag", params: { amplitude: 0.05 } }],
  }),
  words: () => ({
    aspect: "16:9",
    steps: [{ words: { text: "White words that wrap", size: 14, color: "#ffffff" } }],
    layers: [{ effect: "haze", preset: "flag", params: { amplitude: 0.05 } }],
  }),
  layers: () => ({
    aspect: "16:9",
    layers: [
      { effect: "gradient", preset: "dunes", opacity: 0.7 },
      { effect: "bokeh", blend: "screen", params: { count: 15 } },
    ],
  }),
  "a morph": (server) => ({
    aspect: "16:9",
    to: byAddress(server, "chart.png"),
    layers: [{ effect: "explode", params: { count: 4000 } }],
  }),
  "keyed steps of words and a photo": (server) => ({
    aspect: "16:9",
    steps: [
      { words: { text: "First <words>", color: "#ffffff" }, hold: 1.5 },
      { picture: byAddress(server, "chart.png") },
    ],
    layers: [
      { effect: "explode", params: { count: 4000, duration: 1.6 } },
      {
        effect: "gradient",
        keys: {
          opacity: [
            { time: 0.2, value: 0 },
            { time: 2, value: 0.5 },
          ],
        },
      },
    ],
  }),
  "a shader": () => ({ aspect: "16:9", layers: [{ effect: "haze" }] }),
};

for (const [name, sceneOn] of Object.entries(SCENES)) {
  test(`for ${name}, the code, the download, the link and an export match the preview at 390 and 1920 px`, async ({
    page,
    start,
    server,
    stranger,
  }, testInfo) => {
    await start(sceneOn(server));
    if (name === "a shader") {
      const inputs = [IMAGE, { NAME: "speed", TYPE: "float", DEFAULT: 0 }];
      await give(
        page,
        file(
          "a.fs",
          isf({ INPUTS: inputs }, main("IMG_NORM_PIXEL(inputImage, fract(isf_FragNormCoord + speed * TIME)).gbra")),
        ),
      );
      await page.locator("#params").getByRole("slider", { name: "speed" }).fill("0.3");
    }
    const preview = await seen(page, TIME_S);
    const otherMoment = difference(await seen(page, 0.3), preview).mean;
    const [html, link, files] = [await copiedCode(page), await linkOf(page), await zipOf(page)];
    const results = {};
    await slide(page, "Time", `${TIME_S}`);
    results.png = await exportedStill(page);
    if (hasFfmpeg)
      results.gif = coarse(decodeFrame(await exported(page, "gif", { seconds: 2 * TIME_S, fps: 1 / 0.7 }), 2));

    // On a white page whose text is styled otherwise, beside the zip's files.
    for (const [path, body] of Object.entries(files)) server.routes.set(`/site/${path}`, { body });
    server.routes.set("/site/own.html", {
      body: `<!doctype html><body style="margin:0;display:flex;text-align:left;font:40px/3 serif">${html}`,
    });
    const fromDisk = unpack({ "index.html": files["index.html"] }, testInfo.outputPath("zip"));
    for (const [way, url] of Object.entries({ code: `${server.origin}/site/own.html`, link, download: fromDisk })) {
      await stranger.setViewportSize({ width: 390, height: 700 });
      await stranger.context().setOffline(way === "download");
      await stranger.goto(url);
      if (way === "link" && name === "a shader") await button(stranger, "Run the shader").click();
      if (way === "link") await expect(stranger.locator("#scene-name")).toHaveText("From a link");
      results[`${way} at 390`] = await seen(stranger, TIME_S);
      if (way === "link") results["png at 390"] = await exportedStill(stranger, "640 × 360");
      await stranger.setViewportSize({ width: 1920, height: 1080 });
      results[`${way} at 1920`] = await seen(stranger, TIME_S);
      if (way === "link") results["png at 1920"] = await exportedStill(stranger, "1920 × 1080");
    }
    const means = Object.entries(results).map(([way, image]) => [way, difference(image, preview).mean]);
    // Smoothed edges are a larger share of a small particle.
    expect(means.filter(([, mean]) => mean > Math.min(4, otherMoment / 2))).toEqual([]);
  });
}

test("the download is fitted to the window, follows scrolling, and holds a video, a model and a picture by address", async ({
  page,
  start,
  stranger,
  server,
}, testInfo) => {
  await start({ ...STILL, aspect: "9:16" });
  await stranger.emulateMedia({ reducedMotion: "no-preference" });
  await stranger.context().setOffline(true);
  const open = async () => {
    const files = await zipOf(page);
    await stranger.goto(unpack(files, testInfo.outputPath("zip")));
    await stranger.locator("mote-fx").evaluate((tag) => tag.ready);
    return Object.keys(files).filter((name) => !name.startsWith("motefx/"));
  };
  await page.getByRole("textbox", { name: "address" }).fill(`${server.origin}/blue.png`);
  await page.keyboard.press("Enter");
  await expectColor(page, [0, 0, 255]);
  await open();
  await expectColor(stranger, [0, 0, 255]);
  expect(await stranger.locator("mote-fx").boundingBox()).toMatchObject({ y: 0, height: expect.closeTo(700, 0) });
  expect(await stranger.evaluate(() => document.documentElement.scrollHeight)).toBe(700);

  if (hasFfmpeg) {
    await give(page, file("動画.webm", clip("webm")));
    await expect(page.locator("#steps label")).toHaveAttribute("title", "動画.webm");
    expect(await open()).toEqual(["index.html", "from-a-link.motefx.json", "video.webm"]);
    expect(pixelAt(await frameOf(stranger, { time: 1.1 }), 9, 9)[0]).toBeCloseTo(96, -1);
    await button(page, "Export").click();
    await expect(page.getByRole("checkbox", { name: "Seamless loop" })).toBeDisabled();
    await expect(page.getByRole("checkbox", { name: "Seamless loop" })).toHaveAccessibleDescription(/would jump/);
    await page.keyboard.press("Escape");
  }

  await give(page, file("shape.obj", MODEL));
  await box(page, "count value").fill("2000");
  await select(page, "trigger", "scroll");
  await open();
  expect([
    hasDetail(await frameOf(stranger)),
    (await stranger.locator("mote-fx").evaluate((tag) => tag.params)).progress,
  ]).toEqual([true, 0]);
  await stranger.mouse.wheel(0, 300);
  await expect.poll(() => stranger.locator("mote-fx").evaluate((tag) => tag.params.progress)).toBeGreaterThan(0.2);
});

test("copied code shows its picture with no script, and words fit any aspect", async ({ page, start, stranger }) => {
  await start(STILL);
  await give(page, CHART);
  await expect(page.locator("#steps label")).toHaveAttribute("title", CHART.name);
  const host = await serve(
    {},
    new Map([
      ["/", { body: await copiedCode(page) }],
      ["/my-chart-1.png", { body: CHART.buffer }],
    ]),
  );
  await stranger.goto(host.origin);
  expect(difference(coarse(await screenshot(stranger.locator("mote-fx"))), await seen(page, TIME_S)).mean).toBeLessThan(
    3,
  );
  host.close();

  await button(page, "Remove the step").click();
  await addWords(page, "Extraordinarily long words in a narrow frame");
  await box(page, "font size value").fill("30");
  await page.keyboard.press("Enter");
  for (const aspect of ["9:16", "3:1"]) {
    await select(page, "Aspect ratio", aspect);
    const { width, height } = await page.locator("#preview").boundingBox();
    expect(width / height).toBeCloseTo(aspect === "3:1" ? 3 : 9 / 16, 1);
    const frame = await frameOf(page, { width: Math.round(width), height: Math.round(height) });
    const inked = [...frame.data.keys()]
      .filter((at) => at % 4 === 3 && frame.data[at] > 99)
      .map((at) => [(at >> 2) % frame.width, (at >> 2) / frame.width]);
    const spans = [frame.width, frame.height].map((side, axis) =>
      Math.max(...inked.map((point) => Math.abs((2 * point[axis]) / side - 1))),
    );
    expect(Math.max(...spans)).toBeGreaterThan(0.7);
    expect(Math.max(...spans)).toBeLessThan(0.99);
  }
});

test("an export works on a copy, and loops with no seam at nearly its own pace", async ({ page, start }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  await start({ speed: 4, aspect: "1:1", layers: [{ effect: "explode", params: { count: 300, duration: 19 } }] });
  await give(page, flat("green.png", [0, 255, 0]));
  await expectColor(page, [0, 255, 0], { time: 0 });
  const before = await savedFile(page);
  await button(page, "Export").click();
  await page.getByRole("checkbox", { name: "Seamless loop" }).check();
  await choose(page, "gif");
  await button(page, "Render").dblclick();
  await expect(page.locator("#export-status")).toContainText("%");
  await button(page, "Cancel").click();
  await expect(page.locator("#export-status")).toHaveText("Cancelled.");
  await page.keyboard.press("Escape");

  // 80 s of the scene's time are nearest to two laps of 38, so the picture is whole again at the middle and at the end.
  const path = await exported(page, "gif", { seconds: 20, fps: 1 });
  const greens = [0, 5, 10, 15].map((frame) => share(decodeFrame(path, frame), (_, green) => green > 200));
  expect(greens.map(Math.round)).toEqual([1, 0, 1, 0]);
  expect([await savedFile(page), (await params(page)).period]).toEqual([before, 0]);
});

test("a PNG has the backdrop unless asked, is never empty, and the dialog keeps and tells its choices", async ({
  page,
  start,
}) => {
  await start({ trigger: "hover", layers: [{ effect: "orb", params: { count: 3 } }] });
  await button(page, "Play").click();
  const still = async () => PNG.sync.read(readFileSync(await exported(page, "png")));
  const onDark = await still();
  expect([hasDetail(onDark), pixelAt(onDark, 0, 0)]).toEqual([true, [6, 6, 9, 255]]);
  await button(page, "Pause").click();
  await button(page, "Export").click();
  await page.getByRole("checkbox", { name: "Transparent background" }).check();
  for (const format of ["mp4", "gif"]) {
    await choose(page, format);
    await expect(page.getByRole("combobox", { name: "pixels" })).toHaveValue("540 × 360");
  }
  await box(page, "fps").fill("60");
  await page.keyboard.press("Enter");
  await expect(box(page, "fps")).toHaveValue("50");
  await expect(page.getByRole("dialog")).toContainText("A GIF has at most 50");
  await page.keyboard.press("Escape");
  expect(pixelAt(await still(), 0, 0)[3]).toBe(0);

  await select(page, "trigger", "loop");
  await choose(page, "explode");
  await slide(page, "progress", "1");
  await button(page, "Export").click();
  await button(page, "Render").click();
  await expect(page.locator("#export-status")).toHaveText(/^This frame is empty/);
});
