// The preview always shows the edit, and the panel says so where it cannot.

import { choose, expect, IMAGE, isf, main } from "./fixtures.js";
import { centreOf, difference, hasDetail, share } from "./in-page/pixels.js";
import {
  addWords,
  alert,
  BLUE,
  box,
  button,
  copiedCode,
  drop,
  editor,
  expectColor,
  file,
  flat,
  frameOf,
  GREEN,
  give,
  MODEL,
  params,
  redShader,
  STILL,
  select,
  slide,
  slider,
  stepNames,
  test,
  timeOf,
  type,
} from "./studio.js";

const now = (page) => frameOf(page, {});
const isOpaque = (_r, _g, _b, alpha) => alpha > 128;

test("a photo and the moment stay through every effect, and a paused bounce shows each edit", async ({
  page,
  start,
}) => {
  await start(STILL);
  await give(page, flat("green.png", GREEN));
  await expectColor(page, GREEN);
  await slide(page, "Time", "3");
  for (const effect of ["orb", "bokeh", "bounce"]) {
    await choose(page, effect);
    expect(share(await now(page), (_, green, __, alpha) => green > 200 && alpha > 250)).toBeGreaterThan(0.3);
    expect(await timeOf(page)).toBe(3);
  }
  const behind = page.getByRole("checkbox", { name: "Show the picture behind it" });
  await page.locator("#effects").evaluate((tabs) => tabs.scrollIntoView());
  await expect(behind).toBeInViewport();
  await behind.uncheck();

  const before = centreOf(await now(page), isOpaque);
  await slide(page, "gravity", "-30");
  expect(centreOf(await now(page), isOpaque).y).toBeLessThan(before.y - 0.1);
  await button(page, "Move the emitter: drag, or use the arrow keys").hover();
  await page.mouse.down();
  await page.mouse.move(0, 300);
  await page.mouse.up();
  const moved = await now(page);
  expect(centreOf(moved, isOpaque).x).toBeLessThan(before.x - 0.1);
  const size = { width: undefined, height: undefined };
  expect(difference(await frameOf(page, size), await frameOf(page, { ...size, time: 3 })).mean).toBeLessThan(0.5);
});

test("the clock and progress carry on when the bottom layer's opacity or place changes", async ({ page, start }) => {
  await start({ layers: [{ effect: "explode", params: { count: 500 } }, { effect: "haze" }] });
  await slide(page, "Time", "2");
  const progress = await box(page, "progress value").inputValue();
  expect(Number(progress)).toBeGreaterThan(0.3);
  for (const change of [
    () => slide(page, "opacity", "0.5"),
    () => slide(page, "opacity", "1"),
    () => button(page, "Raise layer").click(),
  ]) {
    await change();
    await now(page);
    expect(await timeOf(page)).toBe(2);
    await expect(box(page, "progress value")).toHaveValue(progress);
  }
  await button(page, "Undo").click();
  await expect(page.getByRole("radio", { name: "1. explode" })).toBeChecked();

  await page.locator("#preview").evaluate((tag) => Object.assign(tag, { currentTime: 47 }).play());
  await button(page, "Pause").click();
  await slider(page, "Time").hover();
  await page.mouse.down();
  await page.mouse.move(0, 0);
  await page.mouse.up();
  expect(await timeOf(page)).toBe(0);
});

test("a playing pile is replayed for its own values and for no other, and the scrubber follows", async ({
  page,
  start,
}) => {
  await start({
    length: 30,
    layers: [{ effect: "bounce", preset: "ballpit", params: { count: 9 } }, { effect: "haze" }],
  });
  await slide(page, "Time", "14");
  await slider(page, "Time").dispatchEvent("input");
  await button(page, "Play").click();
  await select(page, "Backdrop", "light");
  await expect.poll(async () => Number(await slider(page, "Time").inputValue())).toBeGreaterThan(14.1);
  await slide(page, "gravity", "-9");
  expect(centreOf(await now(page), isOpaque).y).toBeLessThan(0.3);
});

