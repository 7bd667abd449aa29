import { serve } from "../../scripts/lib/serve.js";
import { toneFile } from "../../scripts/lib/tone.js";
import { choose, expect, png } from "./fixtures.js";
import { difference, hasDetail } from "./in-page/pixels.js";
import { hasFfmpeg, probe } from "./media.js";
import {
  addWords,
  alert,
  button,
  CHART,
  copiedCode,
  editor,
  expectColor,
  expectOpen,
  file,
  fragmentOf,
  frameOf,
  give,
  linkOf,
  MODEL,
  params,
  savedFile,
  sceneIn,
  showScenes,
  slide,
  slider,
  tabTo,
  test,
  type,
  violations,
  zipOf,
} from "./studio.js";

async function design(page) {
  await choose(page, "haze");
  await choose(page, "water");
  await slide(page, "shine", "0.9");
  await button(page, "Add a layer").click();
  await page.getByRole("combobox", { name: "blend" }).selectOption("screen");
  await slide(page, "opacity", "0.6");
  await slide(page, "seed", "7");
}

test("the copied code has the backdrop, a real <img>, and only the values that differ", async ({ page, start }) => {
  await start();
  await design(page);
  expect(await copiedCode(page)).toBe(`<script type="module" src="motefx/dist/motefx.js"></script>
<mote-fx effect="haze" preset="water" shine="0.9" seed="7" style="display:block;width:100%;aspect-ratio:3/2;background-color:#060609">
  <img src="balloons.svg" alt="Balloons over a lake at sunset" style="display:block;width:100%;aspect-ratio:3/2;object-fit:cover">
  <mote-layer effect="bokeh" preset="dust" blend="screen" opacity="0.6"></mote-layer>
</mote-fx>`);
  await button(page, "Copy code").click();
  await choose(page, "React");
  await expect(page.getByRole("textbox", { name: "Code" })).toHaveValue(
    /<MoteFx\s+effect="haze"\s+preset="water"\s+shine=\{0.9\}.*<img\s+src="\/balloons.svg".*objectFit: "cover" }} \/>/s,
  );
});

test("a saved file carries the pictures in use and no others, and a link says that it cannot", async ({
  page,
  start,
  stranger,
}) => {
  await start({ layers: [{ effect: "gradient", preset: "dunes" }] });
  await give(
    page,
    file(
      "private.png",
      png(8, 8, () => [9, 9, 9]),
    ),
  );
  await give(page, CHART);
  await expect(page.getByText("Other files (1)")).toBeVisible();
  await slide(page, "grain", "0.7");
  const preview = await frameOf(page);
  await button(page, "Share").click();
  await expect(page.getByText("A link cannot carry a picture")).toBeVisible();
  await page.keyboard.press("Escape");
  const [link, saved] = [await linkOf(page), await savedFile(page)];
  expect(JSON.stringify(sceneIn(link)) + saved).not.toContain("private");

  await stranger.goto(link);
  await expect(alert(stranger)).toContainText("not on this device");
  await give(stranger, file("SCENE.TXT", `\ufeff${saved.replaceAll("\n", "\r\n")}`));
  await expectOpen(stranger, "SCENE");
  await expect(alert(stranger)).toBeEmpty();
  expect(difference(await frameOf(stranger), preview).max).toBe(0);
});

test("a shader that is declined, or does not compile, keeps its code and values until it runs", async ({
  page,
  home,
}) => {
  const code = "uniform float level; // = 0.4\nvoid main() { gl_FragColor = vec4(level, 0, 0, 1); }";
  const link = (layer) => home + fragmentOf({ layers: [{ effect: "shader", ...layer }] });
  const held = button(page, "Run this shader");
  for (const name of ["From a link", "From a link 2"]) {
    await page.goto(link({ code, draft: "oops", params: { level: 0.2 } }));
    await button(page, "Only show the code").click();
    await expectOpen(page, name);
    await expect(held).toBeVisible();
  }
  await page.goto(home);
  await expect(editor(page)).toContainText("oops");
  expect(hasDetail(await frameOf(page))).toBe(true);
  expect(await copiedCode(page)).not.toContain("shader");
  await held.click();
  await expectColor(page, [51, 0, 0]);

  await page.goto(link({ code: code.replace("0, 1)", "0, one)"), opacity: 0.999, params: { level: 0.6 } }));
  await button(page, "Run the shader").click();
  await expect(page.locator("#shader-errors")).toContainText("Line 2: 'one'");
  await expect(alert(page)).toBeEmpty();
  await type(page, code);
  await expectColor(page, [153, 0, 0]);

  // One that a layer only remembers waits for a click too.
  await page.goto(home + fragmentOf({ layers: [{ effect: "haze", earlier: { shader: { code: `${code} ` } } }] }));
  await expect.poll(async () => (await params(page)).effect).toBe("haze");
  await choose(page, "shader");
  await expect(held).toBeVisible();
});

