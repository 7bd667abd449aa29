// What shows before the first frame, and where there can be none.

import { expect, screenshot, test, withoutWebGl } from "./fixtures.js";
import { pixelAt } from "./in-page/pixels.js";

const CSS = '<link rel="stylesheet" href="/dist/motefx.css">';
/** Holds a file back, and returns how to let it go. */
async function holdBack(page, pattern) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

const middleOf = async (page, selector = "mote-fx") =>
  pixelAt(await screenshot(page.locator(selector).first()), 150, 100).slice(0, 3);
const WHITE = [255, 255, 255];

/** The mean colour of each cell of a 4 by 3 grid over a tile. */
function cellsOf({ width, data }, left, top, size) {
  const cells = Array(36).fill(0);
  for (let y = 0; y < size[1]; y++)
    for (let x = 0; x < size[0]; x++)
      for (const channel of [0, 1, 2])
        cells[(Math.floor((y * 3) / size[1]) * 4 + Math.floor((x * 4) / size[0])) * 3 + channel] +=
          (data[((top + y) * width + left + x) * 4 + channel] * 12) / (size[0] * size[1]);
  return cells;
}

test("every look's stand-in is close to its first frame, and the same from motefx.css as from the script", async ({
  open,
  page,
}) => {
  const size = [96, 60];
  await open(`${CSS}<style>mote-fx { float: left; width: 96px; height: 60px }</style>`, { library: false });
  const looks = await page.evaluate(() => {
    const hasGround = ({ effect, preset }) => {
      const { params, presets, needsPicture } = tables[effect];
      const ground = ["background", "top"]
        .map((name) => presets[preset]?.[name] ?? params[name]?.default)
        .find(Boolean);
      return !needsPicture && ground !== "#00000000";
    };
    const looks = everyLook()
      .filter(hasGround)
      .map(({ effect, preset }) => ({ effect, preset }));
    for (const look of looks) add({ ...look, paused: true, size: [96, 60] });
    return looks;
  });
  const tiles = async () => {
    const image = await screenshot(page);
    return looks.map((_, index) => cellsOf(image, (index % 10) * size[0], Math.floor(index / 10) * size[1], size));
  };
  const ofSheet = await tiles();
  const release = await holdBack(page, /motefx\.wasm|effects\//);
  await page.evaluate(() => loadLibrary());
  const ofScript = await tiles();
  release();
  await page.evaluate(() => Promise.all([...document.querySelectorAll("mote-fx")].map((tag) => tag.ready)));
  const frames = await tiles();
  const distances = (one, other) =>
    one.map((cells, index) => cells.reduce((sum, level, at) => sum + Math.abs(level - other[index][at]), 0) / 36);
  const past = (limit, all) => looks.filter((_, index) => all[index] > limit);
  expect(looks.length).toBeGreaterThan(60);
  expect(past(0.5, distances(ofSheet, ofScript))).toEqual([]);
  const errors = distances(ofScript, frames);
  expect(past(40, errors)).toEqual([]);
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(16);
});

test("it has the tag's colours before the script and after it, and follows the theme with no WebGL", async ({
  open,
  page,
}) => {
  await withoutWebGl(page);
  const tags = `<mote-fx class="box" effect="gradient" colors="var(--ink), var(--ink)"></mote-fx>
    <mote-fx class="box" id="sky" effect="bounce" colors="var(--list)" background="var(--ink)"></mote-fx>`;
  await open(`${CSS}<style>body { --ink: #f00; --list: tan, teal } .dark { --ink: #00f }</style>${tags}`, {
    library: false,
  });
  const both = async () =>
    [await middleOf(page), await middleOf(page, "#sky")].flat().map((level) => Math.round(level / 5));
  expect(await both()).toEqual([51, 0, 0, 51, 0, 0]);
  expect(await page.evaluate(() => loadLibrary().then(() => outcome(one().ready)))).toContain("no-webgl2");
  expect(await both()).toEqual([51, 0, 0, 51, 0, 0]);
  await page.evaluate(() => document.body.classList.add("dark"));
  await expect.poll(both).toEqual([0, 0, 51, 0, 0, 51]);
});

test("before the script, light has the tag's colours even where CSS cannot count them", async ({ open, page }) => {
  await open(`${CSS}<mote-fx class="box" effect="aurora" colors="red, red, red"></mote-fx>`, { library: false });
  const [red, ...others] = await middleOf(page);
  expect(red - Math.max(...others)).toBeGreaterThan(40);
});

test("with no WebGL, a tag says so once, however much of it loads later, and has no pause button", async ({
  open,
  page,
}) => {
  await withoutWebGl(page);
  const release = await holdBack(page, /motion\.js/);
  await open(`<mote-fx class="box" effect="aurora" controls keyframes='[{"time":1,"size":2}]'></mote-fx>`, {
    library: false,
  });
  await page.evaluate(() => {
    window.codes = [];
    one().addEventListener("error", ({ detail }) => codes.push(detail.code));
    return loadLibrary().then(() => outcome(one().ready));
  });
  release();
  await page.waitForFunction(() => typeof one().keyframes === "object");
  expect(await page.evaluate(() => outcome(one().ready))).toContain("no-webgl2");
  expect(await page.evaluate(() => codes)).toEqual(["no-webgl2"]);
  await expect(page.locator("mote-fx button")).toBeHidden();
});

test("a layer takes no cell of a tag that is a grid", async ({ open, page }) => {
  const html =
    '<mote-fx class="box" style="display: grid"><h1 style="margin: 0">Hi</h1><mote-layer effect="links"></mote-layer></mote-fx>';
  for (const library of [true, false]) {
    await open(library ? html : CSS + html, { library });
    await expect(page.locator("h1")).toHaveCSS("height", "200px");
  }
});

test("there is none where the effect would not cover the page, and the page's own background wins", async ({
  open,
  page,
}) => {
  await holdBack(page, /motefx\.wasm/);
  const tags = [
    'effect="orb">',
    'effect="aurora" background="transparent">',
    'effect="aurora" trigger="hover">',
    'effect="aurora" overlay>',
    'effect="aurora"><img alt="">',
    'effect="aurora" class="own">',
  ];
  const body = tags.map((tag) => `<mote-fx ${tag}</mote-fx>`).join("");
  await open(`${CSS}<style>.own { background: pink }</style>${body}`, { library: false });
  const images = () =>
    page.locator("mote-fx").evaluateAll((all) => all.map((tag) => getComputedStyle(tag).backgroundImage));
  expect(await images()).toEqual(tags.map(() => "none"));
  await page.evaluate(() => loadLibrary());
  expect(await images()).toEqual(tags.map(() => "none"));
});

test("the first frame fades in, and then the stand-in goes, even an inline one", async ({ open, page }) => {
  const release = await holdBack(page, /motefx\.wasm/);
  const inline = "background-image: var(--mote-stand-in, linear-gradient(red, red))";
  await open(`<mote-fx class="box" effect="gradient" colors="#00f8" style="${inline}"></mote-fx>`, { library: false });
  expect(await middleOf(page)).toEqual([255, 0, 0]);
  await page.evaluate(() => loadLibrary());
  release();
  const result = await page.evaluate(async () => {
    const tag = one();
    await tag.ready;
    const [fade] = tag.shadowRoot.getAnimations();
    const during = [getComputedStyle(fade.effect.target).opacity, getComputedStyle(tag).backgroundImage.slice(0, 6)];
    await until(() => getComputedStyle(tag).backgroundImage === "none");
    return { during, style: tag.getAttribute("style"), opacity: getComputedStyle(fade.effect.target).opacity };
  });
  expect(result).toEqual({ during: ["0", "linear"], style: inline, opacity: "1" });

  await page.evaluate(() => loseContext());
  await expect(page.locator("mote-fx")).toHaveCSS("background-image", /linear/);
});

test("a poster shows until the first frame, on a tag and on a canvas, and is no source", async ({
  open,
  page,
  server,
}) => {
  const release = await holdBack(page, /motefx\.wasm/);
  server.routes.set('/a "b").png', server.routes.get("/green.png"));
  await open(
    `<mote-fx class="box" effect="bounce" paused poster='/a "b").png'></mote-fx><canvas class="box"></canvas>`,
  );
  await page.evaluate(() => {
    window.mounted = motefx.mount(one("body > canvas"), { effect: "bounce", paused: true, poster: "/blue.png" });
  });
  const both = async () => [await middleOf(page), await middleOf(page, "body > canvas")];
  await expect.poll(both).toEqual([
    [0, 255, 0],
    [0, 0, 255],
  ]);
  release();
  await page.evaluate(() => Promise.all([one().ready, mounted.ready]));
  expect(await both()).toEqual([WHITE, WHITE]);
});

test("a colour that would end its rule is not written into one", async ({ open, page }) => {
  await holdBack(page, /effects\//);
  await open(
    `<mote-fx class="box" effect="gradient" colors="red);}:host{display:none}a{b:(" color-1="red),url(/x),linear-gradient(red"></mote-fx>`,
  );
  await expect(page.locator("mote-fx")).toHaveCSS("background-image", /^linear-gradient[^u]*$/);
  await expect(page.locator("mote-fx")).toBeVisible();
});
