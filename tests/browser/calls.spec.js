// Every promise settles, and every error has a code and names its cause.

import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, ROOT, test } from "./fixtures.js";

const STILL = 'effect="haze" amplitude="0"';
const NOT_DISPLAYED = expect.stringMatching(/^source-format.*not displayed/);

test("no value of any member freezes the page, or throws an error with no code", async ({ open, page }) => {
  await open();
  const faults = await page.evaluate(async () => {
    const faults = [];
    const members =
      "source to mask sources layers keyframes audio step tween interval scrollTarget currentTime src text";
    for (const name of members.split(" ")) {
      for (const value of [NaN, 0, true, {}, [NaN], () => {}, 5n]) {
        const tag = add({ effect: "haze", amplitude: 0, src: "/red.png", size: [9, 9] });
        const note = (error) => typeof error.code !== "string" && faults.push(`${name}: ${error}`);
        tag.addEventListener("error", (event) => event.preventDefault() ?? note(event.detail));
        let wakes = 0;
        const { queueMicrotask } = window;
        window.queueMicrotask = (run) =>
          ++wakes === 999 ? faults.push(`${name} loops`) : wakes < 999 && queueMicrotask(run);
        await (async () => Object.assign(tag, { [name]: value }))().catch(note);
        await new Promise((resume) => setTimeout(resume));
        window.queueMicrotask = queueMicrotask;
        tag.remove();
      }
    }
    return faults;
  });
  expect(faults).toEqual([]);
  expect(await page.evaluate(() => outcome(Object.assign(add({ effect: "haze" }), { source: NaN }).ready))).toMatch(
    /^invalid-value: "NaN" is not a source/,
  );
});

test("a call with a wrong argument names it, and null is no options", async ({ open, page }) => {
  await open(`<p hidden></p><canvas></canvas><mote-fx ${STILL} src="/red.png" class="box"></mote-fx>`);
  const ends = await page.evaluate(() => {
    const { dissolve, burst, mount, setBasePath } = motefx;
    const [place, signal] = [{ x: 0, y: 0 }, new AbortController()];
    const calls = [
      () => dissolve(null),
      () => dissolve("#id"),
      () => dissolve(document.querySelectorAll("p")),
      () => dissolve(one("p"), { signal }),
      () => dissolve(one("p"), 2),
      () => burst(place, { signal }),
      () => burst(place, "stars"),
      () => one().snapshot(300),
      () => mount(one("canvas"), "orb"),
      () => setBasePath(null),
      () => dissolve(one("p"), null),
      () => burst(place, { count: 0, signal: null }),
      () => one().snapshot(null),
      () => one().snapshot({ width: null, time: null }),
      () => mount(one("canvas"), null).destroy(),
    ];
    return Promise.all(calls.map(async (call) => outcome((async () => call())())));
  });
  const causes = [
    /element/,
    /querySelector/,
    /NodeList/,
    /signal/,
    /options/,
    /signal/,
    /options/,
    /options/,
    /options/,
    /folder/,
  ];
  const refusals = causes.map(({ source }) => expect.stringMatching(`^invalid-value.*${source}`));
  expect(ends).toEqual([...refusals, ...Array(5).fill("ok")]);
});

