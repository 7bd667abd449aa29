import AxeBuilder from "@axe-core/playwright";
import { expect, png, screenshot, test } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";
import { clip, hasFfmpeg, ranged } from "./media.js";

const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const slides = (attributes, names = ["red", "green", "blue"]) =>
  `<mote-fx effect="explode" count="2000" duration="0.3" sequence style="width:240px" ${attributes}>${names
    .map(
      (name) =>
        `<img src="/${name}.png" alt="All ${name}" width="240" height="160" loading="lazy" style="display:block">`,
    )
    .join("")}</mote-fx>`;

async function start({ open, page }, html) {
  await open(html);
  await page.evaluate(async () => {
    window.changes = [];
    one().addEventListener("change", ({ detail }) => changes.push(detail));
    await one().ready;
  });
}

test("the loop goes on from the last step to the first, and tells of each", async ({ open, page }) => {
  await start({ open, page }, slides('interval="0.1"'));
  await page.waitForFunction(() => changes.length >= 4);
  const result = await page.evaluate(async () => ({
    changes: changes.slice(0, 4),
    colors: [
      await colorOf(one(), 0.05),
      await colorOf(one(), 0.45),
      await colorOf(one(), 0.85),
      await colorOf(one(), 1.25),
    ],
    greenInLastMorph: share(await shoot(one(), { time: 1.05 }), (red, green, blue) => green > Math.max(red, blue)),
    height: one().offsetHeight,
  }));
  expect(result).toEqual({ changes: [1, 2, 0, 1], colors: [RED, GREEN, BLUE, RED], greenInLastMorph: 0, height: 160 });
});

test("a transition shader runs between steps, and other effects cross-fade", async ({ open, page, server }) => {
  server.routes.set("/wipe.glsl", {
    body: "vec4 transition(vec2 p) { return p.x < progress ? getToColor(p) : getFromColor(p); }",
  });
  await open();
  const [wiped, faded] = await page.evaluate(async () => {
    const at = (look, step) =>
      shoot(Object.assign(add({ ...look, step }), { sources: ["/red.png", "/green.png", "/blue.png"] }));
    const wipe = await at({ shader: "/wipe.glsl" }, 1.25);
    return [
      [share(wipe, (_r, _g, blue) => blue > 200), share(wipe, (_r, green) => green > 200)],
      pixelAt(await at({ effect: "haze", amplitude: 0 }, 1.5), 9, 9),
    ];
  });
  expect(wiped).toEqual([0.25, 0.75]);
  expect(faded).toEqual([0, expect.closeTo(127.5, -0.3), expect.closeTo(127.5, -0.3), 255]);
});

test("pixels that are the same in two steps stay still, and the page never shows through a morph of photos", async ({
  open,
  page,
  server,
}) => {
  const detail = (x, y) => [(x * 37) % 255, (y * 53) % 255, (x * y) % 255];
  for (const [name, turn] of [
    ["a", 0],
    ["b", 1],
  ])
    server.routes.set(`/${name}.png`, {
      body: png(300, 200, (x, y) => (x < 150 ? detail(x, y) : [turn ? y : 255 - y, 90, turn * 200])),
    });
  await open();
  const steps = await page.evaluate(async () => {
    const tag = Object.assign(add({ effect: "explode", count: 20_000, step: 0 }), { sources: ["/a.png", "/b.png"] });
    const [first, steps] = [await shoot(tag), []];
    for (const step of [0.2, 0.5, 0.8]) {
      const frame = await shoot(Object.assign(tag, { step }));
      const changed = (x) => difference(crop(frame, x, 0, [120, 200]), crop(first, x, 0, [120, 200]));
      steps.push([changed(0).max, changed(180).mean > 2, share(frame, (_r, _g, _b, alpha) => alpha < 250)]);
    }
    return steps;
  });
  expect(steps).toEqual(Array(3).fill([0, true, 0]));
});

test("a late step is waited for, and one that fails is skipped with an error", async ({ open, page, server }) => {
  const { promise: wait, resolve: deliver } = deferred();
  server.routes.set("/late.png", { body: png(60, 40, () => [0, 255, 0]), wait });
  await start({ open, page }, slides('interval="0.1"', ["red", "late", "missing", "blue"]));
  await page.waitForFunction(() => one().currentTime > 0.1);
  const waiting = await page.evaluate(async () => ({
    draws: (await activity()).draws,
    isHeld: one().currentTime < 0.5,
    changes,
  }));
  expect(waiting).toEqual({ draws: 0, isHeld: true, changes: [] });
  expect(pixelAt(await screenshot(page), 120, 80)).toEqual(RED);
  deliver();
  await page.waitForFunction(() => changes.length >= 3);
  expect(await page.evaluate(() => [changes.slice(0, 3), spy.errors])).toEqual([
    [1, 3, 0],
    [{ code: "source-fetch", message: expect.stringMatching(/^Step 2: .*missing.png.*404/) }],
  ]);
});

