// Prints the work of a second of play against Paper Shaders. docs/performance.md has the method.

import {
  formatTime,
  geometricMean,
  launchAtRatio2,
  PAGE_AT_RATIO_2,
  rendererOf,
  saveScreenshot,
} from "./bench-tools.js";

const PEERS = {
  gradient: "mesh gradient",
  rays: "god rays",
  glass: "fluted glass",
  haze: "water",
  dots: "dithering",
  beam: "pulsing border",
};

export async function benchPlay(hertz, { url, renderer, folder }) {
  const browser = await launchAtRatio2(renderer);
  console.log(
    `\nA second of play at pixel ratio 2 and ${hertz} Hz, in Chromium ${browser.version()} on ${await rendererOf(browser)}.`,
  );
  console.log("Each cell has motefx, and then the peer.\n");
  console.log("| Default | Against | Canvas | Frames | Shaded pixels, millions | A frame, ms | Work, ms | Ratio |");
  console.log("|---|---|---|---|---|---|---|---|");
  const ratios = new Map();
  for (const [effect, look] of Object.entries(PEERS)) {
    const page = await browser.newPage(PAGE_AT_RATIO_2);
    await page.goto(url);
    const sides = await page.evaluate((row) => measurePlay(...row), [effect, look, hertz]);
    await page.close();
    const [ours, theirs] = sides.map(workMs);
    if (theirs) ratios.set(effect, theirs / ours);
    const columns = [
      ({ canvas }) => canvas.join("x"),
      ({ frames }) => frames,
      ({ shadedPixels }) => (shadedPixels / 1e6).toFixed(1),
      ({ frame }) => formatTime(frame),
      (side) => workMs(side).toFixed(0),
    ];
    const cells = columns.map((column) => sides.map(column).join(", "));
    const ratio = `${(theirs / ours).toFixed(2)}x`;
    console.log(`| \`${effect}\` | Paper Shaders' ${look} | ${cells.join(" | ")} | ${ratio} |`);
    for (const [index, name] of ["motefx", look].entries())
      saveScreenshot(folder, `play ${hertz} ${effect} ${name}`, sides[index].screenshot);
  }
  await browser.close();
  const mean = geometricMean([...ratios.values()]).toFixed(2);
  console.log(
    `\nThe geometric mean is ${mean}x, over the rows in which both sides move: ${[...ratios.keys()].join(", ")}.`,
  );
}

function workMs({ frames, frame }) {
  return frames * frame.ms;
}
