import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { ROOT } from "../../scripts/lib/shell.js";
import { nodeAdvice } from "../../scripts/lib/versions.js";

test("only the versions of Node that can build pass", () => {
  const versions = ["18.20.4", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "24.0.0"];
  expect(versions.filter((version) => !nodeAdvice(version))).toEqual(["20.19.0", "22.12.0", "24.0.0"]);
});

/** Runs the build with only these shell scripts on the path. */
function buildWith(programs, prelude = "") {
  const folder = test.info().outputPath();
  for (const [name, script] of Object.entries(programs)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `#!/bin/sh\n${script.replaceAll("HERE", folder)}`, { mode: 0o755 });
  }
  const code = `${prelude}; (await import("./scripts/lib/toolchain.js")).setUpBuild()`;
  const env = { PATH: join(folder, "bin"), MOTEFX_CACHE: folder };
  return spawnSync(process.execPath, ["--input-type=module", "-e", code], { cwd: ROOT, env, encoding: "utf8" });
}

test.describe("set-up stops with one line", () => {
  test.skip(process.platform === "win32", "The stand-ins are shell scripts.");

  test("for a Node that would fail later", () => {
    const { status, stderr } = buildWith({}, 'Object.defineProperty(process.versions, "node", { value: "22.11.0" })');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^Node 22\.11\.0 .*Install Node 22\.12.*\n$/)]);
  });

  test("for an old Rust, having looked past one that shadows rustup's", () => {
    const { status, stderr } = buildWith({
      "bin/rustc": '[ "$1" = --version ] && echo "rustc 1.99.0 (Homebrew)" || echo /nowhere',
      "bin/rustup": "echo HERE/toolchain/rustc",
      "toolchain/rustc": '[ "$1" = --version ] && echo "rustc 1.80.1" || echo HERE',
    });
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^motefx needs Rust .* 1\.80\.1\. Run: rustup update\n$/),
    ]);
  });
});
