// Compiles the crate, and writes the wasm and the script that binds it.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ROOT, run, runPackage } from "./shell.js";
import { WASM_TARGET } from "./toolchain.js";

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

export function buildWasm(wasmFile, glueFile) {
  // Panic messages name source files, and should not name the builder's folders.
  const remap = `--remap-path-prefix=${join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src")}=`;
  const config = `target.${WASM_TARGET}.rustflags=[${JSON.stringify(remap)}]`;
  run("cargo", [
    "build",
    "--locked",
    "--lib",
    "--release",
    "--target",
    WASM_TARGET,
    "--target-dir",
    TARGET,
    "--config",
    config,
  ]);

  const bound = join(TARGET, "bound");
  mkdirSync(bound, { recursive: true });
  run("wasm-bindgen", ["--target", "bundler", "--out-dir", bound, join(TARGET, WASM_TARGET, "release", "motefx.wasm")]);

  const optimise = (input, ...passes) => {
    const args = [input, "-o", wasmFile, ...passes, ...FEATURES.map((name) => `--enable-${name}`)];
    return runPackage("binaryen/bin/wasm-opt", args, { stdio: ["ignore", "pipe", 2] });
  };
  optimise(join(bound, "motefx_bg.wasm"), "-Oz", "--converge", "--strip-debug", "--strip-producers");
  const renames = JSON.parse(optimise(wasmFile, "--minify-imports-and-exports-and-modules", "--strip-target-features"));
  writeFileSync(`${glueFile}.js`, shorten(readFileSync(join(bound, "motefx_bg.js"), "utf8"), renames));
  const extras =
    "export const imports: WebAssembly.Imports;\nexport function start(exports: WebAssembly.Exports): void;\n";
  writeFileSync(`${glueFile}.d.ts`, readFileSync(join(bound, "motefx.d.ts"), "utf8") + extras);
}

/** Gives the glue the short names that wasm-opt chose. Each long name carries a hash, which gzip cannot shrink. */
function shorten(glue, { imports, exports }) {
  const exported = new Map(exports);
  const table = imports.map(([, long, short]) => `${JSON.stringify(short)}: ${long}`);
  const code = `${glue}
export const imports = { a: { ${table.join(", ")} } };
export function start(exports) { __wbg_set_wasm(exports); wasm.__wbindgen_start(); }`;
  return code.replace(/\bwasm\.(\w+)/g, (_, long) => `wasm.${exported.get(long) ?? long}`);
}