test("a damaged or newer scene is explained, and replaces nothing", async ({ page, start }) => {
  await start();
  await choose(page, "bokeh");
  const [base, good] = [page.url().split("#")[0], { motefx: 1, layers: [{ effect: "orb" }] }];
  for (const [fragment, message] of [
    [fragmentOf(good).slice(0, -6), "incomplete"],
    [fragmentOf({ ...good, motefx: 5 }), "newer motefx"],
    [fragmentOf({ ...good, layers: [{ effect: "orb", params: { size: "<b>" } }] }), 'size is "<b>", not a number'],
    [fragmentOf({ ...good, picture: { kind: "url", url: "javascript:alert(1)" } }), "http or https"],
  ]) {
    await page.goto(base + fragment);
    await expect(alert(page)).toContainText(message);
    expect((await params(page)).effect).toBe("bokeh");
  }
  await page.reload();
  await expect(alert(page)).toContainText("http or https");
  expect((await params(page)).effect).toBe("bokeh");
});

test("a link's picture on another site is fetched only once agreed to", async ({ page, home }) => {
  const other = await serve(
    {},
    new Map([["/a.png", { body: png(8, 8, () => [0, 0, 255]), headers: { "access-control-allow-origin": "*" } }]]),
  );
  const link = (seed) =>
    home +
    fragmentOf({
      motefx: 1,
      seed,
      picture: { kind: "url", url: `${other.origin}/a.png` },
      layers: [{ effect: "haze" }],
    });
  await page.goto(link(1));
  await expect(page.getByRole("dialog")).toContainText(new URL(other.origin).host);
  await page.keyboard.press("Escape");
  await expect.poll(async () => (await params(page)).effect).toBe("haze");
  expect(hasDetail(await frameOf(page))).toBe(true);
  expect(other.requests).toEqual([]);
  await page.goto(link(2));
  await button(page, "Load the picture").click();
  await expect.poll(async () => hasDetail(await frameOf(page))).toBe(false);
  other.close();
});

test("text stays text in the page and in code", async ({ page, server, start }) => {
  await start();
  const text = '"></mote-fx><img src=x\nonerror="document.title=1">\n& {1}';
  await addWords(page, text);
  await button(page, "Copy code").click();
  server.routes.set("/any/sub/path/empty.html", {
    body: await page.getByRole("textbox", { name: "Code" }).inputValue(),
  });
  await choose(page, "React");
  expect(await page.getByRole("textbox", { name: "Code" }).inputValue()).toContain(`text={${JSON.stringify(text)}}`);
  await expect(page.locator("img")).toHaveCount(0);
  await page.goto(`${server.origin}/any/sub/path/empty.html`);
  await expect(page.locator("mote-fx")).toHaveAttribute("text", text);
  await expect(page.locator("img")).toHaveCount(0);

  const key = `'><img src=x>`;
  const code = "uniform float level;\nvoid main() { gl_FragColor = vec4(level); }";
  await start({
    steps: [{ words: { text } }, { words: { text } }],
    layers: [{ effect: "shader", isHeld: true, code, keys: { [key]: [{ time: 0, value: key }] } }],
  });
  server.routes.set("/any/sub/path/empty.html", { body: await copiedCode(page) });
  await expect(page.locator("img")).toHaveCount(0);
  await page.goto(`${server.origin}/any/sub/path/empty.html`);
  await expect(page.locator("mote-fx > div > div[style*=cqw]")).toHaveText([text, text]);
  await expect(page.locator("img")).toHaveCount(0);
});

test("dragging, the arrow keys, reset, undo and redo all work on the same scene", async ({ page, start }) => {
  await start();
  await choose(page, "bounce");
  const handle = page.getByRole("button", { name: /Move the emitter/ });
  const box = await page.locator("#preview").boundingBox();
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 4, box.y + box.height / 2, { steps: 2 });
  await page.mouse.up();
  expect(await params(page)).toMatchObject({ x: expect.closeTo(0.25), y: expect.closeTo(0.5) });
  await button(page, "Reset Place").click();
  await handle.press("ArrowRight");
  expect(await params(page)).toMatchObject({ x: 0.52, y: 0.06 });
  await page.keyboard.press("Control+z");
  await button(page, "Undo").click();
  expect((await params(page)).x).toBeCloseTo(0.25);
  await page.keyboard.press("Control+Shift+z");
  expect((await params(page)).x).toBe(0.5);
});

