import { expect, screenshot, test } from "./fixtures.js";
import { centreOf, difference, hasDetail } from "./in-page/pixels.js";

const BOX = { x: 300, y: 300, width: 300, height: 200 };
const place = "position:absolute;left:300px;top:300px;width:300px;height:200px;margin:0";
const ELEMENTS = {
  picture: `<img id="it" src="/chart.png" alt="" style="${place}">`,
  text: `<p id="it" style="${place};font:bold 64px sans-serif">Gone <i style="color:red">with the</i> wind</p>`,
};

/** Holds the running dissolve at a share of its duration. */
const holdAt = (page, share) =>
  page.evaluate(async (share) => {
    await until(() => one("#it").getAnimations().length);
    const [timeline] = one("#it").getAnimations();
    timeline.pause();
    timeline.currentTime = share * 50_000;
    await ticks(4);
  }, share);

const finish = (page) => page.evaluate(() => one("#it").getAnimations()[0].finish() ?? done);
const leftovers = (page) =>
  page.evaluate(() => [getComputedStyle(one("#it")).visibility, document.querySelectorAll("mote-fx").length]);

for (const [name, html] of Object.entries(ELEMENTS)) {
  test(`${name} turns to dust in place, flies past its box, and comes back`, async ({ open, page }) => {
    await open(html);
    await page.waitForLoadState("load");
    const whole = await screenshot(page);
    await page.evaluate(() => void Object.assign(window, { done: motefx.dissolve(one("#it"), { duration: 50 }) }));
    await holdAt(page, 0.08);
    expect(difference(await screenshot(page), whole).mean).toBeLessThan(0.5);
    await holdAt(page, 0.5);
    const { x, y, width } = BOX;
    expect(
      centreOf(
        await screenshot(page, { clip: { x, y: y - 100, width: width + 100, height: 98 } }),
        (r, g, b) => r + g + b < 740,
      ).count,
    ).toBeGreaterThan(20);
    await finish(page);
    expect(await leftovers(page)).toEqual(["hidden", 0]);
    expect(hasDetail(await screenshot(page))).toBe(false);

    await page.evaluate(
      () => void Object.assign(window, { done: motefx.dissolve(one("#it"), { duration: 50, reverse: true }) }),
    );
    await holdAt(page, 0.5);
    expect(hasDetail(await screenshot(page, { clip: BOX }))).toBe(true);
    await finish(page);
    expect(difference(await screenshot(page), whole).max).toBe(0);
  });
}

test("an abort puts the element back, and a lost context does not stop it ending", async ({ open, page }) => {
  await open(ELEMENTS.text);
  const aborted = await page.evaluate(async () => {
    const controller = new AbortController();
    const done = motefx.dissolve(one("#it"), { duration: 50, signal: controller.signal });
    await until(() => one("#it").getAnimations().length);
    controller.abort();
    return done.catch((error) => error.name);
  });
  expect([aborted, await leftovers(page)]).toEqual(["AbortError", ["visible", 0]]);
  await page.evaluate(async () => {
    const done = motefx.dissolve(one("#it"), { duration: 0.5 });
    await until(() => one("#it").getAnimations().length);
    await Promise.all([loseContext(), done]);
  });
  expect(await leftovers(page)).toEqual(["hidden", 0]);
});

for (const reason of ["reduced motion", "no WebGL2"]) {
  test(`with ${reason} it simply hides`, async ({ open, page }) => {
    if (reason === "reduced motion") await page.emulateMedia({ reducedMotion: "reduce" });
    await open(ELEMENTS.picture);
    if (reason === "no WebGL2")
      await page.evaluate(() => void Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
    expect(await page.evaluate(() => motefx.dissolve(one("#it"), { duration: 50 }).then(() => spy.draws.length))).toBe(
      0,
    );
    expect(await leftovers(page)).toEqual(["hidden", 0]);
  });
}

test("the showcase is linked from the playground, and all of it runs", async ({ page, server }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${server.origin}/any/sub/path/`);
  await page.getByRole("link", { name: "Showcase" }).click();
  await page.waitForURL(/showcase/);
  await expect(page.locator("mote-fx")).toHaveCount(5);
  for (const tag of await page.locator("mote-fx").all()) {
    await tag.scrollIntoViewIfNeeded();
    await expect(tag.locator("canvas")).toHaveCount(1);
  }
  await page.getByRole("button", { name: "Done" }).first().click();
  await expect(page.getByRole("listitem")).toHaveCount(3);
});
