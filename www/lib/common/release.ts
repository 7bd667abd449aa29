// The build marks every file of dist/ with one id, so that files of two releases are never used together.

import { failure } from "./errors.js";

/** The build writes it in. */
declare const MOTEFX_RELEASE: string;

export function ownRelease(): string {
  return MOTEFX_RELEASE;
}

export function checkRelease(file: string, release: unknown): void {
  if (release === ownRelease()) return;
  const advice = "Serve all of dist/ from the same release, and clear any cache of it.";
  throw failure("wasm-load", `${file} is not from the release that motefx.js is from. ${advice}`);
}

export function releaseOfWasm(wasm: WebAssembly.Module): string {
  const [section] = WebAssembly.Module.customSections(wasm, "motefx.release");
  return new TextDecoder().decode(section);
}
