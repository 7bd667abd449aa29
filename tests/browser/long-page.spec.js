// A tag that is much larger than the view. tests/native holds a part of each look to the same pixels of the whole.

import { expect, isf, main, test } from "./fixtures.js";

/** Red tells the time in sixtieths of a second, green the place along its length, and blue its input. */
const CLOCK = main(`vec4(mod(floor(TIME * 60. + .5), 256.) / 255.,
  RENDERSIZE.x > RENDERSIZE.y ? isf_FragNormCoord.x : 1. - isf_FragNormCoord.y, level, alpha)`);
const INPUTS = [
  { NAME: "level", TYPE: "float", DEFAULT: 0 },
  { NAME: "alpha", TYPE: "float", DEFAULT: 1 },
];

test.beforeEach(async ({ open, page, server }) => {
  server.routes.set("/clock.fs", { body: isf({ MOTEFX: 1, INPUTS }, CLOCK) });
  server.routes.set("/slow.fs", { body: isf({ MOTEFX: 1, INPUTS, FADES: 0.001 }, CLOCK) });
  await open();
  await page.evaluate(() => {
    /** Which stretch of its length is from the latest frame, and what holds for all of it. */
    window.survey = async (tag) => {
      const image = await read(canvasOf(tag));
      const isWide = image.width > image.height;
      const length = Math.max(image.width, image.height);
      const line = Array.from({ length }, (_, at) => (isWide ? pixelAt(image, at, 5) : pixelAt(image, 5, at)));
      const latest = Math.max(...line.map(([red]) => red));
      const isFresh = ([red]) => red === latest;
      return {
        fresh: [line.findIndex(isFresh), line.findLastIndex(isFresh) + 1],
        isInPlace: line.every(([, green], at) => Math.abs(green - (255 * (at + 0.5)) / length) <= 2),
        blues: [...new Set(line.map((pixel) => pixel[2]))],
        alphas: [...new Set(line.map((pixel) => pixel[3]))],
      };
    };
  });
});

const near = (...ends) => ends.map((end) => expect.closeTo(end, -0.5));

test("only what is near the view is drawn, and a jump finds the rest filled", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const { play, start } = fakeDisplay(60);
    const tag = await start(add({ size: [40, 8000], shader: "/clock.fs", alpha: 0.6 }));
    const atTop = await survey(tag);
    scrollTo(0, 5000);
    const beforeFrame = await survey(tag);
    await play(0.1);
    return { atTop, beforeFrame, after: await survey(tag), sharedHeight: widgetContext().canvas.height };
  });
  const filled = { isInPlace: true, blues: [0], alphas: [153] };
  expect(seen).toEqual({
    atTop: { ...filled, fresh: near(0, 1200) },
    beforeFrame: { ...filled, fresh: near(0, 1200) },
    after: { ...filled, fresh: near(4800, 6000) },
    sharedHeight: 1200,
  });
});

test("an entrance, by a trigger or by keyframes, does not leave the rest empty", async ({ page }) => {
  const alphas = await page.evaluate(async () => {
    const { play, start } = fakeDisplay(60);
    const keyframes = '[{ "time": 0, "alpha": 0 }, { "time": 1, "alpha": 1 }]';
    const alphas = [];
    for (const entrance of [{ trigger: "hover" }, { keyframes }]) {
      const tag = await start(add({ size: [40, 8000], shader: "/clock.fs", ...entrance }));
      tag.dispatchEvent(new PointerEvent("pointerenter"));
      await play(2);
      alphas.push((await survey(tag)).alphas);
      tag.remove();
    }
    return alphas;
  });
  expect(alphas).toEqual([[255], [255]]);
});

test("a slow look is drawn at once when a box scrolls it sideways to an older part, and not before", async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const { play, start } = fakeDisplay(60);
    const scroller = document.body.appendChild(document.createElement("div"));
    scroller.style.overflow = "auto";
    const tag = await start(add({ size: [8000, 40], shader: "/slow.fs", parent: scroller }));
    const drawnAfterScroll = async (left) => {
      scroller.scrollLeft = left;
      await once(scroller, "scroll");
      return (await play(2 / 60)).drawn;
    };
    while (!(await play(1 / 60)).drawn.length);
    const drawn = [await drawnAfterScroll(3000), await drawnAfterScroll(3100), await drawnAfterScroll(3200)];
    return { drawn, ...(await survey(tag)) };
  });
  expect(seen).toMatchObject({ drawn: [[0], [], [0]], fresh: near(2950, 4450), isInPlace: true });
});

test("all of it is drawn after a change, and when it is paused, turned, restored or at full quality", async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const { play, start } = fakeDisplay(60);
    const tag = await start(add({ size: [40, 8000], shader: "/clock.fs" }));
    const lengthAfter = async (change) => {
      await change();
      await play(0.2);
      const { fresh } = await survey(tag);
      return fresh[1] - fresh[0];
    };
    await play(0.1, (frame) => tag.set({ level: (frame + 1) / 6 }));
    const blues = [(await survey(tag)).blues];
    await play(0.1);
    blues.push((await survey(tag)).blues);
    const lengths = [
      await lengthAfter(() => tag.pause()),
      await lengthAfter(() => tag.play()),
      await lengthAfter(() => tag.setAttribute("quality", "full")),
      await lengthAfter(() => tag.setAttribute("quality", "auto")),
      await lengthAfter(() => (tag.style.rotate = "180deg")),
      await lengthAfter(() => (tag.style.rotate = "")),
    ];
    const canvas = canvasOf(tag);
    const context = widgetContext();
    context.loser.loseContext();
    await once(context.canvas, "webglcontextlost");
    await ticks();
    // What takes one context takes the other too.
    canvas.getContext("2d").clearRect(0, 0, 40, 8000);
    await restoreContext(context);
    await play(0.2);
    return { blues, lengths, alphas: (await survey(tag)).alphas };
  });
  expect(seen).toEqual({ blues: [[255, 0], [255]], lengths: [8000, 1200, 8000, 1200, 8000, 1200], alphas: [255] });
});
