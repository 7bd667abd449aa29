// Where the checks and the benchmark find the `motefx` command.

import { join, resolve } from "node:path";
import { ROOT } from "./shell.js";

/** It draws through EGL. */
export const hasCommand = process.platform === "linux";
export const COMMAND_FEATURES = hasCommand ? ["--features=cli"] : [];

/** `profile` is `debug` or `release`. */
export function commandPath(profile) {
  return join(resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target"), profile, "motefx");
}
