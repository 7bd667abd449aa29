// Failures are retried, abandoned work is cancelled, and memory follows what is in use.

import { serve } from "../../scripts/lib/serve.js";
import { expect, isf, main, png, ROUTES, test } from "./fixtures.js";
import { clip, hasFfmpeg } from "./media.js";

const STILL = { effect: "haze", amplitude: 0 };

/** A route that never answers, and counts the requests that are still open. */
function stall(server, ...paths) {
  const stalled = { open: 0, total: 0 };
  const route = ({ socket }) => {
    stalled.open++;
    stalled.total++;
    socket.once("close", () => stalled.open--);
    return { wait: new Promise(() => {}) };
  };
  for (const path of paths) server.routes.set(path, route);
  return stalled;
}

for (const [path, look] of Object.entries({
  "/dist/motefx.wasm": { effect: "bokeh" },
  "/dist/effects/gradient.js": { effect: "gradient", params: { grain: 0.9 } },
  "/dist/import.js": { shader: "/swap.glsl", src: "/red.png" },
  "/dist/import.wasm": { shader: "/swap.glsl", src: "/red.png" },
  "/dist/model.wasm": { effect: "explode", src: "/sail.obj", count: 900 },
  "/dist/motion.wasm": { effect: "bokeh", tween: 1 },
  "/dist/scene.wasm": { scene: "/orb.motefx.json" },
  "/orb.motefx.json": { scene: "/orb.motefx.json" },
  "/swap.glsl": { shader: "/swap.glsl", src: "/red.png" },
  "/red.png": { ...STILL, src: "/red.png" },
})) {
  test(`${path} is tried again by a new tag, by the same value and when back online`, async ({
    open,
    page,
    server,
  }) => {
    for (const how of ["new", "same", "online"]) {
      server.routes.set(path, { status: 503 });
      await open();
      expect(await page.evaluate((look) => outcome(add({ ...look, paused: true }).ready), look)).toMatch(
        /^(wasm-load|source-fetch)/,
      );
      server.routes.delete(path);
      for (const [known, route] of ROUTES) server.routes.set(known, route);
      const result = await page.evaluate(
        async ([look, how]) => {
          const tag = how === "new" ? add({ ...look, paused: true }) : one();
          if (how === "same")
            for (const name of ["effect", "shader", "src", "scene"]) if (look[name]) tag[name] = look[name];
          if (how === "online") dispatchEvent(new Event("online"));
          return [await outcome(tag.ready), !!canvasOf(tag), tag.params.grain === look.params?.grain];
        },
        [look, how],
      );
      expect(result, how).toEqual(["ok", true, true]);
    }
  });
}

for (const [attribute, ending, good] of [
  ["src", "png", "/red.png"],
  ["src", "mp4", "/red.png"],
  ["src", "obj", "/red.png"],
  ["shader", "fs", "/swap.glsl"],
]) {
  test(`six stalled .${ending} files that were given up block nothing`, async ({ open, page, server }) => {
    const paths = [1, 2, 3, 4, 5, 6].map((number) => `/${number}.${ending}`);
    const stalled = stall(server, ...paths);
    await open('<mote-fx effect="haze" src="/green.png" class="box" paused></mote-fx>');
    await page.evaluate(() => one().ready);
    for (const [index, path] of paths.entries()) {
      await page.evaluate(([attribute, path]) => one().setAttribute(attribute, path), [attribute, path]);
      await expect.poll(() => stalled.total).toBeGreaterThan(index);
    }
    await page.evaluate(([attribute, good]) => one().setAttribute(attribute, good), [attribute, good]);
    await expect.poll(() => stalled.open).toBe(0);
    expect(await page.evaluate(() => outcome(one().ready))).toBe("ok");
  });
}

test("a removed tag or layer gives up its downloads, and takes them up when it is back", async ({
  open,
  page,
  server,
}) => {
  const stalled = stall(server, "/slow.png", "/slow.fs", "/layer.fs");
  await open(`<mote-fx id="gone" shader="/slow.fs" src="/slow.png" class="box"></mote-fx>
    <mote-fx effect="orb" class="box" paused><mote-layer shader="/layer.fs"></mote-layer></mote-fx>`);
  await expect.poll(() => stalled.open).toBe(3);
  await page.evaluate(() => {
    window.gone = [one("#gone"), one("mote-layer")];
    for (const each of gone) each.remove();
  });
  await expect.poll(() => stalled.open).toBe(0);
  server.routes.set("/slow.png", server.routes.get("/red.png"));
  for (const path of ["/slow.fs", "/layer.fs"]) server.routes.set(path, server.routes.get("/swap.glsl"));
  const color = await page.evaluate(async () => {
    document.body.appendChild(gone[0]).append(gone[1]);
    await gone[0].ready;
    return pixelAt(await shoot(gone[0]), 9, 9);
  });
  expect(color).toEqual([0, 255, 0, 255]);
});

test("record's signal works while a source stalls", async ({ open, page, server }) => {
  stall(server, "/slow.png");
  await open('<mote-fx effect="haze" src="/slow.png" class="box"></mote-fx>');
  const name = await page.evaluate(async () => {
    const { record } = await import("/dist/export.js");
    return record(one(), { signal: AbortSignal.timeout(200) }).catch((error) => error.name);
  });
  expect(name).toBe("TimeoutError");
});

