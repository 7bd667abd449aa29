import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { serve } from "../../scripts/lib/serve.js";
import { choose, expect, png, ROUTES, test } from "./fixtures.js";
import { difference, hasDetail } from "./in-page/pixels.js";
import { hasFfmpeg, probe } from "./media.js";

const CHART = { name: 'my "chart" #1.png', mimeType: "image/png", buffer: new Map(ROUTES).get("/chart.png").body };
const button = (page, name) => page.getByRole("button", { name, exact: true });
const slide = (page, name, value) => page.getByRole("slider", { name, exact: true }).fill(value);
const params = (page) => page.locator("#preview").evaluate((tag) => ({ effect: tag.effect, ...tag.params }));
const fragmentOf = (scene) => `#scene=${deflateSync(JSON.stringify(scene)).toString("base64url")}`;
const hasUpload = (page) =>
  expect.poll(() => page.locator("#preview").evaluate((tag) => tag.source?.name)).toBe(CHART.name);

async function frameOf(page) {
  await page.waitForFunction(() => document.querySelector("mote-fx")?.snapshot);
  const encoded = await page
    .locator("mote-fx")
    .evaluate(async (tag) =>
      new Uint8Array(await (await tag.snapshot({ width: 240, height: 160, time: 1.7 })).arrayBuffer()).toBase64(),
    );
  return PNG.sync.read(Buffer.from(encoded, "base64"));
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return download.path();
}

// Nothing moves, which keeps a software renderer quick.
test.use({ reducedMotion: "reduce", viewport: { width: 1200, height: 800 } });
test.beforeEach(({ page, server }) => page.goto(`${server.origin}/any/sub/path/`));

async function design(page) {
  await choose(page, "haze");
  await choose(page, "water");
  await slide(page, "shine", "0.9");
  await button(page, "Add a layer").click();
  await page.getByRole("combobox", { name: "blend" }).selectOption("screen");
  await slide(page, "opacity", "0.6");
  await slide(page, "seed", "7");
}

test("the copied HTML and the link give the preview's frame, from only the values that differ", async ({
  page,
  server,
  browser,
}) => {
  await design(page);
  const preview = await frameOf(page);
  await button(page, "Copy code").click();
  const html = await page.getByRole("textbox", { name: "Code" }).inputValue();
  expect(html).toBe(`<script type="module" src="motefx/dist/motefx.js"></script>
<mote-fx effect="haze" preset="water" shine="0.9" src="balloons.svg" seed="7" style="display:block;aspect-ratio:3/2">
  <mote-layer effect="bokeh" preset="dust" blend="screen" opacity="0.6"></mote-layer>
</mote-fx>`);
  await choose(page, "React");
  await expect(page.getByRole("textbox", { name: "Code" })).toHaveValue(
    /<mote-fx effect="haze" preset="water" shine=\{0.9\}.*aspectRatio: "3\/2"/,
  );
  await page.keyboard.press("Escape");
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  server.routes.set("/any/sub/path/empty.html", { body: html });
  const stranger = await browser.newPage({ reducedMotion: "reduce" });
  await stranger.goto(`${server.origin}/any/sub/path/empty.html`);
  expect(difference(await frameOf(stranger), preview).max).toBe(0);
  await stranger.goto(link);
  await expect.poll(async () => difference(await frameOf(stranger), preview).max).toBe(0);
  await stranger.close();
});

