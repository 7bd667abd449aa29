// Gets a machine that has only Node and Rust ready to build. Tools go in a per-user cache that clones share.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { announce, ask, findProgram, npm, prependPath, ROOT, run, stop } from "./shell.js";
import { nodeAdvice, rustAdvice } from "./versions.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** For a machine whose own Rust cannot build for the web. Any stable one from Cargo.toml's `rust-version` on will do. */
const CONDA_RUST = "1.96.0";
const WASM_PACK = "0.15.1";

const userCache = { darwin: join(homedir(), "Library", "Caches"), win32: process.env.LOCALAPPDATA }[process.platform];
export const CACHE =
  process.env.MOTEFX_CACHE ?? join(process.env.XDG_CACHE_HOME ?? userCache ?? join(homedir(), ".cache"), "motefx");

export function setUpBuild() {
  stopFor(nodeAdvice(process.versions.node));
  provideWasmTarget();
  const [, leastRust] = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/rust-version = "(.+)"/);
  stopFor(rustAdvice(ask("rustc", ["--version"]), leastRust));
  installPackages();
  provideWasmBindgen(join(ROOT, "Cargo.lock"));
}

/** The program must be of the same version as the crate. */
export function provideWasmBindgen(lockFile) {
  const lock = readFileSync(lockFile, "utf8");
  provideCrate("wasm-bindgen-cli", "wasm-bindgen", lock.match(/name = "wasm-bindgen"\s+version = "(.+)"/)[1]);
}

export function setUpChecks() {
  if (!ask("wasm-pack", ["--version"])) provideCrate("wasm-pack", "wasm-pack", WASM_PACK);
  if (!ask("cargo", ["clippy", "--version"]) || !ask("cargo", ["fmt", "--version"])) {
    run("rustup", ["component", "add", "clippy", "rustfmt"]);
  }
}

function stopFor(advice) {
  if (advice) stop(advice);
}

function installPackages() {
  // An install has just brought them when it runs `prepare`, but `npm pack` in a fresh clone has not.
  if (process.env.npm_lifecycle_event === "prepare" && existsSync(join(ROOT, "node_modules"))) return;
  const stamp = join(ROOT, "node_modules", ".motefx-lock");
  const wanted = createHash("sha256")
    .update(readFileSync(join(ROOT, "package-lock.json")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  announce("Installing npm packages");
  npm(["ci", "--include=dev", "--ignore-scripts"]);
  writeFileSync(stamp, wanted);
}

function hasWasmTarget() {
  return existsSync(ask("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]) ?? "");
}

function provideWasmTarget() {
  if (hasWasmTarget()) return;
  const prefix = join(CACHE, `rust-${CONDA_RUST}`);
  const complete = join(prefix, "complete");
  if (!existsSync(complete) && findProgram("micromamba")) {
    announce(`Installing Rust ${CONDA_RUST} with its wasm target in ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    const packages = ["rust", `rust-std-${WASM_TARGET}`].map((name) => `${name}=${CONDA_RUST}`);
    const env = { ...process.env, HOME: CACHE, MAMBA_ROOT_PREFIX: join(CACHE, "mamba") };
    run("micromamba", ["create", "-y", "-p", prefix, "-c", "conda-forge", ...packages, "wasm-pack"], { env });
    writeFileSync(complete, "");
  }
  if (existsSync(complete)) return prependPath(join(prefix, "bin"), join(prefix, "Library", "bin"));

  if (!findProgram("rustup")) stop(`Install Rust with its ${WASM_TARGET} target, for example from https://rustup.rs`);
  // Another Rust, such as Homebrew's, may come before rustup's on the path.
  const rustc = ask("rustup", ["which", "rustc"]) ?? stop("rustup has no Rust yet. Run: rustup default stable");
  prependPath(dirname(rustc));
  if (hasWasmTarget()) return;
  announce(`Adding the ${WASM_TARGET} target to your Rust`);
  run("rustup", ["target", "add", WASM_TARGET]);
}

function provideCrate(crate, program, version) {
  const root = join(CACHE, `${crate}-${version}`);
  prependPath(join(root, "bin"));
  if (ask(program, ["--version"])?.split(" ")[1] === version) return;
  announce(`Building ${crate} ${version} in ${root} (once, a few minutes)`);
  run("cargo", ["install", crate, "--locked", "--debug", "--force", "--version", version, "--root", root]);
}
