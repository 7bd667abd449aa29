import { expect, png, runsAll, screenshot, test } from "./fixtures.js";
import { difference, hasDetail, pixelAt } from "./in-page/pixels.js";

const CHILD = '<mote-fx effect="explode" progress="1"><img src="/red.png" alt=""></mote-fx>';
const RED = [255, 0, 0, 255];
const cornerOf = async (page) => pixelAt(await screenshot(page), 9, 9);

test("50 widgets draw on one context, and the page's own context survives", async ({ open, page }) => {
  await open('<div style="display:flex;flex-wrap:wrap;width:1000px"></div>');
  const result = await page.evaluate(async () => {
    const own = document.createElement("canvas").getContext("webgl2");
    const looks = everyLook().filter(({ preset }) => preset === "classic");
    const tags = Array.from({ length: 50 }, (_, index) =>
      add({ ...looks[index % 5], paused: true, size: [100, 100], parent: one("div") }),
    );
    await Promise.all(tags.map((tag) => tag.ready));
    const shown = await Promise.all(
      tags.map(async (tag) => difference(await read(canvasOf(tag)), await shoot(tag)).max),
    );
    return { contexts: spy.contexts.length, isLost: own.isContextLost(), worst: Math.max(...shown) };
  });
  expect(result).toEqual({ contexts: 2, isLost: false, worst: 0 });
  for (const x of [0, 100, 200, 300, 400])
    expect(hasDetail(await screenshot(page, { clip: { x, y: 400, width: 100, height: 100 } }))).toBe(true);
});

test("one widget in sight costs no copy, and handing the canvas over loses no frame", async ({ open, page }) => {
  await open();
  const copies = await page.evaluate(async () => {
    await add({ effect: "bokeh" }).ready;
    add({ effect: "orb" }).style.marginTop = "2000px";
    const { draws, copies } = await activity();
    one().pause();
    await ticks();
    return draws ? copies : "no draws";
  });
  expect(copies).toBe(0);
  const clip = { x: 0, y: 0, width: 300, height: 200 };
  const alone = await screenshot(page, { clip });
  for (const marginTop of ["0", "2000px"]) {
    const { copies } = await page.evaluate((marginTop) => {
      one("[effect=orb]").style.marginTop = marginTop;
      return activity();
    }, marginTop);
    expect(copies > 0).toBe(marginTop === "0");
    expect(difference(await screenshot(page, { clip }), alone).max).toBe(0);
  }
});

test("changes, batches and reconnecting need no new context, compile or fetch", async ({ open, page, server }) => {
  await open();
  const result = await page.evaluate(async () => {
    const tag = add({ effect: "orb", size: [60, 60] });
    await tag.ready;
    const compiles = spy.compiles;
    for (let change = 0; change < 200; change++) {
      tag.set({
        length: change / 20,
        trail: change % 40 < 20 ? "silk" : "beads",
        layout: change % 3 ? "cross" : "swarm",
      });
      if (change % 10 === 0) await ticks(1);
    }
    tag.pause();
    tag.currentTime = 4;
    tag.remove();
    await ticks();
    document.body.append(tag);
    const batch = Array.from({ length: 20 }, () => add({ effect: "orb", size: [30, 30], paused: true }));
    batch[0].remove();
    document.body.append(batch[0]);
    await Promise.all(batch.map((each) => each.ready));
    return {
      compiles: spy.compiles - compiles,
      contexts: spy.contexts.length,
      time: tag.currentTime,
      drawn: [tag, ...batch].every(canvasOf),
    };
  });
  expect(result).toEqual({ compiles: 0, contexts: 1, time: 4, drawn: true });
  expect(server.requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
});

/** Listeners, GL objects, observers and wasm memory, once garbage has been collected. */
async function holdings(page) {
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => ticks(5));
  for (let round = 0; round < 3; round++) await session.send("HeapProfiler.collectGarbage");
  const { jsEventListeners, nodes } = await session.send("Memory.getDOMCounters");
  const own = await page.evaluate(() => ({
    objects: spy.objects,
    observers: spy.observers.size,
    memory: spy.memory.buffer.byteLength,
  }));
  return { listeners: jsEventListeners, nodes, ...own };
}