test("an upload survives a reload, the zip and a saved file, and a link says that it cannot carry it", async ({
  page,
  server,
  browser,
}) => {
  await page.locator("#file").setInputFiles(CHART);
  await hasUpload(page);
  await design(page);
  const preview = await frameOf(page);
  await page.reload();
  await hasUpload(page);
  expect(difference(await frameOf(page), preview).max).toBe(0);

  await button(page, "Copy code").click();
  const files = unzipSync(readFileSync(await downloaded(page, "Download zip")));
  await page.keyboard.press("Escape");
  await button(page, "Share").click();
  await expect(page.getByText("A link cannot carry a picture")).toBeVisible();
  const [link, saved] = [
    await page.getByRole("textbox", { name: "Link" }).inputValue(),
    await downloaded(page, "Save as a file"),
  ];

  const host = await serve({}, new Map(Object.entries(files).map(([name, body]) => [`/site/${name}`, { body }])));
  const stranger = await browser.newPage({ reducedMotion: "reduce" });
  await stranger.goto(`${host.origin}/site/index.html`);
  expect(difference(await frameOf(stranger), preview).max).toBe(0);
  host.close();
  await stranger.goto(link);
  await expect(stranger.getByRole("alert")).toContainText("not on this device");
  await stranger.locator("#file").setInputFiles({
    name: "SCENE.JSON",
    mimeType: "",
    buffer: Buffer.from(`\ufeff${readFileSync(saved, "utf8").replaceAll("\n", "\r\n")}`),
  });
  await hasUpload(stranger);
  expect(difference(await frameOf(stranger), preview).max).toBe(0);
  await stranger.close();
  expect(server.requests.filter((path) => /export|\.glsl|three/.test(path))).toEqual([]);
});

test("a shader effect has presets and controls, and travels in a link and a zip", async ({ page, browser }) => {
  await choose(page, "gradient");
  await choose(page, "dunes");
  await slide(page, "grain", "0.7");
  await page.getByRole("combobox", { name: "pattern" }).selectOption("silk");
  await expect
    .poll(() => params(page))
    .toMatchObject({ effect: "gradient", grain: 0.7, pattern: "silk", direction: 10 });
  const preview = await frameOf(page);
  await button(page, "Copy code").click();
  const files = unzipSync(readFileSync(await downloaded(page, "Download zip")));
  await page.keyboard.press("Escape");
  await button(page, "Share").click();
  const host = await serve({}, new Map(Object.entries(files).map(([name, body]) => [`/${name}`, { body }])));
  const stranger = await browser.newPage({ reducedMotion: "reduce" });
  for (const url of [`${host.origin}/index.html`, await page.getByRole("textbox", { name: "Link" }).inputValue()]) {
    await stranger.goto(url);
    await expect.poll(async () => difference(await frameOf(stranger), preview).max).toBe(0);
  }
  host.close();
  await stranger.close();
});

test("a format 1 scene opens whole, with its own values and not the preset's", async ({ page }) => {
  const layer = {
    effect: "orb",
    preset: "a preset since removed",
    blend: "normal",
    opacity: 1,
    params: { layout: "atom", count: 5, size: 0.07, color1: "#123456" },
  };
  const scene = {
    motefx: 1,
    aspect: "1:1",
    backdrop: "light",
    fit: "cover",
    seed: 3,
    speed: 2,
    trigger: "loop",
    picture: { kind: "sample" },
    behind: false,
    layers: [layer],
  };
  await page.goto(`${page.url()}${fragmentOf(scene)}`);
  await expect.poll(() => params(page)).toMatchObject({ effect: "orb", ...layer.params });
  expect(
    await page.locator("#preview").evaluate((tag) => [tag.seed, tag.speed, tag.offsetWidth - tag.offsetHeight]),
  ).toEqual([3, 2, 0]);
  await expect(page.getByRole("combobox", { name: "Backdrop" })).toHaveValue("light");
});

