// Builds examples/canvas.rs for the site. The npm package does not need it.

import { join } from "node:path";
import { ROOT, run } from "./shell.js";
import { WASM_TARGET } from "./toolchain.js";

const TARGET = join(ROOT, "target");

/** Writes the wasm and its script beside the copy of the page in site/. Vite empties that, so call it later. */
export function buildRustExample() {
  const page = join(ROOT, "site/motefx/examples/rust");
  // The dev profile is optimised a little, shares its work with the checks, and spares a slow link.
  run("cargo", ["build", "--locked", "--example", "canvas", "--target", WASM_TARGET, "--target-dir", TARGET]);
  const wasm = join(TARGET, WASM_TARGET, "debug/examples/canvas.wasm");
  run("wasm-bindgen", [wasm, "--target", "web", "--no-typescript", "--remove-name-section", "--out-dir", page]);
}