test("words and HTML in a hidden panel are ready, refuse a snapshot, and are drawn once shown", async ({
  open,
  page,
}) => {
  const red = '<p style="margin:0;height:40px;background:red">Red</p>';
  await open(`<div hidden><mote-fx ${STILL} capture>${red}</mote-fx><mote-fx ${STILL} text="Words" class="box"></mote-fx>
    <mote-fx ${STILL} sequence>${red}<p>Two</p></mote-fx></div><mote-fx ${STILL} class="box"></mote-fx>`);
  const result = await page.evaluate(async () => {
    const { record } = await import("/dist/export.js");
    const tags = [...document.querySelectorAll("mote-fx")];
    tags[3].source = one("p");
    const each = (call) => Promise.all(tags.map((tag) => Promise.race([outcome(call(tag)), ticks(300)])));
    const hidden = [await each((tag) => tag.ready), await each((tag) => tag.snapshot({ time: 0 }))];
    one("div").hidden = false;
    await until(() => tags.every(canvasOf));
    const colors = await Promise.all([0, 2, 3].map((index) => colorOf(tags[index])));
    const recording = record(tags[2], { format: "zip", width: 20, fps: 2, onProgress: () => tags[2].remove() });
    return [...hidden, colors, await Promise.race([outcome(recording), ticks(300)]), spy.errors];
  });
  expect(result).toEqual([
    Array(4).fill("ok"),
    Array(4).fill(NOT_DISPLAYED),
    Array(3).fill([255, 0, 0, 255]),
    NOT_DISPLAYED,
    [],
  ]);
});

test("words in a closed <details> are drawn when it opens, and no lazy picture keeps a promise waiting", async ({
  open,
  page,
}) => {
  await open(`<details><mote-fx ${STILL} text="█" class="box" style="font-size:99px;color:red"></mote-fx></details>
    <div hidden><mote-fx ${STILL}><img loading="lazy" src="/green.png"></mote-fx><mote-fx ${STILL}><img data-src="/red.png"></mote-fx></div>
    <mote-fx ${STILL} style="margin-top:20000px"><img loading="lazy" src="/blue.png" width="60" height="40"></mote-fx>`);
  const result = await page.evaluate(async () => {
    const [words, lazy, waiting, far] = document.querySelectorAll("mote-fx");
    const soon = (promise) => Promise.race([promise, ticks(300)]);
    const ends = await soon(Promise.all([words.ready, lazy.ready, waiting.ready, waiting.snapshot()].map(outcome)));
    one("details").open = true;
    await until(() => canvasOf(words));
    return [ends, await colorOf(words), await soon(colorOf(far))];
  });
  expect(result).toEqual([
    ["ok", "ok", "ok", NOT_DISPLAYED],
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ]);
});

test("a burst and a glide end while a file stalls, and in the end so does ready", async ({ open, page, server }) => {
  const never = { wait: new Promise(() => {}) };
  for (const file of ["motefx.wasm", "motion.js"]) server.routes.set(`/dist/${file}`, never);
  await page.clock.install();
  await open('<mote-fx effect="bokeh" class="box"></mote-fx>');
  await page.evaluate(() => {
    window.ends = {};
    const calls = { burst: motefx.burst({ x: 9, y: 9 }), glide: one().set({ size: 0.2 }, { duration: 1 }) };
    for (const [name, call] of Object.entries({ ...calls, ready: one().ready }))
      outcome(call).then((end) => Object.assign(ends, { [name]: end }));
  });
  await page.clock.fastForward(4000);
  expect(await page.evaluate(() => [ends, one().params.size])).toEqual([{ burst: "ok", glide: "ok" }, 0.2]);
  await page.clock.fastForward(60_000);
  expect(await page.evaluate(() => ends.ready)).toMatch(/^wasm-load.*did not load/);
});

for (const format of ["iife", "esm"]) {
  test(`esbuild's ${format} output says what it lacks, and draws with one line`, async ({ open, page, server }) => {
    const start = async (line) => {
      const contents = `import * as motefx from "./motefx.js"; ${line}`;
      const options = { stdin: { contents, resolveDir: join(ROOT, "dist") }, bundle: true, format, write: false };
      server.routes.set("/app/main.js", { body: buildSync({ ...options, logLevel: "silent" }).outputFiles[0].text });
      const script = `<script src="/app/main.js" ${format === "esm" ? 'type="module"' : ""}></script>`;
      await open(`<mote-fx effect="gradient" paused tween="1" class="box"></mote-fx>${script}`, { library: false });
      return page.evaluate(() => outcome(one().ready));
    };
    expect(await start("")).toMatch(/^wasm-load.*setBasePath/);
    expect(await start('motefx.setBasePath("/dist")')).toBe("ok");
  });
}