test("a stalled .vs does not block its shader, and counts when it comes", async ({ open, page, server }) => {
  let release;
  const wait = new Promise((resolve) => {
    release = resolve;
  });
  server.routes.set("/half.fs", { body: isf({}, main("vec4(1)")) });
  server.routes.set("/half.vs", {
    wait,
    body: "void main() { isf_vertShaderInit(); gl_Position.x = isf_FragNormCoord.x; }",
  });
  await open('<mote-fx shader="/half.fs" class="box"></mote-fx>');
  const covered = () => page.evaluate(async () => share(await shoot(one()), (red) => red));
  expect(await covered()).toBe(1);
  release();
  await expect.poll(covered).toBe(0.5);
});

test("a download that is cut, missing or refused is told apart from a bad file", async ({ open, page, server }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  const [video, picture] = [clip("mp4"), png(200, 200, (x, y) => [x * y, x ^ y, y])];
  const other = await serve({}, new Map([["/closed.mp4", { body: video }]]));
  const cases = [
    ["src", "/cut.png", { body: picture, cutAt: 20 }, "source-fetch"],
    ["src", "/cut.obj", { body: "v 0 0 0\n".repeat(999), cutAt: 99 }, "source-fetch"],
    ["src", "/cut.mp4", { body: video, cutAt: 99 }, "source-fetch"],
    ["src", "/gone.mp4", { status: 404 }, "source-fetch"],
    ["src", "/dropped.mp4", ({ socket }) => socket.destroy() && {}, "source-fetch"],
    ["src", "/junk.mp4", { body: "not a video" }, "source-format"],
    ["src", `${other.origin}/gone.mp4`, undefined, "source-fetch"],
    ["src", `${other.origin}/closed.mp4`, undefined, "source-cors"],
    ["shader", "/cut.fs", { body: isf({}, main("vec4(1)")), cutAt: 9 }, "source-fetch"],
  ];
  for (const [, path, route] of cases) server.routes.set(path, route);
  await open(`<mote-fx effect="haze"><video src="/gone.mp4"></video></mote-fx>
    <mote-fx effect="haze"><video><source src="/gone.mp4"></video></mote-fx>`);
  const codes = await page.evaluate(
    (cases) => {
      const children = [...document.querySelectorAll("mote-fx")];
      const tags = cases.map(([attribute, url]) => add({ effect: "explode", src: "/red.png", [attribute]: url }));
      return Promise.all([...tags, ...children].map((tag) => tag.ready.catch((error) => error.code)));
    },
    cases.map((each) => each.slice(0, 2)),
  );
  other.close();
  expect(codes).toEqual([...cases.map((each) => each[3]), "source-fetch", "source-fetch"]);
});

test("videos given as files are freed when replaced, removed or destroyed", async ({ open, page, server }) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  server.routes.set("/steps.webm", { body: clip("webm") });
  await open('<mote-fx effect="haze" class="box"></mote-fx>');
  await page.evaluate(async () => {
    window.urls = new Set();
    const { createObjectURL, revokeObjectURL } = URL;
    URL.createObjectURL = (file) => [...urls.add(createObjectURL(file))].at(-1);
    URL.revokeObjectURL = (url) => urls.delete(url) && revokeObjectURL(url);
    const file = async () => (await fetch("/steps.webm")).blob();
    for (let count = 0; count < 6; count++)
      await Object.assign(one(), { source: await file() })[count % 2 ? "ready" : "paused"];
    const player = motefx.mount(document.createElement("canvas"), { effect: "haze", source: await file() });
    await player.snapshot({ time: 1 });
    player.destroy();
  });
  expect(await page.evaluate(() => urls.size)).toBe(1);
  await page.evaluate(() => Object.assign(window, { tag: one() }).tag.remove());
  await expect.poll(() => page.evaluate(() => urls.size)).toBe(0);
  expect(await page.evaluate(() => outcome(document.body.appendChild(tag).ready))).toBe("ok");
});

test.describe("at pixel ratio 2", () => {
  test.use({ deviceScaleFactor: 2 });

  test("a long list holds only the canvases near the view, and draws again on the way back", async ({ open, page }) => {
    await open();
    const result = await page.evaluate(async (STILL) => {
      const canvases = [];
      const { createElement } = document;
      document.createElement = (name) => {
        const element = createElement.call(document, name);
        if (name === "canvas") canvases.push(element);
        return element;
      };
      const tags = Array.from({ length: 120 }, (_, at) =>
        add({ ...STILL, ...(at % 2 ? { text: "Words" } : { src: "/red.png" }) }),
      );
      let most = 0;
      for (const tag of [...tags.filter((_, at) => at % 4 === 0), tags[1]]) {
        tag.scrollIntoView();
        await until(() => canvasOf(tag));
        // Those that have left are let go of a frame later.
        await ticks(2);
        most = Math.max(
          most,
          canvases.reduce((sum, { width, height }) => sum + width * height * 4, 0),
        );
      }
      return { megabytes: most / 1e6, hasWords: share(await read(canvasOf(tags[1])), (_r, _g, _b, a) => a) > 0 };
    }, STILL);
    expect(result.megabytes).toBeLessThan(45);
    expect(result.hasWords).toBe(true);
  });
});

test("a model is fetched once", async ({ open, page, server }) => {
  await open('<mote-fx effect="explode" src="/sail.obj" count="900" class="box"></mote-fx>');
  await page.evaluate(() => one().ready);
  expect(server.requests.filter((path) => path === "/sail.obj")).toHaveLength(1);
});
