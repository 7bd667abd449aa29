// The built package's files, as they are and as another release would have them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/shell.js";

/** In Latin-1, which keeps every byte of a wasm file. */
export const built = (name) => readFileSync(join(ROOT, "dist", name), "latin1");

export const FILES = JSON.parse(built("files.json"));
export const RELEASE = /motefx@(\w+)/.exec(built("motefx.js"))[1];

export function ofAnotherRelease(name) {
  return Buffer.from(built(name).replaceAll(RELEASE, "0".repeat(RELEASE.length)), "latin1");
}
