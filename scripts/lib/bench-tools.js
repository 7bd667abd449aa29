// What the benchmark's tables share.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "./browsers.js";

/** Isolation gives a page a fine timer. */
export const ISOLATED = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

export const COMPARISON_HEADER =
  "| Work | Against | motefx, ms | Peer, ms | Ratio | Target |\n|---|---|---|---|---|---|";

export function comparisonRow({ work, peer, target, ours, theirs, note }) {
  const ratio = theirs.ms / ours.ms;
  const verdict = target ? `${target}x${ratio < target ? ", **missed**" : ""}` : "";
  const against = note ? `${peer}; ${note}` : peer;
  return `| ${work} | ${against} | ${formatTime(ours)} | ${formatTime(theirs)} | ${ratio.toFixed(2)}x | ${verdict} |`;
}

export function formatTime({ ms, low, high }) {
  return `${ms.toPrecision(3)} (${low.toPrecision(3)}–${high.toPrecision(3)})`.replace(/[\d.]+e\+\d/g, Number);
}

export function geometricMean(ratios) {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

export function saveScreenshot(folder, name, dataUrl) {
  writeFileSync(join(folder, `${name.replace(/\W+/g, "-")}.jpg`), Buffer.from(dataUrl.split(",")[1], "base64"));
}

/** Paper Shaders sizes its canvas in device pixels, which an emulated ratio alone does not change. */
export function launchAtRatio2(renderer, env) {
  return launchChromium(renderer, { args: ["--force-device-scale-factor=2"], env });
}

export const PAGE_AT_RATIO_2 = { viewport: { width: 660, height: 400 }, deviceScaleFactor: 2 };

export async function rendererOf(browser) {
  const page = await browser.newPage();
  const name = await page.evaluate(() => {
    const gl = document.createElement("canvas").getContext("webgl2");
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  });
  await page.close();
  return name;
}
