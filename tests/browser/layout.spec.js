import { expect, screenshot, test } from "./fixtures.js";
import { difference, hasDetail, pixelAt } from "./in-page/pixels.js";

const STILL = 'effect="haze" amplitude="0"';

for (const deviceScaleFactor of [1, 1.25, 2]) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test("nothing shifts or changes when the script arrives", async ({ open, page }) => {
      const picture = '<img src="/chart.png" width="180" height="120" alt="">';
      const parents = ["block", "flex", "grid", "inline-block"].map(
        (display) => `<div style="display:${display}"><mote-fx ${STILL}>${picture}</mote-fx><p>After</p></div>`,
      );
      const styled = `<mote-fx ${STILL} style="padding:8px;text-align:center"><picture><img src="/chart.png" alt="" style="width:180px;border-radius:20px"></picture></mote-fx>`;
      await open(`${parents.join("")}${styled}`, { library: false });
      await page.waitForLoadState("load");
      const boxes = () =>
        page.evaluate(() =>
          [...document.body.querySelectorAll("*")].map((each) => JSON.stringify(each.getBoundingClientRect())),
        );
      const [before, plain] = [await boxes(), await screenshot(page)];
      const widths = await page.evaluate(async () => {
        await loadLibrary();
        const tags = [...document.querySelectorAll("mote-fx")];
        await Promise.all(tags.map((tag) => tag.ready));
        return [(await activity()).draws, ...tags.map((tag) => canvasOf(tag).width)];
      });
      expect(widths).toEqual([0, ...Array(5).fill(180 * deviceScaleFactor)]);
      expect(await boxes()).toEqual(before);
      expect(difference(await screenshot(page), plain).mean).toBeLessThan(0.5);
    });
  });
}

test("shown after display: none, it is right within two frames", async ({ open, page }) => {
  await open(`<div hidden><mote-fx ${STILL} src="/red.png" class="box"></mote-fx></div>`);
  const size = await page.evaluate(async () => {
    await one().ready;
    await one().snapshot();
    await ticks();
    await new Promise((resume) => setTimeout(resume));
    one("div").hidden = false;
    await ticks(2);
    await new Promise((resume) => setTimeout(resume));
    return [canvasOf(one())?.width, canvasOf(one())?.height];
  });
  expect(size).toEqual([300, 200]);
  expect(pixelAt(await screenshot(page), 290, 190)).toEqual([255, 0, 0, 255]);
});

test("a paused widget follows its height and the pixel ratio, with no blank frame or restart", async ({
  open,
  page,
}) => {
  await open('<mote-fx effect="bokeh" paused class="box"></mote-fx>');
  await page.evaluate(async () => {
    one().currentTime = 5;
    await one().ready;
    // Resizing a canvas clears it, so a draw must follow before the browser paints.
    window.blanks = 0;
    const { set, get } = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, "height");
    Object.defineProperty(canvasOf(one()), "height", {
      get,
      set(height) {
        const draws = spy.draws.length;
        set.call(this, height);
        queueMicrotask(() => draws === spy.draws.length && blanks++);
      },
    });
    one().style.height = "300px";
  });
  await page.waitForFunction(() => canvasOf(one()).height === 300);
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setDeviceMetricsOverride", {
    width: 900,
    height: 800,
    deviceScaleFactor: 2,
    mobile: false,
  });
  await page.waitForFunction(() => canvasOf(one()).height === 600);
  expect(await page.evaluate(() => [blanks, one().currentTime])).toEqual([0, 5]);
});

test("content stays on top, selectable and clickable, and the picture keeps its name", async ({ open, page }) => {
  await open(`<mote-fx ${STILL}><img src="/chart.png" alt="A chart"></mote-fx>
    <mote-fx effect="bokeh" class="box"><h1 style="margin:0;background:#fff;width:fit-content">Words</h1><a href="#there">Go</a></mote-fx>`);
  await page.evaluate(() => Promise.all([one().ready, one(".box").ready]));
  await expect(page.getByRole("img", { name: "A chart" })).toHaveCount(1);
  expect(pixelAt(await screenshot(page.locator("h1")), 1, 1)).toEqual([255, 255, 255, 255]);
  await page.locator("h1").dblclick();
  expect(await page.evaluate(() => getSelection().toString())).toContain("Words");
  await page.getByRole("link").click();
  await expect(page).toHaveURL(/#there/);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("a swipe that starts on the widget scrolls the page", async ({ open, page }) => {
    await open(
      '<mote-fx effect="bounce" preset="classic" style="height:700px"></mote-fx><div style="height:3000px"></div>',
    );
    await page.evaluate(() => one().ready);
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 200, y: 600 }] });
    for (let y = 560; y > 200; y -= 40)
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 200, y }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(200);
  });
});

test("many widgets are scrolled and clipped like pictures", async ({ open, page }) => {
  const tags = ["red", "green", "blue"].map(
    (name) => `<mote-fx ${STILL} src="/${name}.png" style="height:100px"></mote-fx>`,
  );
  await open(`<div style="height:150px;width:100px;overflow:hidden">${tags.join("")}</div>`);
  await page.evaluate(async () => {
    one("div").scrollTop = 130;
    await until(() => canvasOf(one("[src*=blue]")) && canvasOf(one("[src*=green]")));
  });
  const screen = await screenshot(page);
  expect([69, 71, 151].map((y) => pixelAt(screen, 50, y).join())).toEqual([
    "0,255,0,255",
    "0,0,255,255",
    "255,255,255,255",
  ]);
});

test("srcset and lazy loading stay the browser's to decide", async ({ open, page, server }) => {
  await open(`<mote-fx ${STILL}><picture><source media="(max-width:600px)" srcset="/green.png"><img srcset="/red.png 1x" alt=""></picture></mote-fx>
    <mote-fx id="far" ${STILL} style="margin-top:20000px"><img src="/blue.png" loading="lazy" width="60" height="40" alt=""></mote-fx>`);
  const color = (selector) =>
    page.evaluate(async (selector) => pixelAt(await shoot(one(selector)), 9, 9).indexOf(255), selector);
  expect(await color("mote-fx")).toBe(0);
  await page.setViewportSize({ width: 500, height: 500 });
  await expect.poll(() => color("mote-fx")).toBe(1);
  expect(server.requests).not.toContain("/blue.png");
  await page.locator("#far").scrollIntoViewIfNeeded();
  expect(await color("#far")).toBe(2);
  expect(server.requests.filter((path) => path === "/blue.png")).toHaveLength(1);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the child picture shows", async ({ page, server }) => {
    server.routes.set("/", {
      body: '<script type="module" src="/dist/motefx.js"></script><mote-fx effect="explode"><img src="/chart.png" alt=""></mote-fx>',
    });
    await page.goto(server.origin);
    expect(hasDetail(await screenshot(page))).toBe(true);
  });
});
