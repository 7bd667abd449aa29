// The scripts are one build: nothing ships twice, a page has one engine, and two releases never mix.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSync, Visitor } from "rolldown/utils";
import { built, FILES, ofAnotherRelease } from "./dist.js";
import { expect, ROOT, test } from "./fixtures.js";

const SHADER = { shader: "/swap.glsl", src: "/red.png" };
const MODEL = { effect: "explode", src: "/sail.obj", count: 900 };
const SCENE = { scene: '{ "motefx": 3, "layers": [{ "effect": "orb" }] }' };
const MOTION = { effect: "bokeh", audio: "/tone.wav" };
const STALE = /^wasm-load.*Serve all of dist\/ from the same release/i;

const coreRequests = (server) => server.requests.filter((path) => /\/motefx\.(js|wasm)$/.test(path));

/** A minifier leaves these as they are, so they tell which modules a script holds. */
function longStrings(file) {
  const strings = new Set();
  const note = (text) => typeof text === "string" && text.length >= 30 && strings.add(text);
  const visitor = { Literal: ({ value }) => note(value), TemplateElement: ({ value }) => note(value.cooked) };
  new Visitor(visitor).visit(parseSync(file, built(file)).program);
  return strings;
}

function readModules(folder) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true }).filter((path) => /(?<!\.d)\.[jt]s$/.test(path));
  return paths.map((path) => readFileSync(join(ROOT, folder, path), "utf8"));
}

test("no module ships in two of a page's scripts", () => {
  // The worker and the standalone script import nothing, and effects are data.
  const scripts = FILES.filter((file) => file.endsWith(".js") && !/^effects\/|worker|standalone/.test(file));
  const homes = new Map();
  for (const file of scripts) for (const text of longStrings(file)) homes.set(text, [...(homes.get(text) ?? []), file]);
  expect(homes.size).toBeGreaterThan(300);
  const modules = ["www/lib", "node_modules/mediabunny/dist/modules"].flatMap(readModules);
  const isOfOneModule = (text) => modules.filter((code) => code.includes(text)).length === 1;
  expect([...homes].filter(([text, files]) => files.length > 1 && isOfOneModule(text))).toEqual([]);
});

test("with motefx.js?v=2, every part uses the one core and its engine", async ({ open, page, server }) => {
  await open("", { library: false });
  const results = await page.evaluate(
    async (looks) => {
      const { record } = await import("/dist/export.js");
      await loadLibrary("/dist/motefx.js?v=2");
      const words = Object.assign(document.body.appendChild(document.createElement("p")), { textContent: "Words" });
      const tags = [...looks, { effect: "haze" }].map((look) => add({ ...look, paused: true }));
      tags.at(-1).source = words;
      const drawn = await Promise.all(tags.map((tag) => outcome(tag.ready)));
      await motefx.burst(words, { count: 5, duration: 0.1 });
      const film = await record(tags[0], { format: "gif", width: 20, duration: 0.1 });
      return [...drawn, film.type, spy.contexts.length];
    },
    [SHADER, MOTION],
  );
  expect(results).toEqual(["ok", "ok", "ok", "image/gif", 1]);
  const parts = ["burst", "capture", "import", "motion"].map((name) => `/dist/${name}.js`);
  expect(server.requests).toEqual(expect.arrayContaining(parts));
  expect(coreRequests(server)).toEqual(["/dist/motefx.js", "/dist/motefx.wasm"]);
});

test("a second copy of a release starts no second engine", async ({ open, page, server }) => {
  await open('<mote-fx effect="orb" class="box" paused></mote-fx>');
  const isDrawn = await page.evaluate(
    async (look) => {
      await one().ready;
      const copy = await import("/dist/motefx.js?v=2");
      const player = copy.mount(document.body.appendChild(document.createElement("canvas")), look);
      return hasDetail(await shoot(player));
    },
    { ...SHADER, src: "/chart.png" },
  );
  expect(isDrawn).toBe(true);
  expect(coreRequests(server).filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
});

test("two releases on a page each use their own parts", async ({ open, page, server }) => {
  for (const file of FILES) server.routes.set(`/other/${file}`, { body: ofAnotherRelease(file) });
  await open();
  const areDrawn = await page.evaluate(
    async (look) => {
      const other = await import("/other/motefx.js");
      const players = [add(look), other.mount(document.body.appendChild(document.createElement("canvas")), look)];
      return Promise.all(players.map(async (player) => hasDetail(await shoot(player))));
    },
    { ...SHADER, src: "/chart.png" },
  );
  expect(areDrawn).toEqual([true, true]);
  expect(server.requests).toEqual(expect.arrayContaining(["/other/motefx.wasm", "/other/import.js"]));
});

for (const [file, look] of Object.entries({
  "effects/gradient.js": { effect: "gradient" },
  "import.js": SHADER,
  "import.wasm": SHADER,
  "model.wasm": MODEL,
  "model-worker.js": MODEL,
  "model.js": MODEL,
  "motion.js": MOTION,
  "motion.wasm": MOTION,
  "scene.js": SCENE,
  "scene.wasm": SCENE,
})) {
  test(`${file} of another release fails its own widget alone`, async ({ open, page, server }) => {
    server.routes.set(`/dist/${file}`, { body: ofAnotherRelease(file) });
    await open();
    const [error, other] = await page.evaluate(
      (look) => Promise.all([look, { effect: "bokeh" }].map((each) => outcome(add({ ...each, paused: true }).ready))),
      look,
    );
    expect(error).toMatch(STALE);
    expect(error).toContain(file);
    expect(other).toBe("ok");
  });
}

test("motefx.wasm of another release is refused", async ({ open, page, server }) => {
  server.routes.set("/dist/motefx.wasm", { body: ofAnotherRelease("motefx.wasm") });
  await open('<mote-fx effect="orb" class="box"></mote-fx>');
  expect(await page.evaluate(() => outcome(one().ready))).toMatch(STALE);
});

test("export.js of another release refuses to record", async ({ open, page, server }) => {
  server.routes.set("/dist/export.js", { body: ofAnotherRelease("export.js") });
  await open('<mote-fx effect="orb" class="box" paused></mote-fx>');
  expect(await page.evaluate(async () => outcome((await import("/dist/export.js")).record(one())))).toMatch(STALE);
});

test("export.js lists the formats with no core on the page", async ({ open, page, server }) => {
  await open("", { library: false });
  expect(await page.evaluate(async () => (await import("/dist/export.js")).availableFormats())).toContain("gif");
  expect(coreRequests(server)).toEqual([]);
});
