// At rest, a page looks and behaves the same with the script as without it. in-page/styles.js and html.js have the cases.

import { writeFileSync } from "node:fs";
import { inEveryEngine } from "./engines.js";
import { encodePng, expect, IMAGE, isf, main, png, test } from "./fixtures.js";
import { serveHtmlFiles } from "./html-routes.js";
import { crop, difference } from "./in-page/pixels.js";

/** Tags follow a new style within a share of the main thread, so on a busy machine a steady screen may still be behind. */
const CATCH_UP_MS = 20_000;

const given = (x, y) => [x * 2, y * 3, (Math.floor(x / 20) + Math.floor(y / 20)) % 2 ? 230 : 20];
const swapped = (x, y) => [...given(x, y).slice(1), given(x, y)[0]];

/** The share of pixels that plainly differ, and have no match among their neighbours either: edges may be smoothed otherwise. */
function strayShare(a, b) {
  const isNear = (from, at, to, other) =>
    [0, 1, 2, 3].every((channel) => Math.abs(from.data[4 * at + channel] - to.data[4 * other + channel]) < 64);
  const offsets = [0, -1, 1].flatMap((down) => [0, -1, 1].map((right) => down * a.width + right));
  const hasMatch = (from, to, at) => offsets.some((offset) => isNear(from, at, to, at + offset));
  let count = 0;
  for (let y = 1; y < a.height - 1; y++)
    for (let x = 1; x < a.width - 1; x++) count += !hasMatch(a, b, y * a.width + x) || !hasMatch(b, a, y * a.width + x);
  return count / (a.width * a.height);
}

function pageCorner({ width, data }) {
  const at = data.indexOf(Buffer.from(Array(20).fill([255, 0, 255, 255]).flat())) / 4;
  return [at % width, Math.floor(at / width)];
}

/** The screen runs behind the page. */
async function steadyImage(screen) {
  let [before, image] = [undefined, await screen()];
  while (!before || pageCorner(image)[0] < 0 || difference(before, image).max) {
    await new Promise((resume) => setTimeout(resume, 300));
    [before, image] = [image, await screen()];
  }
  return image;
}

function cellsOf(image, cells) {
  const [left, top] = pageCorner(image);
  return cells.map(([name, x, y, ...size]) => [name, crop(image, left + x, top + y, size)]);
}

// WebKit's ink is a pixel bolder in a picture than on the page, where a background shows through it.
const looksOtherwise = ({ name, mean, strays }) =>
  mean > (name.startsWith("text") ? 6 : name.startsWith("html") ? 3 : 1.5) ||
  strays > (/^html.*gradient text/.test(name) ? 0.04 : 0.01);

inEveryEngine(
  "a page is the same with the script as without, and HTML as its capture",
  async ({ run, server, screen }) => {
    for (const [name, color] of Object.entries({ given, shown: swapped })) {
      server.routes.set(`/${name}.png`, { body: png(120, 80, color) });
      server.routes.set(`/tiny${name}.png`, { body: png(6, 4, (x, y) => color(x * 20, y * 20)) });
    }
    server.routes.set("/swap.fs", { body: isf({ INPUTS: [IMAGE] }, main("IMG_THIS_PIXEL(inputImage).gbra")) });
    const other = await serveHtmlFiles(server);
    server.routes.set("/other-origin", { body: other.origin });
    const plain = new Map();
    const results = [];
    const compare = ([name, cell]) => ({
      name,
      mean: difference(cell, plain.get(name)).mean,
      strays: strayShare(cell, plain.get(name)),
    });
    const take = async ({ isScripted, cells }) => {
      const deadlineMs = Date.now() + CATCH_UP_MS;
      let image = await steadyImage(screen);
      const differs = () => cellsOf(image, cells).map(compare).some(looksOtherwise);
      while (isScripted && differs() && Date.now() < deadlineMs) image = await steadyImage(screen);
      const file = `${cells[0][0].replace(/\W+/g, "-")}-${isScripted ? "with" : "without"}.png`;
      writeFileSync(test.info().outputPath(file), encodePng(image));
      if (isScripted) results.push(...cellsOf(image, cells).map(compare));
      else for (const [name, cell] of cellsOf(image, cells)) plain.set(name, cell);
    };
    server.routes.set("/screen", ({ url }) => ({
      wait: take(JSON.parse(new URL(url, server.origin).searchParams.get("json"))),
    }));

    const { count, faults } = await run("/in-page/host.js").finally(other.close);
    expect(results).toHaveLength(count);
    expect([...faults, ...results.filter(looksOtherwise)]).toEqual([]);
  },
);
