// What a tag costs a page that keeps changing, in counts. The benchmark has the times.

import { expect, test } from "./fixtures.js";

const STILL = 'effect="haze" amplitude="0"';

/** Gives the page `measured`, the elements whose style has been read, and `captures`, a count. */
const count = () => {
  const [read, { serializeToString }] = [getComputedStyle, XMLSerializer.prototype];
  Object.assign(window, { measured: [], captures: 0 });
  window.getComputedStyle = (element, ...rest) => measured.push(element) && read(element, ...rest);
  XMLSerializer.prototype.serializeToString = function (node) {
    captures++;
    return serializeToString.call(this, node);
  };
};

test("a tag is measured at most once a frame, and soon only if a change could reach it", async ({ open, page }) => {
  await open(
    `<style>.dim img{opacity:.5}@keyframes drift{to{translate:90px;filter:blur(2px)}}</style><ul></ul>
    <mote-fx effect="gradient" paused id="list"><p>Rows</p></mote-fx><section><mote-fx ${STILL} id="picture"><img src="/red.png"></mote-fx></section>`,
    { library: false },
  );
  await page.evaluate(count);
  const result = await page.evaluate(async () => {
    // What is not urgent waits for a timer.
    window.setTimeout = () => 0;
    await loadLibrary();
    await Promise.all([one("#list").ready, one("#picture").ready]);
    await ticks(3);
    measured.length = 0;
    for (let row = 0; row < 200; row++) await one("#list").appendChild(document.createElement("i"));
    const duringRows = measured.length;
    for (let frame = 0; frame < 9; frame++) await ticks(1).then(() => one("ul").append("message"));
    const besideChat = measured.filter((each) => each === one("img")).length;
    one("section").className = "dim";
    await ticks(2);
    const { opacity } = canvasOf(one("#picture")).parentNode.style;

    let starts = 0;
    addEventListener("animationstart", () => starts++);
    one("img").style.animation = "drift 9s linear infinite";
    await ticks(4);
    one("section").title = "Measured again";
    await ticks(5);
    const { frames } = await activity();
    const [image, canvas] = [one("img"), canvasOf(one("#picture"))].map((each) => each.getBoundingClientRect().x);
    return {
      duringRows,
      besideChat,
      opacity,
      frames,
      starts,
      hasMoved: image > 0,
      isOnIt: Math.abs(image - canvas) < 0.5,
    };
  });
  expect(result).toEqual({
    duringRows: 0,
    besideChat: 0,
    opacity: "0.5",
    frames: 0,
    starts: 1,
    hasMoved: true,
    isOnIt: true,
  });
});

test("tags follow a new theme in the next frame, however long the page's own layout takes", async ({ open, page }) => {
  await open(`<style>.dim img{opacity:.5}</style>${`<mote-fx ${STILL}><img src="/red.png"></mote-fx>`.repeat(3)}`, {
    library: false,
  });
  const opacities = await page.evaluate(async () => {
    const { play, start } = fakeDisplay(60);
    await loadLibrary();
    const tags = [...document.querySelectorAll("mote-fx")];
    for (const tag of tags) await start(tag);

    // Whatever reads the page first waits a second for its layout.
    const now = performance.now;
    let layoutMs = 0;
    performance.now = () => now() + layoutMs;
    for (const [owner, name] of [
      [window, "getComputedStyle"],
      [Element.prototype, "getBoundingClientRect"],
    ]) {
      const read = owner[name];
      owner[name] = function (...args) {
        layoutMs = 1000;
        return read.apply(this, args);
      };
    }
    document.body.className = "dim";
    await play(1 / 60);
    return tags.map((tag) => canvasOf(tag).parentNode.style.opacity);
  });
  expect(opacities).toEqual(["0.5", "0.5", "0.5"]);
});

test("pictures and steps that are added one by one are read once a frame", async ({ open, page }) => {
  await open(
    `<mote-fx effect="gradient" trigger="scroll"><p>Rows</p></mote-fx><mote-fx ${STILL} sequence paused><p>One</p></mote-fx>`,
  );
  await page.evaluate(count);
  const result = await page.evaluate(async () => {
    const [list, slides] = document.querySelectorAll("mote-fx");
    await Promise.all([list.ready, slides.ready]);
    await ticks(3);
    measured.length = 0;
    for (let row = 0; row < 20; row++) {
      for (const tag of [list, slides]) await tag.insertAdjacentHTML("beforeend", '<img src="/red.png" width="9">');
    }
    const meanwhile = measured.length;
    await slides.goTo(20);
    return [meanwhile, slides.step];
  });
  expect(result).toEqual([0, 20]);
});

test("HTML is captured again only when that can be seen, less often if it is costly, and for a snapshot", async ({
  open,
  page,
}) => {
  await open(
    `<mote-fx ${STILL} capture><input><p style="height:40px;margin:0">0</p></mote-fx><div style="height:3000px"></div>`,
  );
  await page.evaluate(() => one().ready);
  await page.evaluate(count);
  const change = () =>
    page.evaluate(async () => {
      const before = captures;
      for (let frame = 0; frame < 20; frame++) await ticks(1).then(() => one("p").append("."));
      return captures - before;
    });
  await page.locator("input").pressSequentially("typed", { delay: 70 });
  expect(await change()).toBe(0);
  await page.locator("input").blur();
  await page.waitForFunction(() => captures);

  await page.evaluate(async () => {
    scrollTo(0, 2000);
    await ticks(9);
    // A capture may have started while it was still in view.
    await one().ready;
  });
  expect(await change()).toBe(0);
  await page.evaluate(() => {
    // From now on a capture seems to take ten seconds.
    const [now, { cloneNode }] = [performance.now.bind(performance), Node.prototype];
    let lateMs = 0;
    performance.now = () => now() + lateMs;
    Node.prototype.cloneNode = function () {
      lateMs += this.localName === "p" ? 10_000 : 0;
      return cloneNode.call(this);
    };
    captures = 0;
    scrollTo(0, 0);
  });
  // The first shows what one costs, and the second is charged that.
  await expect.poll(() => change().then(() => page.evaluate(() => captures))).toBe(2);
  expect(await change()).toBe(0);
  const color = await page.evaluate(async () => {
    one("p").style.background = "red";
    await null;
    return pixelAt(await shoot(one()), 900, 50);
  });
  expect(color).toEqual([255, 0, 0, 255]);
});

test("too much HTML or text is refused before any is copied, and the real content stays", async ({ open, page }) => {
  await open('<div style="font-size:1px"></div>');
  const result = await page.evaluate(async () => {
    const { cloneNode } = Node.prototype;
    let copied = 0;
    Node.prototype.cloneNode = function (deep) {
      copied++;
      return cloneNode.call(this, deep);
    };
    one("div").innerHTML = "<i>.</i> ".repeat(5001);
    const tags = [
      Object.assign(add({ effect: "explode", count: 99 }), { source: one("div") }),
      add({ effect: "explode", count: 99, text: "word ".repeat(2001) }),
    ];
    const errors = await Promise.all(tags.map((tag) => outcome(tag.ready)));
    return [...errors, copied, getComputedStyle(tags[1].shadowRoot.querySelector("p")).opacity];
  });
  expect(result).toEqual([expect.stringMatching(/^limit.*5000/), expect.stringMatching(/^limit.*10000/), 0, "1"]);
});