function deferred() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

test("of 150 steps only the near ones are loaded, ahead of need, and the far ones are freed", async ({
  open,
  page,
  server,
}) => {
  for (let step = 0; step < 150; step++) server.routes.set(`/step${step}.png`, { body: png(6, 4, () => [step, 0, 9]) });
  const fetched = () =>
    [...new Set(server.requests.flatMap((path) => /step(\d+)/.exec(path)?.[1] ?? []).map(Number))].sort(
      (a, b) => a - b,
    );
  await open();
  await page.evaluate(() => {
    const tag = add({ effect: "explode", count: 500, duration: 0.3, speed: 9, trigger: "click", size: [60, 40] });
    return Object.assign(tag, { sources: Array.from({ length: 150 }, (_, step) => `/step${step}.png`) }).ready;
  });
  await expect.poll(fetched).toEqual([0, 1, 149]);
  const visits = await page.evaluate(async () => {
    const visits = [];
    for (const step of [70, 20, 110, 140, 5]) {
      await one().goTo(step);
      await ticks(6);
      visits.push([one().step, (await colorOf(one()))[0], spy.objects <= 6]);
    }
    return visits;
  });
  expect(visits).toEqual([70, 20, 110, 140, 5].map((step) => [step, step, true]));
  expect(fetched().length).toBeLessThanOrEqual(18);
});

test("click goes on, step wins over the trigger, and calls that overlap all arrive", async ({ open, page }) => {
  await start({ open, page }, slides('trigger="click"'));
  await page.mouse.click(100, 80);
  await page.waitForFunction(() => one().step === 1);
  const steps = await page.evaluate(async () => {
    const [tag, steps] = [one(), []];
    await Promise.all([tag.next(), tag.next(), tag.next(), tag.previous()]);
    steps.push(tag.step);
    tag.step = 1.5;
    tag.click();
    await ticks(5);
    steps.push(tag.step);
    await tag.next();
    await tag.goTo(7);
    await ticks(1);
    return [...steps, tag.step, await colorOf(tag), spy.errors.map(({ message }) => message)];
  });
  expect(steps).toEqual([0, 1.5, 2, BLUE, ["There is no step 7. Use 0 to 2."]]);
});

test("with controls it is a carousel for the mouse, the keyboard, a finger and a screen reader", async ({
  open,
  page,
}) => {
  await start({ open, page }, `<main>${slides('controls interval="600"')}</main>`);
  const session = await page.context().newCDPSession(page);
  const pictures = async () => {
    const { nodes } = await session.send("Accessibility.getFullAXTree");
    return nodes.filter(({ role, ignored }) => !ignored && role.value === "image").map(({ name }) => name.value);
  };
  const shows = async (alt) => {
    await expect.poll(pictures).toEqual([alt]);
    await page.waitForFunction(() => Number.isInteger(one().step));
  };
  await shows("All red");
  await page.getByRole("button", { name: "Next slide" }).click();
  await shows("All green");
  await expect(page.locator("[aria-live=polite]")).toHaveText("2 of 3: All green");
  await page.keyboard.press("ArrowLeft");
  await shows("All red");
  for (const [type, x] of [["touchStart", 70], ["touchMove", 110], ["touchMove", 170], ["touchEnd"]])
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: 30 }] : [] });
  await shows("All blue");
  await expect.poll(async () => pixelAt(await screenshot(page), 120, 30)).toEqual(BLUE);
  expect((await new AxeBuilder({ page }).include("mote-fx").analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => changes)).toEqual([1, 0, 2]);
});

