// Effects that follow an element of the page. Their maths is in tests/native/headless.

import { expect, screenshot, test } from "./fixtures.js";
import { centreOf, crop, pixelAt, share } from "./in-page/pixels.js";

test.use({ viewport: { width: 500, height: 400 } });

/** A red line with no glow, all the way round. */
const LINE = 'effect="beam" pattern="aura" colors="red" glow="0" sparks="0" rate="0" thickness="2"';
const CARD = "position:relative;z-index:7;width:200px;height:120px;margin:100px 150px;background:#fff";
const isRed = (red, green) => red > 200 && green < 120;

/** The left, top, right and bottom of what matches. */
function boundsOf(image, matches) {
  const bounds = [Infinity, Infinity, -1, -1];
  for (let y = 0; y < image.height; y++)
    for (let x = 0; x < image.width; x++)
      if (matches(...pixelAt(image, x, y)))
        bounds.splice(0, 4, Math.min(bounds[0], x), Math.min(bounds[1], y), Math.max(bounds[2], x + 1), y + 1);
  return bounds;
}

async function expectOn(page, selector) {
  const miss = async () => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    const found = boundsOf(await screenshot(page), isRed);
    return Math.max(...[x, y, x + width, y + height].map((side, nth) => Math.abs(side - found[nth])));
  };
  await expect.poll(miss, { message: selector }).toBeLessThan(2.5);
}

test("a beam lies on an opaque card's own edge and corners, and follows a resize, a move and a turn", async ({
  open,
  page,
}) => {
  await open(`<mote-fx ${LINE}><div id="card" style="${CARD};border-radius:60px 0 0 50%"></div></mote-fx>`);
  await expectOn(page, "#card");
  const screen = await screenshot(page);
  const onCorner = (x, y, across, down) => [x + across * (1 - Math.SQRT1_2), y + down * (1 - Math.SQRT1_2)];
  // Those radii meet on the left side, so neither shrinks.
  const lit = [onCorner(150, 100, 60, 60), [348.5, 101], onCorner(150, 219, 100, -60)];
  expect(lit.map((place) => isRed(...pixelAt(screen, ...place)))).toEqual([true, true, true]);
  expect(pixelAt(screen, 153, 103)).toEqual([255, 255, 255, 255]);

  for (const css of [
    "width:260px;border-radius:9px",
    "translate:-40px 30px;transition:translate .3s",
    "scale:.6",
    "rotate:90deg",
  ]) {
    await page.locator("#card").evaluate((card, css) => {
      card.style.cssText += css;
    }, css);
    await expectOn(page, "#card");
  }
});

test("with no one child, the outline is the tag's own, or its picture's", async ({ open, page }) => {
  const box = "width:200px;margin:100px;border:6px solid #00f;border-radius:12px";
  for (const [markup, selector] of [
    [`<mote-fx ${LINE} style="${box};height:90px"></mote-fx>`, "mote-fx"],
    [`<mote-fx ${LINE} style="${box};background:#fff"><h3>Two</h3><p>children</p></mote-fx>`, "mote-fx"],
    [`<mote-fx ${LINE}><img src="/green.png" style="${box}"></mote-fx>`, "img"],
    [
      `<mote-fx><mote-layer ${LINE}></mote-layer><mote-layer effect="emitter" rate="0"></mote-layer><p style="${CARD}"></p></mote-fx>`,
      "p",
    ],
    [`<mote-fx ${LINE}><p style="${CARD};position:fixed;right:0;bottom:0;margin:40px"></p></mote-fx>`, "p"],
    [`<mote-fx ${LINE}><style></style><div style="display:contents"><p style="${CARD}"></p></div></mote-fx>`, "p"],
    [`<mote-fx ${LINE} style="display:contents"><p style="${CARD}"></p></mote-fx>`, "p"],
  ]) {
    await open(markup);
    await expectOn(page, selector);
  }
});

test("round an inline button nothing moves, nothing scrolls, and clicks reach what is under the spill", async ({
  page,
  server,
}) => {
  const look = 'effect="emitter" preset="sparks" from="outline" rate="2000"';
  const lines = ["", "display:flex;justify-content:end", "display:grid"].map(
    (css) =>
      `<div style="text-align:right;${css}"><a href="#hit">Here</a> <mote-fx ${look}><button>Buy</button></mote-fx></div>`,
  );
  const layout = () =>
    page.evaluate(() => [
      ...[...document.querySelectorAll("a,button,body")].map((each) => JSON.stringify(each.getBoundingClientRect())),
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
  for (const head of ["", '<link rel="stylesheet" href="/dist/motefx.css">']) {
    server.routes.set("/", {
      body: `<!doctype html>${head}<body style="margin:0;padding-top:300px">${lines.join("")}`,
    });
    await page.goto(server.origin);
    const before = await layout();
    await page.evaluate(async () => {
      await import("/dist/motefx.js");
      await Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready));
    });
    await expect.poll(async () => share(crop(await screenshot(page), 0, 0, [500, 285]), isRed)).toBeGreaterThan(0);
    expect(await layout()).toEqual(before);
    await page.locator("a").first().click();
    await expect(page).toHaveURL(/#hit$/);
  }
});

test("a tag that the page has sized stays a box, and particles lie under a hero's words", async ({ open, page }) => {
  const flood = 'effect="emitter" from="area" y="0.5" shape="star" size="0.3" colors="red" glow="0" paused';
  const block = '<b style="display:inline-block;width:60px;height:60px;background:#00f"></b>';
  await open(
    `<mote-fx ${flood} style="height:200px;display:revert-layer">${block}</mote-fx><mote-fx ${flood} style="height:200px">${block}${block}</mote-fx>`,
  );
  await page.evaluate(() => Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready)));
  expect(await page.locator("mote-fx").first().boundingBox()).toMatchObject({ width: 500, height: 200 });
  const screen = await screenshot(page);
  expect(pixelAt(screen, 30, 50)[0]).toBeGreaterThan(100);
  expect(pixelAt(screen, 90, 250)).toEqual([0, 0, 255, 255]);
  expect(pixelAt(screen, 130, 250)[2]).toBeLessThan(200);
});