test("500 mounts leave nothing behind", async ({ open, page }) => {
  await open();
  const cycle = (count) =>
    page.evaluate(async (count) => {
      const looks = everyLook().filter(({ preset }) => preset === "classic");
      for (let done = 0; done < count; done += 10) {
        const tags = [...looks, ...looks].map((look) =>
          add({ ...look, ...(look.src && { src: "/red.png" }), size: [20, 20], controls: true }),
        );
        await Promise.all(tags.map((tag) => tag.ready));
        document.body.replaceChildren();
      }
    }, count);
  await cycle(20);
  const baseline = await holdings(page);
  await cycle(500);
  expect(await holdings(page)).toEqual({ ...baseline, objects: 0, observers: 0 });
});

test("a context that comes back after its player is destroyed is given up, and can be mounted again", async ({
  open,
  page,
}) => {
  await open("<canvas></canvas>");
  const result = await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const first = motefx.mount(canvas, { effect: "bokeh" });
    await first.ready;
    await loseContext();
    first.destroy();
    await restoreContext();
    await ticks(3);
    const isGivenUp = spy.contexts.at(-1).isContextLost();
    const second = motefx.mount(canvas, { effect: "bokeh" });
    await second.ready;
    return { isGivenUp, isDrawn: hasDetail(await shoot(second)) };
  });
  expect(result).toEqual({ isGivenUp: true, isDrawn: true });
});

const CALLS = runsAll ? 10_000 : 1000;

test(`${CALLS} random calls end with no exception and no leak`, async ({ open, page }) => {
  await open();
  await page.evaluate(() => import("/in-page/monkey.js").then(({ monkey }) => monkey(1, 500)));
  const baseline = await holdings(page);
  const { drawn, crashes, held } = await page.evaluate(
    (calls) => import("/in-page/monkey.js").then(({ monkey }) => monkey(2, calls)),
    CALLS,
  );
  expect(crashes).toEqual([]);
  expect(drawn).toBe(true);
  expect(held.players).toBeGreaterThan(1);
  expect(held.objects).toBe(0);
  const { memory, listeners, nodes, ...rest } = await holdings(page);
  expect(rest).toEqual({ objects: 0, observers: 0 });
  expect(listeners).toBeLessThanOrEqual(baseline.listeners);
  expect(nodes).toBeLessThanOrEqual(baseline.nodes);
  expect(memory).toBeLessThan(baseline.memory + 8e6);
});

test("removal while loading, or inside a handler, is quiet and final", async ({ open, page, server }) => {
  let release;
  server.routes.set("/slow.png", {
    body: png(4, 4, () => [9, 9, 9]),
    wait: new Promise((resolve) => (release = resolve)),
  });
  await open();
  await page.evaluate(async () => {
    add({ effect: "orb" }).remove();
    motefx.mount(document.createElement("canvas"), { effect: "orb" }).destroy();
    const slow = add({ effect: "haze", src: "/slow.png" });
    await until(() => spy.contexts.length);
    slow.remove();
  });
  release();
  const result = await page.evaluate(async () => {
    await ticks(10);
    const early = spy.draws.length;
    const tag = add({ effect: "orb" });
    tag.addEventListener("ready", () => tag.remove());
    await tag.ready;
    return { early, later: await activity() };
  });
  expect(result).toEqual({ early: 0, later: { draws: 0, frames: 0, copies: 0 } });
});

test("of five quick sources the last shows, though the first replies last", async ({ open, page, server }) => {
  let release;
  server.routes.set("/slow.png", {
    body: png(4, 4, () => [9, 9, 9]),
    wait: new Promise((resolve) => (release = resolve)),
  });
  await open('<mote-fx effect="haze" amplitude="0" class="box"></mote-fx>');
  await page.evaluate(async () => {
    for (const name of ["slow", "green", "missing", "blue", "red"]) {
      one().src = `/${name}.png`;
      await null;
    }
    await one().ready;
  });
  release();
  await page.evaluate(() => fetch("/slow.png").then(() => ticks(10)));
  expect(await cornerOf(page)).toEqual(RED);
});

