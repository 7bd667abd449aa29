// `box` and `clip` on a page. tests/native/headless/confined.rs has what they do with each effect.

import { expect, isf, main, png, screenshot, test } from "./fixtures.js";
import { pixelAt, share } from "./in-page/pixels.js";

const [RED, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 0, 255],
  [255, 255, 255],
];
const BIG_WORDS = "font: 900 150px/200px sans-serif; color: #00f; margin: 0";

test.beforeEach(({ server }) => {
  server.routes.set("/red.fs", { body: main("vec4(1, 0, 0, 1)") });
  server.routes.set("/left.png", { body: png(300, 200, (x) => [0, 0, 0, x < 150 ? 255 : 0]) });
});

/** What is on the screen in the middle of each quarter of the tag, in reading order. */
async function quarters(page) {
  const image = await screenshot(page.locator("mote-fx"));
  const at = (x, y) => pixelAt(image, x * image.width, y * image.height).slice(0, 3);
  return [at(0.25, 0.25), at(0.75, 0.25), at(0.25, 0.75), at(0.75, 0.75)];
}

const expectQuarters = (page, ...colors) => expect.poll(() => quarters(page)).toEqual(colors);
const change = (page, selector, properties) =>
  page.locator(selector).evaluate((element, properties) => void Object.assign(element, properties), properties);

function warningsOf(page) {
  const warnings = [];
  page.on("console", (message) => message.text().includes("motefx") && warnings.push(message.text()));
  return warnings;
}

test("a box is an attribute, a property, a variable and a keyframe, and a bad one loses nothing", async ({
  page,
  open,
}) => {
  await open(`<mote-fx class="box" src="/blue.png" paused>
    <mote-layer shader="/red.fs" box="0.5 0 0.5 0.5"></mote-layer></mote-fx>`);
  await expectQuarters(page, BLUE, RED, BLUE, BLUE);
  await change(page, "mote-layer", { box: [0, 0.5, 0.5, 0.5] });
  await expect(page.locator("mote-layer")).toHaveAttribute("box", "0 0.5 0.5 0.5");
  await expectQuarters(page, BLUE, BLUE, RED, BLUE);

  const refusal = await page.evaluate(async () => {
    one("mote-layer").box = "50 0 50 50";
    return (await once(one(), "error")).detail.message;
  });
  expect(refusal).toContain("is not a valid box. Use left, top, width and height");
  await expectQuarters(page, BLUE, BLUE, RED, BLUE);

  await page.addStyleTag({ content: "body { --place: 0 0 100% 50% } .wide { --place: 0 0 50% 100% }" });
  await change(page, "mote-layer", { box: "var(--place)" });
  await expectQuarters(page, RED, RED, BLUE, BLUE);
  await change(page, "body", { className: "wide" });
  await expectQuarters(page, RED, BLUE, RED, BLUE);

  const keyframes = [0, 1].map((time) => ({ time: 2 * time, box: [time, time, 0.5, 0.5] }));
  await change(page, "mote-layer", { keyframes });
  await change(page, "mote-fx", { currentTime: 1 });
  await expectQuarters(page, BLUE, BLUE, BLUE, RED);
  await change(page, "mote-layer", { keyframes: null, box: null });
  await expectQuarters(page, RED, RED, RED, RED);
});

test("a clip is a picture on the tag, on a layer, in a list and on a canvas", async ({ page, open }) => {
  await open('<mote-fx class="box" src="/blue.png" shader="/red.fs" clip="/left.png"></mote-fx>');
  await expectQuarters(page, RED, BLUE, RED, BLUE);
  await change(page, "mote-fx", { clipInvert: true });
  await expectQuarters(page, BLUE, RED, BLUE, RED);
  // With no effect of its own, the tag's clip is its layers'.
  await change(page, "mote-fx", { shader: null, layers: [{ shader: "/red.fs", box: [0, 0, 1, 0.5] }] });
  await expectQuarters(page, BLUE, RED, BLUE, BLUE);
  await change(page, "mote-fx", { layers: [{ shader: "/red.fs", clip: "/left.png" }] });
  await expectQuarters(page, RED, BLUE, RED, BLUE);

  const corners = await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    const clip = await (await fetch("/left.png")).blob();
    const player = motefx.mount(canvas, {
      shader: "/red.fs",
      clip,
      clipInvert: true,
      box: [0, 0.5, 1, 0.5],
      fit: "fill",
    });
    const image = await shoot(player, { width: 40, height: 40 });
    return [pixelAt(image, 30, 10), pixelAt(image, 10, 30), pixelAt(image, 30, 30)].map((pixel) => pixel[3]);
  });
  expect(corners).toEqual([0, 0, 255]);
});