test("an address is taken for what it holds, a slow one says so, and an open dialog follows the scene", async ({
  page,
  start,
  server,
}) => {
  await start(STILL);
  const enter = async (path) => {
    await page.getByRole("textbox", { name: "address" }).fill(path && server.origin + path);
    await page.keyboard.press("Enter");
  };
  server.routes.set("/media/1", { body: MODEL });
  await enter("/media/1");
  await expect.poll(() => copiedCode(page)).toMatch(/<mote-fx effect="explode" src="[^"]*media\/1"/);
  await enter("");
  await expect.poll(() => copiedCode(page)).toContain("balloons.svg");

  let arrive;
  server.routes.set("/slow.png", {
    body: flat("", BLUE).buffer,
    wait: new Promise((resolve) => {
      arrive = resolve;
    }),
  });
  await start({ ...STILL, steps: [{ picture: { kind: "url", url: `${server.origin}/slow.png` } }] });
  await expect(alert(page)).toContainText("still loading");
  arrive();
  await expect(alert(page)).toBeEmpty();
  await button(page, "Copy code").click();
  await drop(page.getByRole("dialog"), flat("green.png", GREEN), file("bad.fs", redShader("nope")));
  await expect(page.getByRole("textbox", { name: "Code", exact: true })).toHaveValue(/green.png/);
  await expect(page.getByRole("dialog")).toContainText("A shader that is not running is left out");
});

test("what would seem dead is explained at its control, until its cause has gone", async ({ page, start }) => {
  // Of explode's loops, only a cloud's goes to the end of the run.
  await start({ layers: [{ effect: "explode", params: { count: 500, motion: "cloud" } }] });
  const expectNote = (name, note) => expect(slider(page, name)).toHaveAccessibleDescription(note);
  await slide(page, "Time", "3.5");
  await expectNote("Time", /run its course/);
  await give(page, flat("green.png", GREEN));
  await expectNote("Time", /at rest/);
  await select(page, "motion", "sweep");
  await expectColor(page, GREEN, {});
  await slide(page, "progress", "0.3");
  for (const name of ["Time", "duration"]) await expectNote(name, /progress is set/);
  await button(page, "Reset progress").click();
  await slide(page, "period", "4");
  await expectNote("duration", /period is set/);
  await select(page, "trigger", "click");
  await expectNote("Time", /Press Play, then click/);
  await expectNote("duration", "");
  await page.getByLabel("Mask", { exact: true }).setInputFiles(flat("mask.png", [0, 0, 0]));
  await expect(page.getByLabel("Mask", { exact: true })).toHaveAccessibleDescription(
    /Only haze and shaders use the mask/,
  );
  await choose(page, "haze");
  await expect(page.locator("#slot-note")).toBeEmpty();
  expect(await copiedCode(page)).toContain('mask="mask.png"');
  await addWords(page, "Unbreakable".repeat(4));
  await expectNote("font size", /Held to/);
});

