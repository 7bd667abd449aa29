import { expect, test } from "./fixtures.js";

/** Glides go by `performance.now()`, which these tests set by hand. */
async function start({ open, page }, html) {
  await open(html);
  await page.evaluate(async () => {
    await one().ready;
    let nowMs = performance.now();
    performance.now = () => nowMs;
    window.pass = (seconds) => {
      nowMs += seconds * 1000;
    };
    window.levelOf = async (tag) => {
      const [high, low] = await colorOf(tag);
      return Math.round((((high + low / 255) / 255) * 3 - 1) * 1000) / 1000;
    };
  });
}

const METER = '<mote-fx shader="/meter.fs" level="0" class="box" paused></mote-fx>';

test("set glides from the present value, and one that overtakes it starts with no jump", async ({ open, page }) => {
  await start({ open, page }, METER);
  const seen = await page.evaluate(async () => {
    const [tag, seen] = [one(), []];
    const look = async () => seen.push([Math.round(tag.params.level * 1000) / 1000, await levelOf(tag)]);
    const first = tag.set({ level: 1 }, { duration: 100, easing: "linear" });
    await look();
    pass(25);
    await look();
    const second = tag.set({ level: -0.75 }, { duration: 100, easing: "steps(2)" });
    await first;
    await look();
    pass(60);
    await look();
    tag.set({ level: 2 });
    await second;
    await look();
    await tag.set({ level: 1 }, { duration: 0.05 });
    await look();
    return seen;
  });
  expect(seen).toEqual([0, 0.25, 0.25, -0.25, 2, 1].map((level) => [level, expect.closeTo(level, 2)]));
});

test("tween glides presets and attributes, on layers too, and a choice that is sent on never jumps", async ({
  open,
  page,
}) => {
  await start(
    { open, page },
    '<mote-fx effect="orb" preset="idle" style="width:90px;height:90px" paused><mote-layer effect="bokeh" dim="0" count="1"></mote-layer></mote-fx>',
  );
  const { rates, size, jumps, change } = await page.evaluate(async () => {
    const [tag, layer] = [one(), one("mote-layer")];
    Object.assign(tag, { tween: 100, preset: "thinking" });
    layer.setAttribute("size", "0.02");
    await tag.ready;
    const rates = [tag.params.rate];
    pass(50);
    const size = layer.params.size;
    rates.push(tag.params.rate);
    pass(50);
    rates.push(tag.params.rate);

    const [jumps, first] = [[], await shoot(tag)];
    for (const layout of ["ring", "atom", "vortex", "atom"]) {
      const before = await shoot(tag);
      tag.set({ layout });
      jumps.push(difference(before, await shoot(tag)).max);
      pass(40);
    }
    return { rates, size, jumps, change: difference(first, await shoot(tag)).max };
  });
  // `ease` is 0.8024 of the way at half time.
  expect(rates).toEqual([0.4, 0.4 + 2.6 * 0.8024, 3].map((rate) => expect.closeTo(rate, 2)));
  expect(size).toBeCloseTo(0.12 - 0.1 * 0.8024, 3);
  expect(jumps).toEqual([0, 0, 0, 0]);
  expect(change).toBeGreaterThan(50);
});

test("glides are instant under reduced motion, and a bad one applies nothing", async ({ open, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await start({ open, page }, METER.replace("paused", 'tween="100"'));
  const [levels, errors] = await page.evaluate(async () => {
    const [tag, levels] = [one(), []];
    for (const [level, options] of [
      [1, { duration: 100 }],
      [2],
      [0, { duration: "slow" }],
      [0, { duration: 1, easing: "boing" }],
    ]) {
      await tag.set({ level }, options);
      levels.push(tag.params.level);
    }
    return [levels, spy.errors.map(({ message }) => message)];
  });
  expect(levels).toEqual([1, 2, 2, 2]);
  expect(errors).toEqual([expect.stringContaining("duration"), expect.stringContaining("easing")]);
});

test("GSAP and Motion drive params, with no readback, upload or compile for a write", async ({ open, page }) => {
  await open(
    '<script src="/node_modules/motion/dist/motion.js"></script><mote-fx effect="explode" count="2000" quality="full" src="/chart.png" progress="0.1" background="gold" class="box"></mote-fx>',
  );
  const result = await page.evaluate(async () => {
    const [tag, { gsap }] = [one(), await import("/node_modules/gsap/index.js")];
    await tag.ready;
    await activity();
    let readbacks = 0;
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      const { getImageData } = prototype;
      prototype.getImageData = function (...args) {
        readbacks++;
        return getImageData.apply(this, args);
      };
    }
    const [earlier, work] = [tag.params, () => [spy.uploads, spy.compiles, readbacks]];
    const before = work();
    const timeline = gsap.timeline({ paused: true, defaults: { duration: 1, ease: "none" } });
    timeline.to(tag.params, { progress: 0.5, ember: "rgb(0,0,255)" }).to(tag.params, { progress: 0.3 });
    const scrubbed = [];
    for (const timeS of [0.5, 1, 1.5]) {
      timeline.time(timeS);
      await ticks(2);
      scrubbed.push(tag.params.progress);
    }
    await Motion.animate(tag.params, { progress: 1, background: "#00ff00" }, { duration: 0.2 });
    await ticks(2);
    const extra = work().map((count, at) => count - before[at]);
    return {
      scrubbed,
      extra,
      earlier: earlier.progress,
      color: await colorOf(tag),
      copy: structuredClone(tag.params).progress,
      errors: spy.errors,
    };
  });
  expect(result).toEqual({
    scrubbed: [0.3, 0.5, 0.4],
    extra: [0, 0, 0],
    earlier: 0.1,
    color: [0, 255, 0, 255],
    copy: 1,
    errors: [],
  });
});

test("a glide through eight layers allocates under 20 kB a frame", async ({ open, page }) => {
  const layers = '<mote-layer effect="bokeh" count="2"></mote-layer>'.repeat(8);
  await open(`<mote-fx effect="orb" count="2" style="width:24px;height:24px">${layers}</mote-fx>`);
  await page.evaluate(async () => {
    await one().ready;
    await one().set({ size: 0.1 }, { duration: 0.01 });
    one().tween = 600;
    one().set({ size: 0.2, color1: "tomato" });
    for (const layer of document.querySelectorAll("mote-layer")) layer.setAttribute("preset", "snow");
    await ticks(5);
  });
  const size = () => page.evaluate(() => one().params.size);
  const before = await size();
  const session = await page.context().newCDPSession(page);
  const everything = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  await session.send("HeapProfiler.startSampling", { samplingInterval: 256, ...everything });
  const FRAMES = 30;
  await page.evaluate((frames) => ticks(frames), FRAMES);
  const { profile } = await session.send("HeapProfiler.stopSampling");
  const bytesUnder = ({ selfSize, children }) => children.reduce((sum, child) => sum + bytesUnder(child), selfSize);
  expect(await size()).toBeGreaterThan(before);
  expect(bytesUnder(profile.head) / FRAMES).toBeLessThan(20_000);
});
