// No request waits on another that it does not need. Each test holds responses back, and sees what comes meanwhile.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, hold, isf, main, ROOT, test, withoutWebGl } from "./fixtures.js";

const ENGINE = "/dist/motefx.wasm";
const GRADIENT = "/dist/effects/gradient.js";
const partFiles = (name) => [`/dist/${name}.js`, `/dist/${name}.wasm`];
const importing = (path) => isf({ IMPORTED: { art: { PATH: path } } }, main("IMG_THIS_PIXEL(art)"));
const sceneOf = (document) => ({ body: JSON.stringify({ motefx: 3, ...document }) });

const FILES = {
  "/imports.fs": { body: importing("red.png") },
  "/picture.json": sceneOf({
    layers: [{ effect: "glass" }],
    behind: true,
    steps: [{ picture: { kind: "url", url: "red.png" } }],
  }),
  "/shaders.json": sceneOf({
    layers: [
      { effect: "gradient" },
      ...["red.png", "blue.png"].map((path) => ({ effect: "shader", code: importing(path) })),
    ],
  }),
};

const tag = (attributes, content = "") => `<mote-fx ${attributes} class="box" paused>${content}</mote-fx>`;
const contextMade = (page) => expect.poll(() => page.evaluate(() => spy.contexts.length)).toBe(1);
const result = (page) => page.evaluate(() => outcome(one().ready));

// Files that are held are all requested, so none of them waits on another.
for (const [name, markup, held] of [
  ["an effect and its picture", tag('effect="glass" src="/red.png"'), ["/dist/effects/glass.js", "/red.png"]],
  ["keyframes", tag(`effect="gradient" keyframes='[{"time":1,"grain":1}]'`), [GRADIENT, ...partFiles("motion")]],
  ["a shader", tag('shader="/swap.glsl" src="/red.png"'), ["/swap.glsl", "/red.png", ...partFiles("import")]],
  ["the pictures that a shader imports", tag('shader="/imports.fs"'), ["/red.png"]],
  ["a scene file", tag('scene="/orb.motefx.json"'), ["/orb.motefx.json", ...partFiles("scene")]],
  ["a scene's effect and picture", tag('scene="/picture.json"'), ["/dist/effects/glass.js", "/red.png"]],
  ["a scene's effect and what its shaders import", tag('scene="/shaders.json"'), [GRADIENT, "/red.png", "/blue.png"]],
  ["captured HTML", tag('effect="glass" capture', "<p>Words</p>"), ["/dist/effects/glass.js", "/dist/capture.js"]],
  [
    "sprites",
    tag('effect="emitter" sprites="/red.png /blue.png"'),
    ["/dist/effects/emitter.js", "/red.png", "/blue.png"],
  ],
  ["a model's compiler", tag('effect="explode" src="/sail.obj" count="900"'), partFiles("model")],
]) {
  test(`${name}: the requests and the context do not wait for the engine or each other`, async ({
    open,
    page,
    server,
  }) => {
    for (const [path, route] of Object.entries(FILES)) server.routes.set(path, route);
    const paths = [ENGINE, ...held];
    const release = hold(server, paths);
    await open(markup);
    await expect.poll(() => paths.filter((path) => !server.requests.includes(path))).toEqual([]);
    await contextMade(page);
    release();
    expect(await result(page)).toBe("ok");
    await contextMade(page);
  });
}

test("a page with no tag makes no context, and the early one is as the engine would make it", async ({
  open,
  page,
  server,
}) => {
  const release = hold(server, [ENGINE]);
  await open();
  const contexts = await page.evaluate(async () => {
    window.player = motefx.mount(document.body.appendChild(document.createElement("canvas")), { effect: "bokeh" });
    await ticks(10);
    return spy.contexts.length;
  });
  expect(contexts).toBe(0);
  await page.evaluate(() => void add({ effect: "bokeh", paused: true }));
  await contextMade(page);
  release();
  const [early, ...others] = await page.evaluate(async () => {
    await Promise.all([one().ready, player.ready]);
    return spy.contexts.map((context) => context.getContextAttributes());
  });
  expect(others).toEqual([early]);
});

test("a context that is lost before the engine comes is replaced at once", async ({ open, page, server }) => {
  const release = hold(server, [ENGINE, GRADIENT]);
  await open(tag('effect="gradient"'));
  await contextMade(page);
  await page.evaluate(async () => {
    await loseContext();
    // The wait for a restore would never end.
    window.setTimeout = () => 0;
  });
  release();
  expect(await result(page)).toBe("ok");
  expect(await page.evaluate(() => [spy.errors, canvasOf(one()) === spy.contexts[1].canvas])).toEqual([[], true]);
});

test("a browser with no WebGL2 for the early context is told so", async ({ open, page, server }) => {
  const release = hold(server, [ENGINE]);
  await withoutWebGl(page);
  await open(tag('effect="bokeh"'));
  await page.evaluate(() => ticks(10));
  release();
  expect(await result(page)).toMatch(/^no-webgl2/);
});

for (const [name, reply, reason] of [
  ["is cut off", { body: readFileSync(join(ROOT, ENGINE)), cutAt: 5000 }, "check the connection"],
  ["is a web page", { body: "<!doctype html>" }, "such as an HTML page"],
  ["is damaged", { body: "\0asm and no more" }, "It needs WebAssembly with SIMD"],
]) {
  test(`wasm that ${name} as it streams has its own message`, async ({ open, page, server }) => {
    server.routes.set(ENGINE, reply);
    await open(tag('effect="bokeh"'));
    expect(await result(page)).toContain(reason);
  });
}
