// The README's animation, which motefx draws and records.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "./browsers.js";
import { serve } from "./serve.js";
import { ROOT } from "./shell.js";

const PAGE = `<!doctype html>
<style>
  @font-face { font-family: Unbounded; font-weight: 800; src: url(/fonts/unbounded-latin-800-normal.woff2) }
  mote-fx { display: block; width: 720px }
  p { margin: 0; font: 800 104px/230px Unbounded; text-align: center; color: #0000; background: linear-gradient(100deg, #19c4ff 15%, #8f6bff 45%, #ff3d8b 70%, #ffb13d 90%) text }
</style>
<mote-fx effect="swarm" count="16000" looseness="0.45" duration="1.5" interval="0.7" period="4.4" sequence paused>
  <p>motefx</p><p>one tag</p>
</mote-fx>`;

export async function renderHero(out) {
  const mounts = { "/dist/": join(ROOT, "dist"), "/fonts/": join(ROOT, "node_modules/@fontsource/unbounded/files") };
  const server = await serve(mounts, new Map([["/", { body: PAGE }]]));
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(server.origin);
  const gif = await page.evaluate(async () => {
    const [{ record }] = await Promise.all([
      import("/dist/export.js"),
      import("/dist/motefx.js"),
      document.fonts.ready,
    ]);
    const blob = await record(document.querySelector("mote-fx"), {
      format: "gif",
      width: 600,
      fps: 12.5,
      background: "#0b0b10",
    });
    return new Uint8Array(await blob.arrayBuffer()).toBase64();
  });
  writeFileSync(out, Buffer.from(gif, "base64"));
  await browser.close();
  server.close();
}
