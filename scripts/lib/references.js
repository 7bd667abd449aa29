// What recording the reference images and checking against them have in common. See tests/references/README.md.

import { join } from "node:path";
import { PNG } from "pngjs";
import { ROOT } from "./shell.js";

export const REFERENCES = join(ROOT, "tests/references");

/** Draws entries of the index, in a page that has loaded the library and serves that folder at /references/. */
export async function drawTiles(page, tiles, size) {
  const files = await page.evaluate(snapshots, { tiles, size });
  return files.map((file) => PNG.sync.read(Buffer.from(file, "base64")));
}

/** Runs in the page. It hands over the PNG files, since a 2D canvas would round their straight alpha. */
async function snapshots({ tiles, size: [width, height] }) {
  const files = [];
  for (const { effect, shader, preset, picture, time } of tiles) {
    const src = picture && `/references/${picture}`;
    const tag = Object.assign(document.createElement("mote-fx"), shader ? { shader } : { effect }, { preset, src });
    const blob = await tag.snapshot({ width, height, time });
    files.push(new Uint8Array(await blob.arrayBuffer()).toBase64());
  }
  return files;
}