test("steps may be words, a model, inline SVG or a video, which starts when it comes in", async ({
  open,
  page,
  server,
}) => {
  test.skip(!hasFfmpeg, "ffmpeg is not installed.");
  server.routes.set("/clip.mp4", ranged(clip("mp4")));
  await start(
    { open, page },
    `<mote-fx effect="explode" count="9000" duration="1" sequence interval="2" paused class="box" style="font:bold 90px sans-serif">
    <span style="color:#f00">One</span> <h2 style="color:#00f;font:inherit">Two</h2> <a href="/sail.obj">A sail</a>
    <svg viewBox="0 0 3 2" style="color:#0f0"><rect width="3" height="2" fill="currentColor"/></svg>
    <video src="/clip.mp4" preload="none"></video></mote-fx>`,
  );
  const result = await page.evaluate(async () => {
    const at = (time) => shoot(one(), { time });
    const inked = (image, channel) => share(image, (...color) => color[channel] > 200 && color[3] > 200);
    const [first, second, model] = [await at(1), await at(4), await at(7)];
    one().currentTime = 13.1;
    await until(async () => stepOf(await shoot(one())) === 10);
    return {
      words: [inked(first, 0) > 0.03, inked(first, 2), inked(second, 2) > 0.03, inked(second, 0)],
      model: share(model, (_r, _g, _b, alpha) => alpha > 200) > 0.03,
      svg: await colorOf(one(), 10),
      video: [stepOf(await at(12.1)), stepOf(await at(13.1))],
      errors: spy.errors,
    };
  });
  expect(result).toEqual({ words: [true, 0, true, 0], model: true, svg: GREEN, video: [5, 10], errors: [] });
});

test("bad steps name their entry and change nothing, a new list keeps what is loaded, and removal leaves nothing", async ({
  open,
  page,
}) => {
  await open();
  const result = await page.evaluate(async () => {
    const observers = spy.observers.size;
    const tag = add({ effect: "haze", amplitude: 0, controls: true, interval: 600 });
    await Object.assign(tag, { sources: ["/red.png", { src: "/green.png", alt: "Green" }] }).ready;
    for (const sources of [["/blue.png", 7], "/blue.png", Array(1001).fill("/blue.png")]) {
      tag.sources = sources;
      await once(tag, "error");
    }
    const kept = [tag.sources.length, await colorOf(tag)];
    await Object.assign(tag, { sources: ["/blue.png", "/red.png"] }).ready;
    const replaced = [tag.step, await colorOf(tag)];
    const none = await outcome(Object.assign(tag, { sources: ["/missing.png", "/absent.png"] }).ready);
    await Object.assign(tag, { src: "/green.png", sources: null }).ready;
    const plain = [await colorOf(tag), tag.shadowRoot.querySelectorAll("button").length];
    await Object.assign(tag, { sources: ["/blue.png", "/red.png"] }).ready;
    tag.remove();
    const idle = await activity();
    return {
      errors: spy.errors.slice(0, 3).map(({ message }) => message),
      kept,
      replaced,
      none,
      plain,
      left: [idle.frames, spy.objects, spy.observers.size - observers],
    };
  });
  expect(result).toEqual({
    errors: [
      expect.stringMatching(/^sources\[1\]: "7"/),
      expect.stringMatching(/^sources is a list/),
      expect.stringMatching(/1001.*1000/),
    ],
    kept: [2, RED],
    replaced: [1, RED],
    none: expect.stringMatching(/^source-fetch: sources\[0\].*missing/),
    plain: [GREEN, 1],
    left: [0, 0, 0],
  });
});

test("keyframes move the step, also under feedback, and a mounted canvas takes a sequence", async ({ open, page }) => {
  await open('<canvas width="60" height="40"></canvas>');
  const colors = await page.evaluate(async () => {
    const keyframes = [
      { time: 0, step: 0, easing: "steps(1)" },
      { time: 0.1, step: 2, easing: "steps(1)" },
      { time: 0.2, step: 1 },
    ];
    const sources = ["/red.png", "/green.png", "/blue.png"];
    const player = motefx.mount(one("canvas"), {
      effect: "haze",
      params: { amplitude: 0 },
      sources,
      keyframes,
      paused: true,
    });
    const colors = [await colorOf(player, 0.15), await colorOf(player, 5)];
    player.layers = [{ shader: "/trail.fs" }];
    return [...colors, await colorOf(player, 0.3)];
  });
  // The trail fades by 1 a step, and red was last seen 13 steps before.
  expect(colors).toEqual([BLUE, GREEN, [242, 255, 248, 255]]);
});

test("the step that shows stays through any change, and the page is told when its number is another", async ({
  open,
  page,
}) => {
  await start({ open, page }, slides('interval="100" paused'));
  const result = await page.evaluate(async () => {
    const [tag, seen] = [one(), []];
    await tag.goTo(2);
    for (const change of [
      () => tag.set({ duration: 7 }),
      () => Object.assign(tag.children[2], { className: "active" }),
      () => Object.assign(tag, { interval: 5 }),
      () => Object.assign(tag, { effect: "haze", trigger: "click" }),
      () => tag.children[1].before(Object.assign(new Image(), { src: "/chart.png" })),
      () => Object.assign(tag, { trigger: "loop" }),
      () => Object.assign(tag, { step: 3 }),
      () => Object.assign(tag, { step: null }),
      () => tag.children[2].remove(),
      () => tag.append(Object.assign(new Image(), { src: "/green.png" })),
    ]) {
      change();
      await ticks(2);
      seen.push([tag.step, await colorOf(tag)]);
    }
    return { seen, changes };
  });
  expect(result).toEqual({ seen: [2, 2, 2, 2, 3, 3, 3, 3, 2, 2].map((step) => [step, BLUE]), changes: [2, 3, 2] });
});

