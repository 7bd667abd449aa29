// Times a tag behind a long article, against the same tag drawn whole. docs/performance.md has the method.

import { join } from "node:path";
import { rendererOf } from "./bench-tools.js";
import { launchChromium } from "./browsers.js";
import { serve } from "./serve.js";
import { ROOT } from "./shell.js";

const VIEW = { width: 1280, height: 720 };
const VIEWS = [3, 15];
const EFFECTS = ["gradient", "stars", "bokeh"];

export async function benchLongPage(renderer) {
  const server = await serve({ "/dist/": join(ROOT, "dist") }, new Map([["/", { body: '<body style="margin:0">' }]]));
  const browser = await launchChromium(renderer);
  console.log(`\nA long page, in Chromium ${browser.version()} on ${await rendererOf(browser)}.\n`);
  console.log("| Default | Its height, in views | Near the view, ms | Whole, ms | Ratio |\n|---|---|---|---|---|");
  for (const effect of EFFECTS) {
    for (const views of VIEWS) {
      const times = [];
      for (const quality of ["auto", "full"]) {
        const page = await browser.newPage({ viewport: VIEW });
        await page.goto(server.origin);
        times.push(await page.evaluate(timeFrames, { effect, quality, heightPx: views * VIEW.height }));
        await page.close();
      }
      const cells = times.map((ms) => ms.toFixed(0)).join(" | ");
      console.log(`| \`${effect}\` | ${views} | ${cells} | ${(times[1] / times[0]).toFixed(2)}x |`);
    }
  }
  await browser.close();
  server.close();
}

/** Runs in the page. Frames are the browser's own, so its copying and compositing count. */
async function timeFrames({ effect, quality, heightPx }) {
  const realNow = performance.now.bind(performance);
  const realFrame = requestAnimationFrame.bind(window);
  // The tag is told that every frame is on time, so that adaptive quality does not step in.
  let nowMs = 0;
  performance.now = () => nowMs;
  window.requestAnimationFrame = (callback) => realFrame(() => callback(nowMs));
  const run = async (frames) => {
    const startMs = realNow();
    for (let left = frames; left > 0; left--) {
      await new Promise(realFrame);
      nowMs += 1000 / 60;
    }
    return (realNow() - startMs) / frames;
  };
  await import("/dist/motefx.js");
  const tag = Object.assign(document.createElement("mote-fx"), { effect, quality });
  tag.style.height = `${heightPx}px`;
  await document.body.appendChild(tag).ready;
  scrollTo(0, heightPx / 2);
  await run(10);
  return run(20);
}
