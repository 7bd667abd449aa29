// Compiles the crate with one of its `bind-` features, and writes the wasm and wasm-bindgen's script for it.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ask, ROOT, run, runPackage } from "./shell.js";
import { CACHE, WASM_TARGET } from "./toolchain.js";

/** Sections that no browser reads. */
const STRIPPED = ["--strip-debug", "--strip-producers", "--strip-target-features"];
/**
 * Rust's stack comes first in memory and grows down, so only an overflow would reach the lowest kilobyte.
 * Similar functions are smaller after gzip if they are left apart.
 */
const OPTIMISED = ["-Oz", "--converge", "--low-memory-unused", "--skip-pass=merge-similar-functions"];
const TARGET = join(ROOT, "target");

/** Panic messages name source files, and should not name the builder's folders. */
function remaps() {
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const library = join(ask("rustc", ["--print", "sysroot"]), "lib", "rustlib", "src", "rust");
  return [registry, library].map((folder) => `--remap-path-prefix=${folder}=`);
}

/** The script is `<feature>.js` in `scriptFolder`. */
export function buildWasm({ feature, scriptFolder, wasmFile, isDev }) {
  const config = `target.${WASM_TARGET}.rustflags=${JSON.stringify(remaps())}`;
  const target = ["--target", WASM_TARGET, "--target-dir", TARGET, "--config", config];
  const features = ["--no-default-features", `--features=bind-${feature}`];
  run("cargo", [
    "rustc",
    "--locked",
    "--lib",
    "--crate-type=cdylib",
    ...target,
    ...features,
    ...(isDev ? [] : ["--release"]),
  ]);

  const [compiled, bound] = [
    join(TARGET, WASM_TARGET, isDev ? "debug" : "release", "motefx.wasm"),
    join(TARGET, "bound"),
  ];
  run("wasm-bindgen", [
    compiled,
    "--target",
    "web",
    "--omit-default-module-path",
    "--out-dir",
    bound,
    "--out-name",
    feature,
  ]);
  for (const file of [`${feature}.js`, `${feature}.d.ts`]) copyFileSync(join(bound, file), join(scriptFolder, file));
  const wasm = join(bound, `${feature}_bg.wasm`);
  if (isDev) copyFileSync(wasm, wasmFile);
  else copyFileSync(optimised(wasm), wasmFile);
}

/** wasm-opt is most of a warm build, so each result is kept under a hash of all that made it. */
function optimised(wasm) {
  const options = [...OPTIMISED, ...STRIPPED];
  const tool = readFileSync(join(ROOT, "node_modules/binaryen/package.json"));
  const hash = createHash("sha256").update(tool).update(options.join()).update(readFileSync(wasm)).digest("hex");
  const kept = join(CACHE, "wasm-opt", `${hash}.wasm`);
  if (existsSync(kept)) return kept;
  const partial = `${kept}.${process.pid}`;
  mkdirSync(dirname(kept), { recursive: true });
  runPackage("binaryen/bin/wasm-opt", [wasm, "-o", partial, ...options]);
  renameSync(partial, kept);
  return kept;
}