test("a layer does not show before its clip has come, and is unclipped if that fails", async ({
  page,
  open,
  server,
}) => {
  let arrive;
  server.routes.set("/slow.png", { ...server.routes.get("/left.png"), wait: new Promise((done) => (arrive = done)) });
  await open('<mote-fx class="box" src="/blue.png" effect="haze" amplitude="0"></mote-fx>');
  await page.evaluate(async () => {
    await one().ready;
    one().insertAdjacentHTML("beforeend", '<mote-layer shader="/red.fs" clip="/slow.png"></mote-layer>');
    await until(() => one("mote-layer").info);
    await ticks(10);
  });
  expect(await quarters(page)).toEqual([BLUE, BLUE, BLUE, BLUE]);
  arrive();
  await expectQuarters(page, RED, BLUE, RED, BLUE);

  const error = await page.evaluate(async () => {
    one("mote-layer").clip = "/missing.png";
    const { code, message } = (await once(one(), "error")).detail;
    return `${code}: ${message}`;
  });
  expect(error).toMatch(/^source-fetch: The clip did not load.*missing\.png/);
  await expectQuarters(page, RED, RED, RED, RED);
  server.routes.set("/missing.png", server.routes.get("/left.png"));
  await change(page, "mote-layer", { clip: "/missing.png" });
  await expectQuarters(page, RED, BLUE, RED, BLUE);
});

test("clip=source with nothing to clip to says so, and shows the effect", async ({ page, open }) => {
  await open('<mote-fx class="box" shader="/red.fs" clip="source"></mote-fx>');
  expect(await page.evaluate(() => outcome(one().ready))).toContain('source-missing: clip="source" needs words');
  await expectQuarters(page, RED, RED, RED, RED);
});

test("a shader's inputs keep the names box and clip", async ({ page, open, server }) => {
  const INPUTS = ["box", "clip"].map((NAME) => ({ NAME, TYPE: "float", DEFAULT: 0 }));
  server.routes.set("/own.fs", { body: isf({ INPUTS }, main("vec4(box, clip, 1, 1)")) });
  const warnings = warningsOf(page);
  await open('<mote-fx class="box" shader="/own.fs" box="1" clip="1"></mote-fx>');
  await page.evaluate(() => one().ready);
  await expectQuarters(page, WHITE, WHITE, WHITE, WHITE);
  expect(warnings).toEqual([]);
});

test("a mask that nothing reads gets one warning", async ({ page, open }) => {
  const warnings = warningsOf(page);
  await open(`<mote-fx class="box" effect="haze" src="/blue.png" mask="/left.png" paused></mote-fx>`);
  await page.evaluate(() => one().ready);
  expect(warnings).toEqual([]);
  for (const effect of ["orb", "bokeh"])
    await page.evaluate((effect) => Object.assign(one(), { effect }).ready, effect);
  await expect.poll(() => warnings).toEqual([expect.stringMatching(/The mask does nothing.*Use clip/)]);
  await page.evaluate(() =>
    one().insertAdjacentHTML("beforeend", '<mote-layer effect="orb" mask="a.png"></mote-layer>'),
  );
  await expect.poll(() => warnings.slice(1)).toEqual([expect.stringMatching(/mask does nothing in orb.*on the tag/)]);
});

for (const deviceScaleFactor of [1, 3]) {
  test.describe(`at a pixel ratio of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor, viewport: { width: 320, height: 220 } });

    for (const [how, attributes, content] of [
      ["a heading", "", `<h1 style="${BIG_WORDS}">HI</h1>`],
      ["text", `text="HI" style="${BIG_WORDS}"`, ""],
    ]) {
      test(`an effect fills ${how} with edges as sharp as the browser's, and it stays text`, async ({ page, open }) => {
        const look = 'effect="gradient" colors="red" grain="0" clip="source"';
        await open(`<mote-fx class="box" ${look} ${attributes}>${content}</mote-fx>
          <h2 class="box" style="${BIG_WORDS}; color: red">HI</h2>`);
        await page.evaluate(() => one().ready);
        const isInk = (red, green) => red > 250 && green < 40;
        const isEdge = (_, green) => green >= 40 && green < 215;
        await expect.poll(async () => share(await screenshot(page.locator("mote-fx")), isInk)).toBeGreaterThan(0.1);
        const [ours, real] = [await screenshot(page.locator("mote-fx")), await screenshot(page.locator("h2"))];
        expect(share(ours, isInk) / share(real, isInk)).toBeCloseTo(1, 1);
        // An edge is at most a pixel wide. The outline of these letters is 1,000 CSS pixels long.
        expect(share(ours, isEdge) * ours.width * ours.height).toBeLessThan(1000 * deviceScaleFactor);
        expect(await page.evaluate(() => canvasOf(one()).width)).toBe(300 * deviceScaleFactor);
        // None of the words' own blue is left at their edges.
        expect(share(ours, (red) => red < 245)).toBe(0);
        await expect(page.locator("mote-fx")).toMatchAriaSnapshot(content ? '- heading "HI"' : "- paragraph: HI");
      });
    }
  });
}
