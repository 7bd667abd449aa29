// Compiles the crate, and writes the wasm and the script that binds it.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { shortenGlue } from "./glue.js";
import { ROOT, run, runPackage } from "./shell.js";
import { canBuildSlim, WASM_TARGET } from "./toolchain.js";

const TARGET = join(ROOT, "target");
const FEATURES = [
  "simd",
  "bulk-memory",
  "bulk-memory-opt",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
  "multivalue",
];

/** Inlining less, and keeping like functions together, both suit gzip. */
const SHRINK = "-lmu --zero-filled-memory --closed-world -ocimfs 30 -Oz --gufa -Oz --reorder-functions-by-name".split(
  " ",
);

/** Panic messages name source files, and should not name the builder's folders. */
const REMAP = `--remap-path-prefix=${join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src")}=`;

/** Rebuilds the standard library for size, with panics that trap at once. The flags are unstable, hence the pinned Rust. */
const SLIM = {
  rustflags: ["-Zunstable-options", "-Cpanic=immediate-abort", "-Zlocation-detail=none", "-Zfmt-debug=none"],
  args: ["--features=slim", "-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"],
  env: { RUSTC_BOOTSTRAP: "1" },
};

export function buildWasm(wasmFile, glueFile, features = []) {
  const { rustflags, args, env } = canBuildSlim() ? SLIM : { rustflags: [REMAP], args: [], env: {} };
  const config = `target.${WASM_TARGET}.rustflags=${JSON.stringify(rustflags)}`;
  const target = ["--target", WASM_TARGET, "--target-dir", TARGET, "--config", config];
  // Cargo skips link-time optimisation when it also builds the rlib that the tests use.
  run(
    "cargo",
    [
      "rustc",
      "--crate-type=cdylib",
      "--locked",
      "--lib",
      "--release",
      ...target,
      ...args,
      ...features.map((name) => `--features=${name}`),
    ],
    {
      env: { ...process.env, ...env },
    },
  );

  const bound = join(TARGET, "bound");
  mkdirSync(bound, { recursive: true });
  run("wasm-bindgen", ["--target", "bundler", "--out-dir", bound, join(TARGET, WASM_TARGET, "release", "motefx.wasm")]);

  const optimise = (input, ...passes) => {
    const args = [input, "-o", wasmFile, ...passes, ...FEATURES.map((name) => `--enable-${name}`)];
    return runPackage("binaryen/bin/wasm-opt", args, { stdio: ["ignore", "pipe", 2] });
  };
  optimise(join(bound, "motefx_bg.wasm"), ...SHRINK, "--strip-debug", "--strip-producers");
  const renames = JSON.parse(optimise(wasmFile, "--minify-imports-and-exports-and-modules", "--strip-target-features"));
  writeFileSync(`${glueFile}.js`, shortenGlue(readFileSync(join(bound, "motefx_bg.js"), "utf8"), renames));
  const extras =
    "export const imports: WebAssembly.Imports;\nexport function start(exports: WebAssembly.Exports): void;\n";
  writeFileSync(`${glueFile}.d.ts`, readFileSync(join(bound, "motefx.d.ts"), "utf8") + extras);
}
