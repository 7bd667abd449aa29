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
  "/shaded.json": sceneOf({
    layers: [{ effect: "shader", code: importing("red.png"), clip: { kind: "url", url: "chart.png" } }],
    steps: ["green.png", "blue.png"].map((url) => ({ picture: { kind: "url", url } })),
  }),
};

const tag = (attributes, content = "") => `<mote-fx ${attributes} class="box" paused>${content}</mote-fx>`;
const contextMade = (page) => expect.poll(() => page.evaluate(() => spy.contexts.length)).toBe(1);
const notAsked = (server, paths) => paths.filter((path) => !server.requests.includes(path));
const timesAsked = (server, path) => server.requests.filter((each) => each === path).length;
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
    await expect.poll(() => notAsked(server, paths)).toEqual([]);
    await contextMade(page);
    release();
    expect(await result(page)).toBe("ok");
    await contextMade(page);
  });
}

/** The library asks twice for a PNG, to see whether it is animated. */
const SQUARE = { body: '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0z"/></svg>' };

for (const [step, first, other] of [
  [undefined, "/a.svg", "/b.svg"],
  [1, "/b.svg", "/a.svg"],
]) {
  test(`a sequence that starts on ${first} asks for that once, and before the motion part comes`, async ({
    open,
    page,
    server,
  }) => {
    for (const path of [first, other]) server.routes.set(path, SQUARE);
    const release = hold(server, [ENGINE, ...partFiles("motion")]);
    await open();
    await page.evaluate((step) => {
      const tag = add({ effect: "explode", count: 100, paused: true, ...(step && { step }) });
      tag.sources = ["/a.svg", { src: new URL("/b.svg", location) }];
    }, step);
    await expect.poll(() => server.requests).toContain(first);
    await contextMade(page);
    expect(server.requests).not.toContain(other);
    release();
    expect([await result(page), timesAsked(server, first)]).toEqual(["ok", 1]);
  });
}

test("a scene's pictures and its motion part do not wait for its shaders", async ({ open, page, server }) => {
  server.routes.set("/shaded.json", FILES["/shaded.json"]);
  const release = hold(server, partFiles("import"));
  await open(tag('scene="/shaded.json"'));
  await expect.poll(() => notAsked(server, ["/green.png", "/chart.png", ...partFiles("motion")])).toEqual([]);
  release();
  expect(await result(page)).toBe("ok");
});

test("a scene's picture is not fetched early if the page has given its own", async ({ open, page, server }) => {
  server.routes.set("/shaded.json", FILES["/shaded.json"]);
  await open(tag('scene="/shaded.json" src="/blue.png"'));
  expect(await result(page)).toBe("ok");
  expect(server.requests).not.toContain("/green.png");
});

test("a burst's sprites and its context wait for none of its files", async ({ open, page, server }) => {
  server.routes.set("/a.svg", SQUARE);
  const paths = [ENGINE, "/dist/burst.js", "/dist/effects/emitter.js", "/a.svg"];
  const release = hold(server, paths);
  await open();
  await page.evaluate(() => {
    // It would give up on its files after three seconds.
    window.display = fakeDisplay(60);
    motefx.burst({ x: 50, y: 50 }, { count: 5, sprites: ["/a.svg", "🎉"] });
  });
  await expect.poll(() => notAsked(server, paths)).toEqual([]);
  await page.evaluate(() => until(() => display.play(1 / 60).then(() => spy.contexts.length)));
  release();
  await page.evaluate(() => until(() => display.play(1 / 60).then(() => spy.draws.length)));
  expect([await page.evaluate(() => spy.contexts.length), timesAsked(server, "/a.svg")]).toEqual([1, 1]);
});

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
