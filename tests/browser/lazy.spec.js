// The parts that load on first use, with no bundler. package.spec.js has them in Vite and webpack.

import { join } from "node:path";
import { serve } from "../../scripts/lib/serve.js";
import { built, RELEASE } from "./dist.js";
import { expect, ROOT, test } from "./fixtures.js";

const fetched = (server) => server.requests.filter((path) => path.startsWith("/dist/")).sort();
const CORE = ["/dist/motefx.js", "/dist/motefx.wasm"];

test("a shader effect costs other pages its name and its stand-in, and its own pages one small file", async ({
  open,
  page,
  server,
}) => {
  await open('<mote-fx effect="orb" class="box" paused></mote-fx>');
  await page.evaluate(() => one().ready);
  expect(fetched(server)).toEqual(CORE);
  // The core has only what its stand-in needs: its colours, its pattern and its direction.
  for (const text of ["grain:.14", "toOklab"])
    expect(
      [built("effects/gradient.js"), built("motefx.js"), built("motefx.wasm")].map((file) => file.includes(text)),
    ).toEqual([true, false, false]);
  await page.evaluate(() => Promise.all([1, 2].map(() => add({ effect: "gradient", paused: true }).ready)));
  expect(fetched(server)).toEqual(["/dist/effects/gradient.js", ...CORE]);
});

test("its values can be given before it has loaded, in every way", async ({ open, page }) => {
  await open(`<mote-fx effect="gradient" preset="dunes" grain="0.9" class="box" paused>
    <mote-layer effect="gradient" color-2="teal" opacity="0.5"></mote-layer></mote-fx>`);
  const result = await page.evaluate(async () => {
    const [tag, layer] = [one(), one("mote-layer")];
    tag.set({ swirl: 7 });
    const player = motefx.mount(document.createElement("canvas"), { effect: "gradient", params: { pattern: "silk" } });
    const wrong = add({ effect: "gradient", preset: "dune" });
    await Promise.all([tag.ready, player.ready]);
    const before = await read(canvasOf(tag));
    layer.setAttribute("softness", "0.1");
    const { pattern, grain, swirl } = tag.params;
    const values = [pattern, grain, swirl, layer.params.color2, layer.params.softness, player.params.pattern];
    tag.setAttribute("direction", "180");
    await until(async () => difference(await shoot(tag), before).mean > 5);
    return [values, await outcome(wrong.ready), await outcome(add({ effect: "gradent" }).ready)];
  });
  expect(result).toEqual([
    ["waves", 0.9, 1, "teal", 0.1, "silk"],
    expect.stringMatching(/^unknown-preset.*dunes/),
    expect.stringMatching(/^unknown-effect.*gradient/),
  ]);
});

test("a layer that acts on one that is still loading waits for it", async ({ open, page }) => {
  await open();
  const isDrawn = await page.evaluate(async () =>
    hasDetail(await shoot(Object.assign(add({}), { layers: [{ effect: "gradient" }, { effect: "haze" }] }))),
  );
  expect(isDrawn).toBe(true);
});

for (const [name, reply, error] of [
  ["missing", { status: 404 }, /^wasm-load.*effects\/gradient\.js/],
  [
    "damaged",
    {
      body: `export const info = { params: {}, presets: {} }, shader = { info, plan: [9], code: {} }, RELEASE = "${RELEASE}";`,
    },
    /^invalid-value.*same release/,
  ],
]) {
  test(`a shader effect's file that is ${name} fails its own widget alone`, async ({ open, page, server }) => {
    server.routes.set("/dist/effects/gradient.js", reply);
    await open();
    const results = await page.evaluate(async () => {
      const [tag, other] = [add({ effect: "gradient" }), add({ effect: "bokeh" })];
      const results = [await outcome(tag.ready), await outcome(other.ready)];
      return [...results, await outcome(Object.assign(tag, { effect: "orb" }).ready), hasDetail(await shoot(tag))];
    });
    expect(results).toEqual([expect.stringMatching(error), "ok", "ok", true]);
  });
}

for (const [name, isElsewhere, workerSource, workers] of [
  ["in a worker", false, "'self'", 1],
  ["in a worker when the library is on another origin", true, "blob:", 1],
  ["on the page where the policy allows no worker", false, "'none'", 0],
]) {
  test(`a model is compiled ${name}`, async ({ open, page }) => {
    const other = await serve({ "/dist/": join(ROOT, "dist") }, new Map(), { "access-control-allow-origin": "*" });
    const policy = `script-src 'self' 'wasm-unsafe-eval' ${other.origin}; worker-src ${workerSource} ${isElsewhere ? other.origin : ""}`;
    await open("", { headers: { "content-security-policy": policy }, library: false });
    const result = await page.evaluate(
      async (origin) => {
        let answers = 0;
        window.Worker = class extends Worker {
          constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => data.payload && answers++);
          }
        };
        await loadLibrary(`${origin}/dist/motefx.js`);
        return [hasDetail(await shoot(add({ effect: "explode", src: "/sail.obj", count: 9000 }), {}, "#000")), answers];
      },
      isElsewhere ? other.origin : "",
    );
    other.close();
    expect(result).toEqual([true, workers]);
    await expect.poll(() => page.workers().length).toBe(0);
  });
}