test("a shader that is declined, or does not compile, keeps its code and values until it runs", async ({ page }) => {
  const code = "uniform float level; // = 0.4\nvoid main() { gl_FragColor = vec4(level, 0, 0, 1); }";
  const link = (layer) =>
    page.url().split("#")[0] + fragmentOf({ motefx: 1, layers: [{ effect: "shader", ...layer }] });
  const [editor, held] = [page.getByRole("textbox", { name: "Shader code" }), button(page, "Run this shader")];
  const red = async () => (await frameOf(page)).data[0];
  for (let visit = 0; visit < 2; visit++) {
    await page.goto(link({ code, draft: "oops", params: { level: 0.2 } }));
    await button(page, "Only show the code").click();
    await expect(held).toBeVisible();
  }
  await expect.poll(() => page.evaluate(() => sessionStorage.getItem("motefx.scene"))).toContain("isHeld");
  await page.goto(page.url().split("#")[0]);
  await expect(editor).toContainText("oops");
  expect(hasDetail(await frameOf(page))).toBe(true);
  await held.click();
  await expect.poll(red).toBe(51);

  await page.goto(link({ code: code.replace("0, 1)", "0, one)"), opacity: 0.999, params: { level: 0.6 } }));
  await button(page, "Run the shader").click();
  await expect(page.locator("#shader-errors")).toContainText("Line 2: 'one'");
  await expect(page.getByRole("alert")).toBeHidden();
  await editor.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
  await expect.poll(red).toBe(153);
});

test("a moved value is dropped when an edit gives its input another type", async ({ page }) => {
  const type = async (input) => {
    await page.getByRole("textbox", { name: "Shader code" }).press("ControlOrMeta+a");
    const header = JSON.stringify({ INPUTS: [{ NAME: "level", ...input }] });
    await page.keyboard.insertText(`/*${header}*/ void main() { gl_FragColor = vec4(level, 0, 0, 1); }`);
  };
  await choose(page, "shader");
  await type({ TYPE: "float", DEFAULT: 0.4 });
  await slide(page, "level", "0.2");
  await type({ TYPE: "long", VALUES: [0, 1], DEFAULT: 1 });
  await expect
    .poll(() => page.evaluate(() => JSON.parse(sessionStorage.getItem("motefx.scene")).layers[0].params))
    .toEqual({ level: 1 });
});

test("a damaged or newer scene is explained, and replaces nothing", async ({ page }) => {
  await choose(page, "bokeh");
  const [base, good] = [page.url().split("#")[0], { motefx: 1, layers: [{ effect: "orb" }] }];
  for (const [fragment, message] of [
    [fragmentOf(good).slice(0, -6), "incomplete"],
    [fragmentOf({ ...good, motefx: 2 }), "newer motefx"],
    [fragmentOf({ ...good, layers: [{ effect: "orb", params: { size: "<b>" } }] }), "size is not a number"],
    [fragmentOf({ ...good, picture: { kind: "url", url: "javascript:alert(1)" } }), "http or https"],
  ]) {
    await page.goto(base + fragment);
    await expect(page.getByRole("alert")).toContainText(message);
    expect((await params(page)).effect).toBe("bokeh");
  }
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("http or https");
  expect((await params(page)).effect).toBe("bokeh");
});

