// Programs, textures and uploads: only what a scene draws with, and only while it does.

import { expect, isf, main, test } from "./fixtures.js";

test.beforeEach(({ open }) => open());

test("the first frame waits only for its own programs, and the rest are linked when the page is idle", async ({
  page,
}) => {
  const counts = await page.evaluate(async () => {
    const gl = WebGL2RenderingContext.prototype;
    const { drawArrays } = gl;
    let first;
    gl.drawArrays = function (...args) {
      first ??= { links: spy.links, compiles: spy.compiles };
      drawArrays.apply(this, args);
    };
    await add({ effect: "explode", src: "/chart.png", progress: 0, paused: true }).ready;
    const linksWhenReady = spy.links;
    await until(() => spy.links === spy.programs);
    return { first, linksWhenReady, isMore: spy.links >= 10 };
  });
  expect(counts).toEqual({ first: { links: 1, compiles: 2 }, linksWhenReady: 1, isMore: true });
});

test("a program that a scene does not use cannot stop it, and one that it does stops no other", async ({ page }) => {
  const results = await page.evaluate(async () => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, code) {
      shaderSource.call(this, shader, /u_layer;.*blend_screen|perPatch/s.test(code) ? "refused" : code);
    };
    const look = { effect: "explode", src: "/chart.png", progress: 0.4, count: 5000, paused: true };
    const [plain, morph] = [add(look), add({ ...look, to: "/red.png" })];
    const results = [await outcome(plain.ready), await outcome(morph.ready)];
    await until(() => spy.links === spy.programs);
    morph.to = null;
    return [...results, await outcome(morph.ready), hasDetail(await shoot(plain))];
  });
  expect(results).toEqual(["ok", expect.stringMatching(/^shader/), "ok", true]);
});

test("layers share textures, and they are freed with the layers", async ({ page }) => {
  const counts = await page.evaluate(async () => {
    const [tag, counts] = [add({ paused: true }), []];
    const orbs = (length) => Array(length).fill({ effect: "orb", params: { count: 3 } });
    for (const layers of [orbs(3), orbs(8), [...orbs(1), { shader: "/trail.fs" }], [{ effect: "bokeh" }]]) {
      await Object.assign(tag, { layers }).ready;
      counts.push(spy.objects);
    }
    return counts;
  });
  // A texture and a framebuffer each for the light, its glow, two layers' results, their excess and the glow of that.
  expect([counts[0], counts[1], counts[3]]).toEqual([12, 12, 0]);
});

test("a model and a morph's flights are uploaded once, however many frames are drawn", async ({ page }) => {
  const results = await page.evaluate(async () => {
    const results = [];
    for (const source of [{ src: "/sail.obj" }, { src: "/red.png", to: "/blue.png" }]) {
      const [tag, before] = [add({ effect: "explode", count: 20_000, progress: 0.3, ...source }), spy.tableBytes];
      await tag.ready;
      const first = spy.tableBytes - before;
      const { draws } = await activity();
      results.push({
        isSmall: first > 0 && first < 400_000,
        isMoving: draws > 0,
        later: spy.tableBytes - before - first,
      });
      tag.remove();
    }
    return results;
  });
  expect(results).toEqual(Array(2).fill({ isSmall: true, isMoving: true, later: 0 }));
});

test("a shader on many tags is compiled once, and those that are gone do not pile up", async ({ page, server }) => {
  for (let level = 0; level < 50; level++)
    server.routes.set(`/${level}.glsl`, { body: main(`vec4(${level}. / 255., 0, 0, 1)`) });
  const result = await page.evaluate(async () => {
    const kept = add({ shader: "/0.glsl" });
    await kept.ready;
    const alone = spy.programs;
    await Promise.all([1, 2, 3].map(() => add({ shader: "/0.glsl", size: [9, 9] }).ready));
    const shared = spy.programs - alone;
    const edited = add({ size: [9, 9] });
    for (let level = 1; level < 50; level++) await Object.assign(edited, { shader: `/${level}.glsl` }).ready;
    const compiles = spy.compiles;
    await Object.assign(kept, { seed: 1 }).snapshot();
    return { shared, more: spy.programs - alone, again: spy.compiles - compiles };
  });
  // The snapshot's own program is the one that is new.
  expect(result).toMatchObject({ shared: 0, again: 2 });
  expect(result.more).toBeLessThan(36);
});

test("more imported pictures than a widget has room for are refused by name", async ({ page, server }) => {
  const names = [..."abcdef"];
  const IMPORTED = Object.fromEntries(names.map((name) => [name, { PATH: name === "f" ? "green.png" : "red.png" }]));
  server.routes.set("/six.fs", { body: isf({ IMPORTED }, main("IMG_THIS_PIXEL(f)")) });
  const results = await page.evaluate(async () => {
    const [tag, results] = [add({ paused: true }), []];
    for (const length of [4, 5, 4]) {
      tag.layers = Array(length).fill({ shader: "/six.fs" });
      results.push([
        await outcome(tag.ready),
        await shoot(tag).then(
          (image) => `${pixelAt(image, 5, 5)}`,
          ({ code }) => code,
        ),
      ]);
    }
    return results;
  });
  const drawn = ["ok", "0,255,0,255"];
  expect(results).toEqual([drawn, [expect.stringMatching(/^limit.*30.*24/), "limit"], drawn]);
});
