// Gets a machine that has only Node and Rust ready to build. Tools go in a per-user cache that clones share.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { announce, ask, findProgram, npm, prependPath, ROOT, run, stop } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** The version whose unstable flags the slim build is known to work with. */
const PINNED_RUST = "1.96.0";
const WASM_PACK = "0.15.1";

const userCache = { darwin: join(homedir(), "Library", "Caches"), win32: process.env.LOCALAPPDATA }[process.platform];
export const CACHE =
  process.env.MOTEFX_CACHE ?? join(process.env.XDG_CACHE_HOME ?? userCache ?? join(homedir(), ".cache"), "motefx");

export function setUpBuild() {
  installPackages();
  provideWasmTarget();
  const lock = readFileSync(join(ROOT, "Cargo.lock"), "utf8");
  provideCrate("wasm-bindgen-cli", "wasm-bindgen", lock.match(/name = "wasm-bindgen"\s+version = "(.+)"/)[1]);
}

export function setUpChecks() {
  if (!ask("wasm-pack", ["--version"])) provideCrate("wasm-pack", "wasm-pack", WASM_PACK);
  if (!ask("cargo", ["clippy", "--version"]) || !ask("cargo", ["fmt", "--version"])) {
    run("rustup", ["component", "add", "clippy", "rustfmt"]);
  }
}

function installPackages() {
  // npm has just installed them when it runs `prepare`.
  if (process.env.npm_lifecycle_event === "prepare") return;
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

/** The slim build is the one to ship. Any other Rust gives a larger one, as does MOTEFX_PANIC_MESSAGES=1. */
export function canBuildSlim() {
  return !process.env.MOTEFX_PANIC_MESSAGES && hasPinnedRust();
}

function hasPinnedRust() {
  const source = join(ask("rustc", ["--print", "sysroot"]) ?? "", "lib/rustlib/src/rust/library");
  return ask("rustc", ["--version"])?.split(" ")[1] === PINNED_RUST && hasWasmTarget() && existsSync(source);
}

function provideWasmTarget() {
  if (hasPinnedRust()) return;
  const prefix = join(CACHE, `rust-${PINNED_RUST}`);
  const complete = join(prefix, "complete");
  if (!existsSync(complete) && findProgram("micromamba")) {
    announce(`Installing Rust ${PINNED_RUST} with its wasm target in ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    const packages = ["rust", "rust-src", `rust-std-${WASM_TARGET}`].map((name) => `${name}=${PINNED_RUST}`);
    const env = { ...process.env, HOME: CACHE, MAMBA_ROOT_PREFIX: join(CACHE, "mamba") };
    run("micromamba", ["create", "-y", "-p", prefix, "-c", "conda-forge", ...packages, "wasm-pack"], { env });
    writeFileSync(complete, "");
  }
  if (existsSync(complete)) return prependPath(join(prefix, "bin"), join(prefix, "Library", "bin"));

  const own = { RUSTUP_HOME: join(CACHE, "rustup"), RUSTUP_TOOLCHAIN: PINNED_RUST };
  if (hasWasmTarget() && !existsSync(own.RUSTUP_HOME) && !process.env.CI) return;
  if (!findProgram("rustup")) stop(`Install Rust with its ${WASM_TARGET} target, for example from https://rustup.rs`);
  Object.assign(process.env, own);
  if (existsSync(own.RUSTUP_HOME) && hasPinnedRust()) return;
  announce(`Installing Rust ${PINNED_RUST} with its wasm target in ${own.RUSTUP_HOME}`);
  const parts = ["--profile", "minimal", "--component", "rust-src,clippy,rustfmt", "--target", WASM_TARGET];
  run("rustup", ["toolchain", "install", PINNED_RUST, "--no-self-update", ...parts]);
}

function provideCrate(crate, program, version) {
  const root = join(CACHE, `${crate}-${version}`);
  prependPath(join(root, "bin"));
  if (ask(program, ["--version"])?.split(" ")[1] === version) return;
  announce(`Building ${crate} ${version} in ${root} (once, a few minutes)`);
  run("cargo", ["install", crate, "--locked", "--debug", "--force", "--version", version, "--root", root]);
}