test("a step that never arrives can be left, and a destroyed player's calls end", async ({ open, page, server }) => {
  server.routes.set("/never.png", { body: "", wait: deferred().promise });
  await start({ open, page }, slides('interval="0.1"', ["red", "never", "blue"]));
  await page.waitForFunction(() => one().step > 0);
  const steps = await page.evaluate(async () => {
    one().pause();
    await one().previous();
    const player = motefx.mount(document.createElement("canvas"), {
      effect: "haze",
      sources: ["/red.png", "/blue.png"],
    });
    await player.ready;
    player.destroy();
    return [one().step, await outcome(player.next())];
  });
  expect(steps).toEqual([2, "ok"]);
});

test("under reduced motion the loop waits, and a click turns it at once", async ({ open, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await start({ open, page }, slides('interval="0.01" trigger="click"').replace('"explode"', '"bounce"'));
  const result = await page.evaluate(async () => {
    const steps = [one().step, (await activity()).frames];
    one().click();
    await once(one(), "change");
    one().trigger = "loop";
    await ticks(9);
    return [...steps, one().step];
  });
  expect(result).toEqual([0, 0, 1]);
});

test("a step's own link gets its clicks and holds the loop under focus, and markup as people write it shows", async ({
  open,
  page,
}) => {
  await start(
    { open, page },
    `<svg width="0" height="0" style="position:absolute"><symbol id="dot" viewBox="0 0 3 2"><path d="M0 0h3v2H0z" fill="#0f0"/></symbol></svg>
    <mote-fx effect="haze" amplitude="0" sequence interval="600" class="box"><mote-layer effect="haze" amplitude="0"></mote-layer>
      <a href="/red.png" aria-label="Buy red" onclick="window.bought = true; return false"><img src="/red.png" alt=""></a>
      <noscript>No script</noscript>
      <figure><img src="/blue.png" alt="Blue"><figcaption>By <a href="#credit">me</a></figcaption></figure>
      <svg viewBox="0 0 3 2"><title>Green</title><use href="#dot"/></svg>
      <div><h2 style="color:#f00">Big sale <svg width="9" height="9"></svg></h2><p>Ends soon</p></div>
    </mote-fx>`,
  );
  await page.mouse.click(200, 100);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  const result = await page.evaluate(async () => {
    const [tag, names] = [one(), []];
    const held = [window.bought, tag.paused];
    tag.shadowRoot.activeElement.blur();
    held.push(tag.paused);
    for (const step of [0, 1, 2, 3]) {
      const color = await colorOf(Object.assign(tag, { step }));
      await ticks(4);
      const picture = tag.shadowRoot.querySelector("[role=img]");
      names.push([
        picture?.ariaLabel ?? "real",
        !!picture?.parentNode.hasAttribute("href"),
        step % 2 ? [...tag.children].find((child) => child.offsetHeight).textContent : color,
      ]);
    }
    return {
      held,
      names,
      hasRedWords: share(await shoot(tag), (red, green, _b, alpha) => red > 200 && !green && alpha > 200) > 0.005,
    };
  });
  expect(result).toEqual({
    held: [true, true, false],
    names: [
      ["Buy red", true, RED],
      ["real", false, "By me"],
      ["Green", false, GREEN],
      ["real", false, "Big sale Ends soon"],
    ],
    hasRedWords: true,
  });
});

test("steps that were given before the script arrived show, and a morph comes back after a lost context", async ({
  open,
  page,
}) => {
  await open('<mote-fx effect="explode" count="2000" paused class="box"></mote-fx>', { library: false });
  const { isMixed, change } = await page.evaluate(async () => {
    Object.assign(one(), { sources: ["/red.png", "/chart.png", "/blue.png"], keyframes: [{ time: 0, step: 1.5 }] });
    await loadLibrary();
    await one().ready;
    const before = await shoot(one());
    await loseContext();
    await restoreContext();
    await until(() => canvasOf(one()));
    return { isMixed: hasDetail(before), change: difference(before, await shoot(one())).max };
  });
  expect([isMixed, change]).toEqual([true, 0]);
});
