// Every file of a build carries one id, so that the core can refuse a file of another release.

import { createHash } from "node:crypto";
import { appendFileSync } from "node:fs";

/** Stands for the id until the output has been hashed. It is as long as the id, which keeps source maps right. */
export const PLACEHOLDER = "__release_id__";

const WASM_SECTION = "motefx.release";

export function releaseOf(contents) {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, PLACEHOLDER.length);
}

/** Appends a custom section, so that a change to the script alone compiles no Rust. */
export function markWasm(path, release) {
  // Each length is under 128, and so is one byte.
  const content = Buffer.concat([Buffer.of(WASM_SECTION.length), Buffer.from(WASM_SECTION), Buffer.from(release)]);
  appendFileSync(path, Buffer.concat([Buffer.of(0, content.length), content]));
}

/** A plugin that has each module that loads on first use export the id, for `loadPart` to check. */
export function exportRelease(isPart, release) {
  return {
    name: "export-release",
    transform: (code, id) => (isPart(id) ? { code: `${code}\nexport const RELEASE = "${release}";`, map: null } : null),
  };
}
