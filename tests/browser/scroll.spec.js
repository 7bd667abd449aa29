import { expect, test } from "./fixtures.js";

const tag = (attributes = "", style = "") =>
  `<mote-fx effect="explode" count="500" src="/red.png" trigger="scroll" style="width:90px;height:200px;${style}" ${attributes}></mote-fx>`;
const gap = (height) => `<div style="height:${height}px"></div>`;

/** The tag's progress after each of these is given to `move`, which is the body of a function of `y`. */
function progressAt(page, offsets, move = "scrollTo(0, y)") {
  return page.evaluate(
    async ([offsets, move]) => {
      const found = [];
      for (const y of offsets) {
        await new Function("y", move)(y);
        await ticks(3);
        await one().ready;
        found.push(Math.round(one().params.progress * 100) / 100);
      }
      return found;
    },
    [offsets, move],
  );
}

test("a sticky tag runs for as long as it is pinned, and ends there", async ({ open, page }) => {
  await open(
    `${gap(500)}<section style="height:1400px;padding:50px">${gap(200)}${tag("", "position:sticky;top:100px")}</section>${gap(2000)}`,
  );
  await page.evaluate(() => {
    window.ended = 0;
    one().addEventListener("ended", () => ended++);
  });
  // It sticks at 650, and has 1000 pixels to travel.
  expect(await progressAt(page, [1150, 600, 650, 900, 1400, 1650])).toEqual([0.5, 0, 0, 0.25, 0.75, 1]);
  expect(await page.evaluate(async () => [ended, (await activity()).frames])).toEqual([1, 0]);
});

test("so does one in a sticky box, in a scroller within the page", async ({ open, page }) => {
  const pinned = `<section style="height:1200px"><div style="position:sticky;top:0">${tag()}</div></section>`;
  await open(`${gap(90)}<main style="height:300px;overflow:auto">${gap(100)}${pinned}${gap(600)}</main>${gap(2000)}`);
  expect(await progressAt(page, [100, 350, 1100, 600], "one('main').scrollTop = y")).toEqual([0, 0.25, 1, 0.5]);
});

test("scroll-target runs it while another element passes through the view", async ({ open, page }) => {
  await open(
    `${tag('scroll-target="#story"', "position:fixed")}${gap(1000)}<p id="story" style="margin:0;height:1200px"></p>${gap(2000)}`,
  );
  expect(await progressAt(page, [0, 200, 700, 1200, 2200, 2500])).toEqual([0, 0, 0.25, 0.5, 1, 1]);
  const errors = await page.evaluate(async () => {
    for (const selector of ["#", "#nowhere"]) await once(Object.assign(one(), { scrollTarget: selector }), "error");
    return spy.errors.map(({ message }) => message);
  });
  expect(errors).toEqual([
    expect.stringContaining("not a valid scroll-target"),
    expect.stringMatching(/#nowhere.*no element/),
  ]);
});

test("a page that scrolls by transform gives what one that really scrolls does", async ({ open, page }) => {
  const [content, offsets] = [`${gap(700)}${tag()}${gap(2000)}`, [300, 500, 650, 550]];
  await open(content);
  const real = await progressAt(page, offsets);
  expect(new Set(real).size).toBe(4);
  await open(`<div style="position:fixed;inset:0;overflow:hidden"><main>${content}</main></div>`);
  const move = "one('main').style.transform = 'translateY(' + -y + 'px)'";
  expect(await progressAt(page, [1, ...offsets], move)).toEqual([0, ...real]);

  const passing = await page.evaluate(async () => {
    Object.assign(one("main").style, { transition: "transform 600s linear", transform: "translateY(-750px)" });
    await ticks(2);
    one("main").getAnimations()[0].currentTime = 300_000;
    await ticks(3);
    return Math.round(one().params.progress * 100) / 100;
  });
  expect(passing).toBe(real[2]);
});
