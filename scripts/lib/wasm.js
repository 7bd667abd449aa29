// Compiles the crate with one of its `bind-` features, and writes the wasm and wasm-bindgen's script for it.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ask, ROOT, run, runPackage } from "./shell.js";
import { CACHE, WASM_TARGET } from "./toolchain.js";

/** Sections that no browser reads. */
const STRIPPED = ["--strip-debug", "--strip-producers", "--strip-target-features"];
/**
 * Rust's stack comes first in memory and grows down, so only an overflow would reach the lowest kilobyte.
 * The passes that are skipped make a smaller file, but one that gzip shortens less: it gains from code that repeats
 * and lies side by side.
 */
const OPTIMISED = [
  ...["--flatten", "--rereloop", "-Oz"],
  ...["--flatten", "--rereloop", "-Oz"],
  "-Oz",
  "--one-caller-inline-max-function-size=40",
  "--low-memory-unused",
  ...["merge-similar-functions", "local-cse", "memory-packing"].map((pass) => `--skip-pass=${pass}`),
  "--reorder-functions-by-name",
];
/** wasm-bindgen ends each name in a hash, which gzip cannot shorten. All imports then come from a module called "a". */
const SHORT_NAMES = "--minify-imports-and-exports-and-modules";

/** Panic messages name source files, and should not name the builder's folders. */
function remaps() {
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const library = join(ask("rustc", ["--print", "sysroot"]), "lib", "rustlib", "src", "rust");
  return [registry, library].map((folder) => `--remap-path-prefix=${folder}=`);
}

/** The script is `<feature>.js` in `scriptFolder`. */
export function buildWasm({ feature, scriptFolder, wasmFile, isDev }) {
  const config = `target.${WASM_TARGET}.rustflags=${JSON.stringify(remaps())}`;
  // Cargo keeps one cdylib in a folder, so features that shared a folder would each be linked again on every build.
  const folder = join(ROOT, "target", "wasm", feature);
  const target = ["--target", WASM_TARGET, "--target-dir", folder, "--config", config];
  const features = ["--no-default-features", `--features=bind-${feature}`];
  run("cargo", [
    "rustc",
    "--locked",
    "--lib",
    "--crate-type=cdylib",
    ...target,
    ...features,
    ...(isDev ? [] : ["--profile=wasm"]),
  ]);

  const compiled = join(folder, WASM_TARGET, isDev ? "debug" : "wasm", "motefx.wasm");
  const bound = join(folder, "bound");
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
  copyFileSync(join(bound, `${feature}.d.ts`), join(scriptFolder, `${feature}.d.ts`));
  const wasm = join(bound, `${feature}_bg.wasm`);
  const script = readFileSync(join(bound, `${feature}.js`), "utf8");
  const { path, renamed } = isDev ? { path: wasm } : optimised(wasm);
  copyFileSync(path, wasmFile);
  writeFileSync(join(scriptFolder, `${feature}.js`), renamed ? withShortNames(script, renamed) : script);
}

/** wasm-opt is most of a warm build, so each result is kept under a hash of all that made it. */
function optimised(wasm) {
  const options = [...OPTIMISED, ...STRIPPED, SHORT_NAMES];
  const tool = readFileSync(join(ROOT, "node_modules/binaryen/package.json"));
  const hash = createHash("sha256").update(tool).update(options.join()).update(readFileSync(wasm)).digest("hex");
  const path = join(CACHE, "wasm-opt", `${hash}.wasm`);
  if (!existsSync(path)) {
    const partial = `${path}.${process.pid}`;
    mkdirSync(dirname(path), { recursive: true });
    const printed = runPackage("binaryen/bin/wasm-opt", [wasm, "-o", partial, ...options], {
      stdio: ["ignore", "pipe", 2],
    });
    writeFileSync(`${path}.json`, printed);
    renameSync(partial, path);
  }
  return { path, renamed: JSON.parse(readFileSync(`${path}.json`, "utf8")) };
}

/** wasm-bindgen's script, with the names that wasm-opt has given to the module's imports and exports. */
function withShortNames(script, { imports, exports }) {
  const importNames = new Map(imports.map(([, name, short]) => [name, short]));
  const exportNames = new Map(exports);
  return script
    .replace(/\b__wb\w+(?=: function)/g, (name) => importNames.get(name) ?? name)
    .replace(/(?<=\bwasm\.)\w+/g, (name) => exportNames.get(name) ?? name)
    .replace(JSON.stringify(imports[0][0]), '"a"');
}
