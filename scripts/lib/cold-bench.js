// Times a first visit to a page with a gradient, against Paper Shaders. docs/performance.md has the method.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { rolldown } from "rolldown";
import {
  COMPARISON_HEADER,
  comparisonRow,
  ISOLATED,
  launchAtRatio2,
  PAGE_AT_RATIO_2,
  rendererOf,
} from "./bench-tools.js";
import { serve } from "./serve.js";
import { ROOT } from "./shell.js";

const ROUNDS = 7;
const NETWORK = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };
/** For a new browser to finish starting. */
const SETTLE_MS = 1500;
const OUR_FILES = ["motefx.js", "motefx.wasm", "effects/gradient.js"];
const SIDES = [
  { element: '<mote-fx id="effect" effect="gradient"></mote-fx>', script: "/motefx.js" },
  { element: '<div id="effect"></div>', script: "/paper.js" },
];
const STYLE = "<style>body { margin: 0 } #effect { display: block; width: 640px; height: 360px }</style>";

export async function benchColdStart(renderer) {
  const files = OUR_FILES.map((name) => [name, readFileSync(join(ROOT, "dist", name))]);
  files.push(["paper.js", await bundlePaper()]);
  const routes = new Map(files.map(([name, body]) => [`/${name}`, gzipped(body)]));
  const server = await serve({}, routes, ISOLATED);
  const visits = SIDES.map(() => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, side] of SIDES.entries()) visits[index].push(await visit(side, server, renderer));
  server.close();

  const kilobytes = (names) =>
    (names.reduce((sum, name) => sum + routes.get(`/${name}`).body.length, 0) / 1000).toFixed(1);
  const note = `${kilobytes(OUR_FILES)} kB against ${kilobytes(["paper.js"])}`;
  console.log(`\nA first visit at 10 Mbit/s and 40 ms, in ${visits[0][0].platform}\n\n${COMPARISON_HEADER}`);
  for (const [moment, work, target] of [
    ["coloursMs", "gradient, from the request for the script to its colours", 1],
    ["frameMs", "gradient, from the request for the script to its first frame", 0.6],
  ]) {
    const [ours, theirs] = visits.map((each) => quartiles(each.map((times) => times[moment])));
    console.log(comparisonRow({ work, peer: "Paper Shaders' mesh gradient alone", target, ours, theirs, note }));
  }
}

function gzipped(body) {
  return { body: gzipSync(body, { level: 9 }), headers: { "content-encoding": "gzip" } };
}

function quartiles(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.round(share * (sorted.length - 1))];
  return { ms: at(0.5), low: at(0.25), high: at(0.75) };
}

async function bundlePaper() {
  const build = await rolldown({ input: join(ROOT, "www/site/bench/peers/paper-page.ts") });
  const { output } = await build.generate({ minify: true, comments: false }).finally(() => build.close());
  return output[0].code;
}

/** Each has a new browser, since one keeps compiled shaders for all of its pages. */
async function visit({ element, script }, server, renderer) {
  server.routes.set("/", { body: `<!doctype html><link rel="icon" href="data:,">${STYLE}${element}` });
  const browser = await launchAtRatio2(renderer, { MESA_SHADER_CACHE_DISABLE: "true" });
  const page = await browser.newPage(PAGE_AT_RATIO_2);
  await page.goto(server.origin);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", NETWORK);
  await delay(SETTLE_MS);
  const times = await page.evaluate(timeScript, script);
  await page.close();
  const platform = `Chromium ${browser.version()} on ${await rendererOf(browser)}`;
  await browser.close();
  return { ...times, platform };
}

/** Runs in the page, which is blank until the script has done something. */
async function timeScript(src) {
  const drawn = new Promise((resolve, reject) => {
    const { prototype } = WebGL2RenderingContext;
    const { drawArrays } = prototype;
    prototype.drawArrays = function (...args) {
      drawArrays.apply(this, args);
      // A canvas is 300 pixels wide until it has been given its size.
      if (this.getParameter(this.FRAMEBUFFER_BINDING) || this.canvas.width === 300) return;
      this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
      prototype.drawArrays = drawArrays;
      resolve(performance.now());
    };
    setTimeout(reject, 30_000, new Error(`${src} drew nothing.`));
  });
  const startMs = performance.now();
  document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
  const drawnMs = await drawn;
  // The browser reports a paint late, and may report none for a page that has only a WebGL canvas.
  await new Promise((resume) => setTimeout(resume, 500));
  const paintedMs = performance.getEntriesByName("first-paint")[0]?.startTime ?? drawnMs;
  if (paintedMs < startMs) throw new Error("The page was painted before its script was requested.");
  return { coloursMs: Math.min(paintedMs, drawnMs) - startMs, frameMs: drawnMs - startMs };
}