test("every file that is dropped is used or named, by its content", async ({ page, start }) => {
  await start({ layers: [{ effect: "explode", params: { count: 5000 } }] });
  expect(await page.locator("#file").getAttribute("accept")).toBe(null);
  await drop(
    page.locator("body"),
    flat("a.jpg", GREEN),
    file("junk.bin", [0, 1, 2]),
    flat("b", BLUE),
    flat("c.png", [9, 9, 9]),
  );
  await expect(alert(page)).toContainText(/"junk.bin" is in a format/);
  expect(await stepNames(page)).toEqual(["a.jpg", "b", "c.png"]);
  await expectColor(page, GREEN, { time: 0 });
  await expectColor(page, BLUE, { time: 6 });
  for (const _ of [1, 2]) await button(page, "Remove the step").click();
  await drop(page.locator("[data-slot=to]"), flat("red.png", [255, 0, 0]));
  await expectColor(page, [255, 0, 0], { time: 3.5 });
  await expect(alert(page)).toBeEmpty();

  await give(page, file("cow.mtl", "newmtl hide\nKd 1 1 1"), flat("hide.png", BLUE), file("cow.txt", MODEL));
  await expect(alert(page)).toContainText(/"cow.mtl" was not used.*"hide.png"/s);
  const alone = await frameOf(page, { time: 0 });
  expect([hasDetail(alone), alone.data[3]]).toEqual([true, 0]);
  await button(page, "Add a layer").click();
  await button(page, "Lower layer").click();
  for (const [effect, cornerAlpha] of [
    ["gradient", 255],
    ["haze", 0],
  ]) {
    await choose(page, effect);
    const { data } = await frameOf(page, { time: 0 });
    const solid = [...alone.data.keys()].filter((at) => at % 4 === 1 && alone.data[at + 2] === 255);
    expect(solid.length).toBeGreaterThan(100);
    expect([Math.max(...solid.map((at) => Math.abs(data[at] - alone.data[at]))) < 3, data[3]]).toEqual([
      true,
      cornerAlpha,
    ]);
  }
  await button(page, "Remove layer").click();

  const swap = isf({ INPUTS: [IMAGE] }, main("IMG_THIS_PIXEL(inputImage).gbra"));
  for (const [name, green] of [
    ["swap.txt", 50],
    ["swap.isf", 100],
    ["swap.fsh", 150],
  ]) {
    await give(page, file(name, `${swap} // ${name}`, "text/plain"), flat(`${green}.png`, [0, green, 0]));
    await expect(page.locator("#steps label")).toHaveAttribute("title", `${green}.png`);
    await expectColor(page, [green, 0, 0]);
    await expect(editor(page)).toContainText(name);
  }
});

test("a shader's controls follow its inputs, and its typos have their line", async ({ page, start }) => {
  await start(STILL);
  await choose(page, "shader");
  const withInput = (input) =>
    isf({ INPUTS: [{ NAME: "level", ...input }] }, main("vec4(float(level) / 10., 0, 0, 1)"));
  await type(page, withInput({ TYPE: "float", DEFAULT: 2, MAX: 10, MIN: 0, LABEL: "How <much>" }));
  await slide(page, "How <much>", "8");
  await type(page, withInput({ TYPE: "float", DEFAULT: 2, MAX: 4, MIN: 0 }));
  await expect(box(page, "level value")).toHaveValue("4");
  await type(page, withInput({ TYPE: "float", DEFAULT: 2, MAX: 40, MIN: 0 }));
  await expect(box(page, "level value")).toHaveValue("8");
  await type(page, withInput({ TYPE: "long", DEFAULT: 2, VALUES: [2, 6] }));
  await select(page, "level", "6");
  await expectColor(page, [153, 0, 0]);
  await type(page, withInput({ TYPE: "long", DEFAULT: 2, VALUES: [2, 8] }));
  await expectColor(page, [51, 0, 0]);
  await select(page, "level", "8");
  await expectColor(page, [204, 0, 0]);
  const transition = (size) =>
    `uniform float size; // = ${size}\nvec4 transition(vec2 at) { return vec4(size, 0, 0, 1); }`;
  await type(page, transition(0.2));
  await slide(page, "size", "0.6");
  await type(page, transition(0.4));
  await expectColor(page, [102, 0, 0], { time: 1.5 });
  await expect(alert(page)).toBeEmpty();

  const good =
    '/*{ "INPUTS": [\n{ "NAME": "a", "TYPE": "float" }\n] }*/\nvoid main() {\n  gl_FragColor = vec4(a);\n}\n\n';
  for (const [right, wrong, error] of [
    ["float", "flaot", /^Line 2: .*flaot/],
    ["main", "mian", /^Line 4: .*mian/],
    ["}\n\n", "\n", /^Line 5: .*} or a ; is missing/],
  ]) {
    await type(page, good.replace(right, wrong));
    await expect(page.locator("#shader-errors")).toHaveText(error);
    await expect(page.locator(".cm-lintRange-error").first()).toBeAttached();
  }
  await type(page, good);
  await expect(page.locator("#shader-errors")).toBeEmpty();
});

