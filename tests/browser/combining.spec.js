import { expect, png, screenshot, test } from "./fixtures.js";
import { barFont } from "./fonts.js";
import { difference } from "./in-page/pixels.js";

for (const [name, ground] of [
  ["opaque", [30, 60, 90]],
  ["transparent", [0, 0, 0, 0]],
]) {
  test(`a morph between ${name} pictures matches both ends and carries a patch across`, async ({
    open,
    page,
    server,
  }) => {
    const marked = (width, height, centre) =>
      png(width, height, (x, y) =>
        Math.abs(x - centre) < height / 8 && Math.abs(y - height / 2) < height / 8 ? [255, 0, 0] : ground,
      );
    server.routes.set("/from.png", { body: marked(300, 200, 60) });
    server.routes.set("/to.png", { body: marked(800, 400, 580) });
    await open();
    const result = await page.evaluate(async () => {
      const tag = add({ effect: "explode", src: "/from.png", to: "/to.png", count: 40_000, glow: 0, paused: true });
      const at = (progress) => tag.set({ progress }) ?? shoot(tag);
      const plain = (src) => shoot(add({ effect: "haze", amplitude: 0, src }));
      const [from, to] = [await plain("/from.png"), await plain("/to.png")];
      const ends = [difference(await at(0), from).max, difference(await at(1), to).max];
      const nearEnds = [difference(await at(0.01), from).mean, difference(await at(0.99), to).mean];
      const middle = await at(0.5);
      const red = (left, right) => {
        let count = 0;
        for (let x = left; x < right; x++)
          for (let y = 0; y < 200; y++) count += pixelAt(middle, x, y)[0] > 130 && pixelAt(middle, x, y)[3] > 100;
        return count;
      };
      await loseContext();
      await restoreContext();
      return {
        ends,
        nearEnds,
        places: [red(0, 85), red(85, 215), red(215, 300)],
        restored: difference(await at(0.5), middle).max,
      };
    });
    expect(result).toMatchObject({ ends: [0, 0], restored: 0 });
    expect(Math.max(...result.nearEnds)).toBeLessThan(0.5);
    expect(result.places[1]).toBeGreaterThan(Math.max(800, 5 * (result.places[0] + result.places[2])));
  });
}

test("blend modes and opacity are those of CSS", async ({ open, page }) => {
  await open();
  const faults = await page.evaluate(async () => {
    const tag = add({ src: "/chart.png", paused: true });
    const chart = await createImageBitmap(await (await fetch("/chart.png")).blob());
    const faults = [];
    for (const blend of ["normal", "screen", "add", "multiply", "overlay", "lighten", "darken", "difference"]) {
      for (const opacity of blend === "add" ? [1] : [1, 0.4]) {
        tag.layers = [{ effect: "bounce", blend, opacity, params: { rate: 0, background: "#c86432", dim: 1 } }];
        const context = new OffscreenCanvas(300, 200).getContext("2d");
        context.drawImage(chart, 0, 0);
        Object.assign(context, {
          globalCompositeOperation: { normal: "source-over", add: "lighter" }[blend] ?? blend,
          globalAlpha: opacity,
          fillStyle: "#c86432",
        });
        context.fillRect(0, 0, 300, 200);
        const { max } = difference(await shoot(tag), context.getImageData(0, 0, 300, 200));
        if (max > 2) faults.push({ blend, opacity, max });
      }
    }
    return faults;
  });
  expect(faults).toEqual([]);
});

test("haze and explode act on all that is beneath them, and layers change live", async ({ open, page }) => {
  await open(`<mote-fx class="box" paused><mote-layer id="lights" effect="bokeh"></mote-layer>
    <mote-layer id="balls" effect="bounce" preset="ballpit"></mote-layer><mote-layer id="top" effect="haze" preset="classic" amplitude="0.02"></mote-layer></mote-fx>`);
  const result = await page.evaluate(async () => {
    const [tag, top] = [one(), one("#top")];
    tag.currentTime = 2.5;
    const shimmering = await shoot(tag);
    top.remove();
    await tag.ready;
    const beneath = await tag.snapshot();
    const alone = (attributes) =>
      shoot(Object.assign(add({ ...attributes, paused: true }), { source: beneath }), { time: 2.5 }, "#000");
    const hazed = difference(shimmering, await alone({ effect: "haze", preset: "classic", amplitude: 0.02 })).max;
    Object.assign(tag.appendChild(top), { effect: "explode", preset: null }).set({ progress: 0.4, count: 60_000 });
    const exploded = difference(
      await shoot(tag, {}, "#000"),
      await alone({ effect: "explode", progress: 0.4, count: 60_000 }),
    ).max;
    const ordered = await shoot(tag);
    await loseContext();
    await restoreContext();
    const restored = difference(await shoot(tag), ordered).max;
    const timed = difference(await shoot(tag, { time: 2.5 }), ordered).max;
    tag.append(one("#balls"));
    const reordered = difference(await shoot(tag), ordered).mean;
    tag.append(...Array.from({ length: 6 }, () => one("#lights").cloneNode()));
    return { hazed, exploded, restored, timed, reordered, tooMany: await outcome(tag.ready) };
  });
  expect(result).toMatchObject({ restored: 0, timed: 0, tooMany: expect.stringMatching(/^limit.*8/) });
  expect(Math.max(result.hazed, result.exploded)).toBeLessThanOrEqual(12);
  expect(result.reordered).toBeGreaterThan(5);
});