test("a link's picture on another site is fetched only once agreed to", async ({ page }) => {
  const other = await serve(
    {},
    new Map([["/a.png", { body: png(8, 8, () => [0, 0, 255]), headers: { "access-control-allow-origin": "*" } }]]),
  );
  const base = page.url();
  const link = (seed) =>
    base +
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

test("text stays text in the page and in code", async ({ page, server }) => {
  const text = '"></mote-fx><img src=x onerror="document.title=1"> & {1}';
  await page.getByRole("textbox", { name: "words" }).fill(text);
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
});

test("dragging, the arrow keys, reset, undo and redo all work on the same scene", async ({ page }) => {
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
  expect(await params(page)).toMatchObject({ x: 0.52, y: 0.97 });
  await page.keyboard.press("Control+z");
  await button(page, "Undo").click();
  expect((await params(page)).x).toBeCloseTo(0.25);
  await page.keyboard.press("Control+Shift+z");
  expect((await params(page)).x).toBe(0.5);
});

test("a GIF is designed and exported with the keyboard alone", async ({ page }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  const tabTo = async (locator) => {
    for (
      let presses = 0;
      presses < 120 && !(await locator.evaluate((each) => each === document.activeElement));
      presses++
    )
      await page.keyboard.press("Tab");
    await expect(locator).toBeFocused();
  };
  await tabTo(page.getByRole("radio", { name: "explode", exact: true }));
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  await tabTo(page.getByRole("slider", { name: "count", exact: true }));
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
  expect((await params(page)).period).toBeCloseTo(0.2);
});

for (const width of [390, 1440]) {
  test(`axe finds no violation at ${width} px, and nothing overflows`, async ({ page }) => {
    await page.setViewportSize({ width, height: 850 });
    const violations = async () =>
      (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    await design(page);
    expect(await violations()).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    for (const name of ["Share", "Export", "Copy code"]) {
      await button(page, name).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      expect(await violations()).toEqual([]);
      await page.keyboard.press("Escape");
    }
  });
}

test("the editor recompiles, keeps the last working shader, survives a reload, and travels in a link and a zip", async ({
  page,
  browser,
}) => {
  const editor = page.getByRole("textbox", { name: "Shader code" });
  const type = async (code) => {
    await editor.press("ControlOrMeta+a");
    await page.keyboard.insertText(code);
  };
  const red = async (where) => (await frameOf(where)).data[0];
  await choose(page, "shader");
  await expect(page.getByRole("slider", { name: "rings", exact: true })).toBeVisible();
  expect(
    (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
  ).toEqual([]);
  await type("uniform float level; // = 0.4\nvoid main() {\n gl_FragColor = vec4(level, 0, 0, 1); }");
  await slide(page, "level", "0.2");
  await expect.poll(() => red(page)).toBe(51);

  await button(page, "Copy code").click();
  await expect(page.getByRole("textbox", { name: "Code", exact: true })).toHaveValue(
    /shader="effect-1.glsl" level="0.2"/,
  );
  expect(Object.keys(unzipSync(readFileSync(await downloaded(page, "Download zip"))))).toEqual(
    expect.arrayContaining(["effect-1.glsl", "motefx/dist/import.wasm"]),
  );
  await page.keyboard.press("Escape");
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");

  await type("void main() {\n\n oops; }");
  await expect(page.locator("#shader-errors")).toContainText("Line 3");
  await page.reload();
  await expect(editor).toContainText("oops");
  await expect(page.locator("#shader-errors")).toContainText("Line 3");
  expect(await red(page)).toBe(51);

  const stranger = await browser.newPage({ reducedMotion: "reduce" });
  await stranger.goto(link);
  await expect(button(stranger, "Run the shader")).toBeVisible();
  expect(await stranger.locator("#preview").evaluate((tag) => tag.shader)).toBe(null);
  await button(stranger, "Run the shader").click();
  await expect.poll(() => red(stranger)).toBe(51);
  await stranger.close();
});

test("a shader with its vertex shader, a Shadertoy work and a model can be dropped in", async ({ page }) => {
  const file = (name, text) => ({ name, mimeType: "", buffer: Buffer.from(text) });
  await page
    .locator("#file")
    .setInputFiles([
      file("a.VS", "varying float v; void main() { isf_vertShaderInit(); v = .4; }"),
      file("a.FS", "/*{}*/\r\nvarying float v; void main() { gl_FragColor = vec4(v, 0, 0, 1); }"),
    ]);
  await expect.poll(async () => (await frameOf(page)).data[0]).toBe(102);
  const renderpass = [{ type: "image", code: "void mainImage(out vec4 c, vec2 p) { c = vec4(.2); }" }];
  await page.locator("#file").setInputFiles(file("work.json", JSON.stringify({ renderpass })));
  await expect.poll(async () => (await frameOf(page)).data[0]).toBe(51);
  await page.locator("#file").setInputFiles(file("shape.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"));
  await expect.poll(async () => (await params(page)).effect).toBe("explode");
  const model = await frameOf(page);
  expect([hasDetail(model), model.data[3]]).toEqual([true, 0]);
});
