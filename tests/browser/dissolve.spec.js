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
    await until(() => one("#it").getAnimations()[0]?.playState === "running" || window.held === done);
    window.held = done;
    const [timeline] = one("#it").getAnimations();
    timeline.pause();
    timeline.currentTime = share * 50_000;
    // Or it would draw all its particles again and again, while the screenshot waits.
    one().pause();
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

test("it takes any look and direction, and refuses a bad one before it starts", async ({ open, page }) => {
  await open(ELEMENTS.picture);
  const refusals = await page.evaluate(() =>
    Promise.all(
      [{ preset: "ember" }, { params: { wnd: 1 } }].map((options) => outcome(motefx.dissolve(one("#it"), options))),
    ),
  );
  expect(refusals).toEqual([
    expect.stringMatching(/^unknown-preset.*embers/),
    expect.stringMatching(/^unknown-parameter.*wind/),
  ]);
  const options = {
    duration: 50,
    preset: "embers",
    params: { direction: 180, wind: 1, swirl: 0, gravity: 0, glow: 0 },
  };
  await page.evaluate((options) => void Object.assign(window, { done: motefx.dissolve(one("#it"), options) }), options);
  await holdAt(page, 0.55);
  const dustBeside = async (x) =>
    centreOf(await screenshot(page, { clip: { ...BOX, x, width: 90 } }), (r, g, b) => r + g + b < 660).count;
  expect(await dustBeside(200)).toBeGreaterThan(200);
  expect(await dustBeside(610)).toBe(0);
  expect(await page.evaluate(() => one().params.ember)).toBe("#ff4000");
});

test("collapse closes the gap with no jump, in a flow, a column and a row, and reverse opens it", async ({
  open,
  page,
}) => {
  await open();
  for (const layout of ["display:block", "display:flex;flex-direction:column;gap:14px", "display:flex;gap:14px"]) {
    const { places, gone, back } = await page.evaluate(async (layout) => {
      const item = (id) =>
        `<p id="${id}" style="display:flex;width:90px;height:40px;padding:5px;margin:12px">${id}</p>`;
      document.body.innerHTML = `<div style="${layout}">${["first", "it", "next"].map(item).join("")}</div>`;
      const [place, places] = [
        () => one("#next").getBoundingClientRect().x + one("#next").getBoundingClientRect().y,
        [],
      ];
      const params = { count: 100, bleed: 0 };
      const done = motefx.dissolve(one("#it"), { duration: 50, collapse: true, params });
      await until(() => one("#it").getAnimations()[0]?.playState === "running");
      const [timeline] = one("#it").getAnimations();
      // Left running, it could end in one slow frame, before the gap had followed it.
      timeline.pause();
      for (const share of [0, 0.7, 0.999]) {
        timeline.currentTime = share * 50_000;
        await ticks(2);
        places.push(place());
      }
      timeline.finish();
      await done;
      const gone = [place(), one("#it").offsetHeight];
      await motefx.dissolve(one("#it"), { duration: 0.05, collapse: true, reverse: true, params });
      return { places, gone, back: [place(), one("#it").style.display] };
    }, layout);
    expect(places[1], layout).toBeLessThan(places[0] - 10);
    expect(places[1], layout).toBeGreaterThan(places[2] + 5);
    expect([Math.round(places[2]), 0], layout).toEqual(gone);
    expect(back, layout).toEqual([places[0], "flex"]);
  }
});

test("words in a line, a tilted card, a long list, an avatar and a half-covered note become dust just as they show", async ({
  open,
  page,
}) => {
  await open(`<p style="width:200px;font-size:24px">Before <span id="a" style="background:gold">words that wrap round</span> after</p>
    <div style="rotate:12deg;scale:1.2;margin:60px;width:200px"><p id="b" style="background:teal;box-shadow:9px 9px 9px red">Card</p>Beside</div>
    <div style="height:150px;overflow:hidden"><div id="c" style="margin-top:-900px">${"<p>Line</p>".repeat(3000)}</div></div>
    <img id="d" src="/chart.png" alt="" style="width:110px;height:110px;object-fit:cover;border-radius:50%">
    <img id="e" src="/chart.png" alt="" style="width:110px;filter:grayscale(1);border:6px solid red">
    <div style="opacity:.4"><p id="f" style="height:60px;margin:0;background:red">Note</p></div>
    <div style="position:relative;top:-25px;height:40px;background:navy"></div>`);
  await page.waitForLoadState("load");
  const whole = await screenshot(page);
  for (const id of ["a", "b", "c", "d", "e", "f"]) {
    const height = await page.evaluate(async (id) => {
      window.controller = new AbortController();
      motefx.dissolve(one(`#${id}`), { duration: 50, signal: controller.signal }).catch(() => {});
      await until(() => one(`#${id}`).getAnimations()[0]?.playState === "running");
      Object.assign(one(), { set() {} });
      one(`#${id}`).getAnimations()[0].currentTime = 20_000;
      one().setAttribute("progress", 0);
      await ticks(4);
      return one().offsetHeight;
    }, id);
    expect([height <= 150, difference(await screenshot(page), whole).mean < 0.05], id).toEqual([true, true]);
    await page.evaluate(() => controller.abort());
  }
});

test("it ends hidden at once, whatever the page's transitions and important rules", async ({ open, page }) => {
  await open(`<style>div,b{transition:all 60s}div{display:flex!important}</style>
    <div id="a"><b>Fades</b></div><div id="b">Closes</div>`);
  const ends = await page.evaluate(async () => {
    await motefx.dissolve(one("#a"), { duration: 0.1 });
    await motefx.dissolve(one("#b"), { duration: 0.1, collapse: true });
    return [getComputedStyle(one("b")).visibility, one("#b").offsetHeight];
  });
  expect(ends).toEqual(["hidden", 0]);
});

test("an abort puts the element back, and a lost context does not stop it ending", async ({ open, page }) => {
  await open(ELEMENTS.text);
  const aborted = await page.evaluate(async () => {
    const controller = new AbortController();
    const done = motefx.dissolve(one("#it"), { duration: 50, signal: controller.signal });
    await until(() => one("#it").getAnimations()[0]?.playState === "running");
    controller.abort();
    return done.catch((error) => error.name);
  });
  expect([aborted, await leftovers(page)]).toEqual(["AbortError", ["visible", 0]]);
  await page.evaluate(async () => {
    const done = motefx.dissolve(one("#it"), { duration: 0.5 });
    await until(() => one("#it").getAnimations()[0]?.playState === "running");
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
  await page.setViewportSize({ width: 320, height: 400 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${server.origin}/any/sub/path/`);
  await page.getByRole("link", { name: "Showcase" }).click();
  await page.waitForURL(/showcase/);
  await expect(page.locator("mote-fx")).toHaveCount(10);
  for (const tag of await page.locator("mote-fx").all()) {
    await tag.scrollIntoViewIfNeeded();
    await expect(tag.locator("canvas")).toHaveCount(1);
  }
  await page.getByRole("button", { name: "Done" }).first().click();
  await expect(page.getByRole("listitem")).toHaveCount(3);
});