test("mount takes the same layers", async ({ open, page }) => {
  await open(
    '<mote-fx class="box" src="/chart.png"><mote-layer effect="haze"></mote-layer><mote-layer effect="orb" size="0.1" blend="screen" opacity="0.6"></mote-layer></mote-fx>',
  );
  const { max } = await page.evaluate(async () => {
    const layers = [{ effect: "haze" }, { effect: "orb", blend: "screen", opacity: 0.6, params: { size: 0.1 } }];
    const player = motefx.mount(document.createElement("canvas"), { src: "/chart.png", layers });
    const moment = { width: 150, height: 100, time: 1 };
    return difference(await shoot(player, moment), await shoot(one(), moment));
  });
  expect(max).toBe(0);
});

test("a mask keeps haze to where it is white", async ({ open, page, server }) => {
  server.routes.set("/mask.png", { body: png(300, 200, (x) => Array(3).fill(x < 150 ? 0 : 255)) });
  await open();
  const changed = await page.evaluate(async () => {
    const plain = await shoot(add({ effect: "haze", amplitude: 0, src: "/chart.png" }));
    const { data } = await shoot(add({ effect: "haze", amplitude: 0.03, src: "/chart.png", mask: "/mask.png" }), {
      time: 1,
    });
    const changed = [0, 0];
    for (let pixel = 0; pixel < 60_000; pixel++)
      changed[Number(pixel % 300 >= 150)] += Math.abs(data[pixel * 4 + 2] - plain.data[pixel * 4 + 2]) > 2;
    return changed;
  });
  expect(changed[0]).toBe(0);
  expect(changed[1]).toBeGreaterThan(3000);
});

test("text is the page's own, in its font once loaded, and sharp at any size", async ({ open, page, server }) => {
  server.routes.set("/early.otf", { body: barFont({ advance: 600, height: 700 }) });
  server.routes.set("/late.otf", { body: barFont({ advance: 500, height: 400 }) });
  await open(
    '<style>@font-face{font-family:Early;src:url(early.otf)}</style><mote-fx effect="explode" progress="0" text="Hello, <b>motes" class="box" style="font:44px Late,Early;color:#b00"></mote-fx>',
  );
  await page.evaluate(() => one().ready);
  const tag = page.locator("mote-fx");
  const expectAsLaidOut = async () => {
    const shown = await screenshot(tag);
    const real = await page.addStyleTag({ content: "mote-fx{visibility:hidden}" });
    await tag.evaluate(
      ({ shadowRoot }) =>
        Object.assign(shadowRoot.querySelector("p").style, { visibility: "visible", opacity: 1 }) && 0,
    );
    expect(difference(shown, await screenshot(page, { clip: await tag.boundingBox() })).mean).toBeLessThan(1.5);
    await tag.evaluate(({ shadowRoot }) => shadowRoot.querySelector("p").removeAttribute("style"));
    await real.evaluate((style) => style.remove());
    return shown;
  };
  const before = await expectAsLaidOut();
  await expect(page.getByText("Hello, <b>motes")).toHaveCount(1);
  await page.addStyleTag({ content: "@font-face{font-family:Late;src:url(late.otf)}" });
  await expect.poll(async () => difference(await screenshot(tag), before).mean).toBeGreaterThan(5);
  await expectAsLaidOut();
  const softShare = await page.evaluate(async () => {
    const large = await shoot(one(), { width: 2400 });
    return share(large, (_r, _g, _b, a) => a > 20 && a < 235) / share(large, (_r, _g, _b, a) => a >= 235);
  });
  expect(softShare).toBeLessThan(0.12);
});

test("text that wraps is redrawn for a font that arrives with no event, as a local() one does", async ({
  open,
  page,
}) => {
  await open();
  const fonts = [700, 350].map((height, index) => [...barFont({ advance: 600 + index * 20, height })]);
  const shrinkage = await page.evaluate(async ([early, late]) => {
    document.fonts.add(await new FontFace("Early", new Uint8Array(early)).load());
    const tag = add({ effect: "explode", progress: 0, text: "words that wrap over lines" });
    tag.style.font = "30px Late,Early";
    const other = add({ effect: "bounce", rate: 0 });
    await Promise.all([tag.ready, other.ready]);
    const ink = async () => share(await read(canvasOf(tag)), (_r, _g, _b, a) => a > 128);
    await ticks(10);
    const before = await ink();
    document.fonts.add(await new FontFace("Late", new Uint8Array(late)).load());
    await ticks(20);
    return (await ink()) / before;
  }, fonts);
  expect(shrinkage).toBeCloseTo(0.52, 1);
});

test("a canvas and a video are live, and are uploaded only when they have a new frame", async ({ open, page }) => {
  await open();
  const results = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 60, height: 40 });
    const fill = (fillStyle) => Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(0, 0, 60, 40);
    fill("#f00");
    const video = Object.assign(document.createElement("video"), { muted: true, srcObject: canvas.captureStream() });
    video.play();
    const results = [];
    for (const source of [video, canvas]) {
      fill("#f00");
      // A change of quality would upload the picture at its new size.
      const tag = Object.assign(add({ effect: "haze", quality: "full" }), { source });
      // With two tags, each has a canvas that can be read back.
      add({ effect: "bounce", rate: 0 });
      await tag.ready;
      await until(async () => {
        const before = spy.uploads;
        await ticks(30);
        return spy.uploads === before;
      });
      const uploads = spy.uploads;
      const { draws } = await activity();
      const idle = spy.uploads - uploads;
      fill("#00f");
      await until(async () => pixelAt(await read(canvasOf(tag)), 9, 9)[2] > 200);
      results.push({ idle, isAnimating: draws > 0 });
      document.body.replaceChildren();
    }
    return results;
  });
  expect(results).toEqual(Array(2).fill({ idle: 0, isAnimating: true }));
});
