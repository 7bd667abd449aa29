// The first release, built from this repository's history, which the benchmark measures today's defaults against.

import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { announce, ask, ROOT, run } from "./shell.js";
import { CACHE } from "./toolchain.js";

const COMMIT = "68ecd45";

/** Returns its dist/, which is not there if the history is not. */
export function buildReleased() {
  const folder = join(CACHE, `release-${COMMIT}`);
  const dist = join(folder, "dist");
  if (existsSync(join(dist, "motefx.js")) || !ask("git", ["-C", ROOT, "cat-file", "-t", COMMIT])) return dist;
  announce("Building release 0.1.0");
  mkdirSync(folder, { recursive: true });
  run("git", ["archive", "--output", join(folder, "source.tar"), COMMIT]);
  run("tar", ["-xf", "source.tar"], { cwd: folder });
  run(process.execPath, ["scripts/build.js", "--package"], { cwd: folder });
  return dist;
}