test("a paused upload has the same pixels after each of three lost contexts", async ({ open, page }) => {
  await open();
  await page.evaluate(async () => {
    const tag = add({ effect: "explode", paused: true });
    tag.source = await (await fetch("/chart.png")).blob();
    tag.currentTime = 2.4;
    await tag.ready;
  });
  const before = await screenshot(page.locator("mote-fx"));
  expect(hasDetail(before)).toBe(true);
  for (let round = 0; round < 3; round++) {
    await page.evaluate(async () => {
      await loseContext();
      await restoreContext();
      await until(() => canvasOf(one()));
    });
    expect(difference(await screenshot(page.locator("mote-fx")), before).max).toBe(0);
  }
  expect(await page.evaluate(() => [spy.errors, spy.contexts.length])).toEqual([[], 1]);
});

test("a context that never returns gives the fallback, then three new canvases, then an error", async ({
  open,
  page,
}) => {
  await page.clock.install();
  await open(CHILD);
  for (let round = 0; round < 4; round++) {
    await page.waitForFunction(() => canvasOf(one()));
    expect(await cornerOf(page)).not.toEqual(RED);
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1000));
    await page.evaluate(() => {
      spy.contexts.at(-1).loser.loseContext();
      return once(spy.contexts.at(-1).canvas, "webglcontextlost").then(() => {});
    });
    expect(await cornerOf(page)).toEqual(RED);
    await page.clock.runFor(2100);
    await page.clock.resume();
  }
  expect(await page.evaluate(() => [spy.errors.map(({ code }) => code), spy.contexts.length])).toEqual([
    ["context-lost"],
    4,
  ]);
});

test("without WebGL2 there is one error and the picture stays", async ({ open, page }) => {
  await open(CHILD, { library: false });
  const result = await page.evaluate(async () => {
    HTMLCanvasElement.prototype.getContext = () => null;
    await loadLibrary();
    return [await outcome(one().ready), await outcome(one().snapshot()), await activity(), spy.errors.length];
  });
  expect(result).toEqual([
    expect.stringMatching(/^no-webgl2/),
    expect.stringMatching(/^no-webgl2/),
    { draws: 0, frames: 0, copies: 0 },
    1,
  ]);
  expect(await cornerOf(page)).toEqual(RED);
});

test("a panic in Rust gives one error, the fallback, and no further calls", async ({ open, page }) => {
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  await open(CHILD);
  const result = await page.evaluate(async () => {
    await one().ready;
    // The engine counts on no page code running while it draws.
    WebGL2RenderingContext.prototype.drawArrays = () => one().currentTime;
    one().set({ progress: 0.3 });
    await until(() => spy.errors.length);
    const memory = new Uint8Array(spy.memory.buffer).slice();
    one().set({ progress: 0.5 });
    one().currentTime = 2;
    await one().play();
    const { frames } = await activity();
    const isUntouched = new Uint8Array(spy.memory.buffer).every((byte, index) => byte === memory[index]);
    return { codes: spy.errors.map(({ code }) => code), frames, isUntouched, ready: await outcome(one().ready) };
  });
  expect(result).toEqual({
    codes: ["crashed"],
    frames: 0,
    isUntouched: true,
    ready: expect.stringMatching(/^crashed.*unreachable/),
  });
  expect(logged.join()).toMatch(/src.bindings.engine.page\.rs:\d+:\d+:\s+RefCell already borrowed/);

  expect(await cornerOf(page)).toEqual(RED);
});

test("a tag that changes just as it has to give up the shared canvas still becomes ready", async ({ open, page }) => {
  await open();
  const isReady = await page.evaluate(async () => {
    const [first, second] = [add({ effect: "bokeh", paused: true }), add({ effect: "bokeh", paused: true })];
    await Promise.all([first.ready, second.ready]);
    second.style.display = "none";
    await ticks(5);
    second.style.display = "";
    first.preset = "snow";
    // It has the tag look at the page at once.
    second.snapshot({ width: 9 });
    return Promise.race([first.ready.then(() => true), ticks(120)]);
  });
  expect(isReady).toBe(true);
});