test("a message goes with its cause, and what did not happen is never said to have", async ({
  page,
  start,
  server,
}) => {
  await start(STILL);
  await give(page, file("shape.obj", MODEL));
  await expect(alert(page)).toContainText("Your haze is kept");
  await choose(page, "haze");
  await expect(alert(page)).toHaveText(/^haze needs a picture/);
  await button(page, "Remove the step").click();
  await expect(alert(page)).toBeEmpty();

  await page.route(/\/(editor|export)-[\w-]+\.js$/, (route) => route.abort());
  const noise = Buffer.from(Array.from({ length: 99_000 }, (_, at) => (Math.sin(at) * 1e9) & 255)).toString("base64");
  await give(page, file("long.fs", `${redShader(1)} // ${noise}`));
  await expect(page.locator("#shader-errors")).toHaveText(/^The editor could not be loaded/);
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("too long for a link");
  await expect(page.locator("#link-status")).toBeEmpty();
  await page.keyboard.press("Escape");
  await button(page, "Export").click();
  await expect(page.locator("#export-status")).toHaveText(/^The encoders could not be loaded/);
  await page.keyboard.press("Escape");
  server.routes.set("/any/sub/path/motefx/dist/burst.js", { status: 503 });
  await button(page, "Copy code").click();
  await button(page, "Download zip").click();
  await expect(page.locator("#code-status")).toHaveText(/could not be saved.*burst.js.*503/);

  await expect(page.getByText("The playground could not be loaded")).toBeHidden();
  await page.route(/\/index-[\w-]+\.js$/, (route) => route.abort());
  await page.reload();
  await expect(page.getByText("The playground could not be loaded")).toBeVisible();
});

test("number boxes step and read as people expect, and a drag is undone whole", async ({ page, start }) => {
  await start({ layers: [{ effect: "haze" }] });
  await box(page, "amplitude value").press("ArrowUp");
  expect((await params(page)).amplitude).toBe(0.0051);
  for (const [name, typed, shown] of [
    ["rate", "1,5", "1.5"],
    ["amplitude", "0.00002", "0.00002"],
    ["rate", "fast", "1.5"],
  ]) {
    await box(page, `${name} value`).fill(typed);
    await page.keyboard.press("Enter");
    await expect(box(page, `${name} value`)).toHaveValue(shown);
    expect((await params(page))[name]).toBe(Number(shown));
  }
  await expect(slider(page, "rate")).toHaveAccessibleDescription('"fast" is not a number.');

  await slider(page, "shine").hover();
  await page.mouse.down();
  const { x, y, width } = await slider(page, "shine").boundingBox();
  await page.waitForTimeout(1000);
  await page.mouse.move(x + width, y);
  await page.mouse.up();
  expect((await params(page)).shine).toBe(1);
  await button(page, "Undo").click();
  expect((await params(page)).shine).toBe(0.2);

  await choose(page, "orb");
  await slider(page, "count").press("Home");
  await slider(page, "count").press("ArrowRight");
  expect((await params(page)).count).toBe(2);
});

test("the layout holds from 320 px and in landscape, and no label breaks", async ({ page, start }) => {
  await start({ aspect: "9:16", layers: [{ effect: "bounce", params: { count: 5 } }, { effect: "haze" }] });
  for (const [width, height] of [
    [320, 568],
    [667, 331],
    [568, 300],
  ]) {
    await page.setViewportSize({ width, height });
    const layout = await page.evaluate(() => {
      const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
      const lines = (label) => {
        const range = document.createRange();
        range.selectNodeContents(label);
        return range.getClientRects().length;
      };
      const sticksOut = (element) =>
        element.getBoundingClientRect().right > innerWidth || element.scrollWidth > element.clientWidth;
      return {
        outside: all("html, header, header button:not(#open-scenes), .transport, .side, #timeline, #time-note")
          .filter(sticksOut)
          .map(({ outerHTML }) => outerHTML.slice(0, 40)),
        broken: all(".control > label")
          .filter((label) => lines(label) > 1)
          .map(({ textContent }) => textContent),
        heights: all("#frame, .side").map(({ clientHeight }) => clientHeight > 170),
      };
    });
    expect(layout).toEqual({ outside: [], broken: [], heights: [true, true] });
  }
});