test("a GIF is designed and exported with the keyboard alone", async ({ page, start }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  await start();
  await tabTo(page.getByRole("radio", { name: "explode", exact: true }));
  for (let step = 0; step < 8; step++) await page.keyboard.press("ArrowRight");
  await tabTo(slider(page, "count"));
  await page.keyboard.press("Home");
  expect(await params(page)).toMatchObject({ effect: "bokeh", count: 1 });
  await tabTo(button(page, "Export"));
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("radio", { name: "mp4" }));
  for (let step = 0; step < 2; step++) await page.keyboard.press("ArrowRight");
  await tabTo(page.getByRole("spinbutton", { name: "seconds" }));
  await page.keyboard.type("0.2");
  await tabTo(page.getByRole("checkbox", { name: /Seamless/ }));
  await page.keyboard.press("Space");
  await tabTo(button(page, "Render"));
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  expect(probe(await download.path())).toMatchObject({ codec: "gif", width: 720, height: 480, frames: 6 });
});

for (const width of [390, 1440]) {
  test(`axe finds no violation at ${width} px, and nothing overflows`, async ({ page, start }) => {
    await page.setViewportSize({ width, height: 850 });
    await start();
    await give(page, CHART);
    await give(page, CHART, CHART, file("tone.wav", toneFile()));
    await page.getByText("Other files (1)").click();
    await addWords(page, "Hello");
    await design(page);
    await page.locator("#timeline summary").click();
    await button(page, "Key opacity").click();
    await button(page, "Copy the key").click();
    expect(await violations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    for (const name of ["Share", "Export", "Copy code", "Starters"]) {
      await button(page, name).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      expect(await violations(page)).toEqual([]);
      await page.keyboard.press("Escape");
    }
    await showScenes(page);
    await button(page, "Duplicate Untitled").click();
    await button(page, "Delete Untitled copy").click();
    await expect(button(page, "Undo deleting Untitled copy")).toBeFocused();
    expect(await violations(page)).toEqual([]);
  });
}

test("the editor recompiles, keeps the last working shader, and survives a reload; its link asks first", async ({
  page,
  start,
  stranger,
}) => {
  await start();
  await choose(page, "shader");
  await expect(slider(page, "rings")).toBeVisible();
  await expect(editor(page)).toBeVisible();
  expect(await violations(page)).toEqual([]);
  await type(page, "uniform float level; // = 0.4\nvoid main() {\n gl_FragColor = vec4(level, 0, 0, 1); }");
  await slide(page, "level", "0.2");
  await expectColor(page, [51, 0, 0]);
  expect(await copiedCode(page)).toMatch(/shader="effect-1.glsl" level="0.2"/);
  expect(Object.keys(await zipOf(page))).toEqual(
    expect.arrayContaining(["effect-1.glsl", "motefx/dist/import.wasm", "motefx/dist/effects/gradient.js"]),
  );
  const link = await linkOf(page);

  await type(page, "void main() {\n\n oops; }");
  await expect(page.locator("#shader-errors")).toContainText("Line 3");
  await page.reload();
  await expect(editor(page)).toContainText("oops");
  await expect(page.locator("#shader-errors")).toContainText("Line 3");
  await expectColor(page, [51, 0, 0]);

  await stranger.goto(link);
  await expect(button(stranger, "Run the shader")).toBeVisible();
  expect(await stranger.locator("#preview").evaluate((tag) => tag.shader)).toBe(null);
  await button(stranger, "Run the shader").click();
  await expectColor(stranger, [51, 0, 0]);
});

test("a shader with its vertex shader, a Shadertoy work and a model can be dropped in", async ({ page, start }) => {
  await start();
  await give(
    page,
    file("a.VS", "varying float v; void main() { isf_vertShaderInit(); v = .4; }"),
    file("a.FS", "/*{}*/\r\nvarying float v; void main() { gl_FragColor = vec4(v, 0, 0, 1); }"),
  );
  await expectColor(page, [102, 0, 0]);
  const renderpass = [{ type: "image", code: "void mainImage(out vec4 c, vec2 p) { c = vec4(.2); }" }];
  await give(page, file("work.json", JSON.stringify({ renderpass })));
  await expectColor(page, [51, 51, 51]);
  await give(page, file("shape.obj", MODEL));
  await expect.poll(async () => (await params(page)).effect).toBe("explode");
  const model = await frameOf(page);
  expect([hasDetail(model), model.data[3]]).toEqual([true, 0]);
});