test("hover and keyboard focus start sparks, which then finish and cost nothing", async ({ open, page }) => {
  await open(`<mote-fx effect="emitter" preset="sparks" from="outline" trigger="hover" lifetime="0.3" style="margin:150px 0">
    <button style="margin-left:200px">Buy</button></mote-fx>`);
  await page.evaluate(() => one().ready);
  const sparks = async () => share(await screenshot(page), (red, _green, blue) => red - blue > 80);
  const expectRest = async () => {
    await expect.poll(() => page.evaluate(() => activity())).toEqual({ draws: 0, frames: 0, copies: 0 });
    expect(await sparks()).toBe(0);
  };
  // The tag is as wide as the page.
  await page.mouse.move(20, 160);
  await expectRest();
  await page.hover("button");
  await expect.poll(sparks).toBeGreaterThan(0.001);
  await page.mouse.move(20, 160);
  await expectRest();
  await page.keyboard.press("Tab");
  await expect(page.locator("button")).toBeFocused();
  await expect.poll(sparks).toBeGreaterThan(0.001);
  await page.locator("button").blur();
  await expectRest();
});

test("under reduced motion a hover or a click shows nothing, and a beam stands still", async ({ open, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(
    `<p style="margin:150px">${["hover", "click"].map(
      (trigger) => `<mote-fx effect="emitter" preset="hearts" trigger="${trigger}"><button>Like</button></mote-fx>`,
    )}</p><mote-fx effect="beam" colors="lime"><div style="margin:0 99px;height:40px"></div></mote-fx>`,
  );
  await page.evaluate(() => Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready)));
  for (const button of await page.locator("button").all()) {
    await button.click();
    await expect.poll(() => page.evaluate(() => activity())).toEqual({ draws: 0, frames: 0, copies: 0 });
    const screen = await screenshot(page);
    expect(share(screen, (red, green) => red - green > 40)).toBe(0);
    expect(share(screen, (red, green) => green - red > 80)).toBeGreaterThan(0.001);
  }
});

test("twenty beams share one context, and each draws", async ({ open, page }) => {
  const card = `<mote-fx ${LINE} style="float:left;margin:20px"><div style="width:60px;height:50px"></div></mote-fx>`;
  await open(card.repeat(20));
  await page.evaluate(() => Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready)));
  const edges = Array.from({ length: 20 }, (_, nth) => [50 + (nth % 5) * 100, 20 + Math.floor(nth / 5) * 90]);
  const lit = (screen) => edges.filter((place) => isRed(...pixelAt(screen, ...place))).length;
  await expect.poll(async () => lit(await screenshot(page))).toBe(20);
  expect(await page.evaluate(() => spy.contexts.length)).toBe(1);
});

test("an emitter takes sprites, and keeps its own particles if they fail", async ({ open, page }) => {
  await open();
  const result = await page.evaluate(async () => {
    const look = { effect: "emitter", preset: "petals", shape: "star", colors: "blue", paused: true };
    const [good, bad] = ["/green.png", "/none.png"].map((sprites) => add({ ...look, sprites, params: { size: 0.1 } }));
    const error = await outcome(bad.ready);
    const shares = async (tag) => {
      const image = await shoot(tag);
      return [1, 2].map(
        (channel) => share(image, (...pixel) => pixel[3] > 200 && pixel[channel] - pixel[0] > 120) > 0.02,
      );
    };
    return { error, good: await shares(good), bad: await shares(bad) };
  });
  expect(result).toEqual({ error: expect.stringMatching(/^source-fetch/), good: [true, false], bad: [false, true] });
});

test("a snapshot has the same outline out of sight as in it, and a size that comes later makes a box", async ({
  open,
  page,
}) => {
  const pair = `<mote-fx ${LINE} class="box"></mote-fx><mote-fx ${LINE}><img src="/green.png" style="border-radius:50%"></mote-fx>`;
  await open(`${pair}<p style="height:2000px"></p>${pair}`);
  const differences = await page.evaluate(async () => {
    const images = await Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => shoot(tag, { time: 0 })));
    return [0, 1].map((nth) => difference(images[nth], images[nth + 2]).max);
  });
  expect(differences).toEqual([0, 0]);

  await open(`<mote-fx ${LINE} style="display:revert-layer"><button>Buy</button></mote-fx>`);
  await page.evaluate(() => one().ready);
  await page.addStyleTag({ content: "mote-fx { height: 200px }" });
  await expect.poll(() => page.locator("mote-fx").boundingBox()).toMatchObject({ width: 500, height: 200 });
});

test("a like from the keyboard starts at its button", async ({ open, page }) => {
  await open(
    '<mote-fx effect="emitter" preset="hearts" trigger="click"><button style="margin:300px 60px 0">Like</button></mote-fx>',
  );
  await page.evaluate(async () => {
    await one().ready;
    window.run = fakeFrames();
  });
  await page.locator("button").press("Enter");
  await page.evaluate(() => run(12, 50));
  const { x, y } = centreOf(await screenshot(page), isRed);
  expect([x * 500, y * 400 < 295]).toEqual([expect.closeTo(80, -1.7), true]);
});
