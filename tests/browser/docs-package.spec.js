// The manual inside the package, which is packed and installed with the manual's own commands.

import { execSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, ROOT, test } from "./fixtures.js";
import { brokenLinks, COMMANDS, PAGES, tokensOf } from "./manual.js";

/** Far above today's size: it catches a folder that is packed by accident. */
const MOST_BYTES = 8e6;

test("the tarball installs with no script, and its manual, examples and llms.txt stand alone", () => {
  const folder = mkdtempSync(join(tmpdir(), "motefx-"));
  const [clone, app] = ["clone", "app"].map((name) => join(folder, name));
  const { files, name, version } = JSON.parse(readFileSync(join(ROOT, "package.json")));
  for (const path of [...files, "package.json", "README.md", "LICENSE"])
    cpSync(join(ROOT, path), join(clone, path), { recursive: true });
  // dist/ is built already. The tarball has no such script, so an install that ran it would fail.
  mkdirSync(join(clone, "scripts"));
  writeFileSync(join(clone, "scripts/build.js"), "");
  const run = (start, cwd) => {
    const env = { ...process.env, npm_config_offline: "true", npm_config_audit: "false" };
    execSync(
      COMMANDS.find((line) => line.startsWith(start)),
      { cwd, env, stdio: "pipe" },
    );
  };
  run("npm pack", clone);
  const tarball = `${name}-${version}.tgz`;
  expect(statSync(join(clone, tarball)).size).toBeLessThan(MOST_BYTES);
  cpSync(join(clone, tarball), join(app, tarball));
  writeFileSync(join(app, "package.json"), "{}");
  run("npm install", app);

  const { packages } = JSON.parse(readFileSync(join(app, "package-lock.json")));
  expect(Object.keys(packages)).toEqual(["", "node_modules/motefx"]);
  expect(packages["node_modules/motefx"]).not.toHaveProperty("hasInstallScript");

  const installed = join(app, "node_modules/motefx");
  const paths = PAGES.map(({ path }) => path);
  expect([...paths, "llms.txt"].flatMap((path) => brokenLinks(installed, path))).toEqual([]);

  const examples = join(installed, "examples");
  const pages = readdirSync(examples).filter((file) => file.endsWith(".html"));
  const named = pages.flatMap((page) =>
    readFileSync(join(examples, page), "utf8").match(/(?<=(src=|href=|from )")[\w.][^"]*/g),
  );
  expect(named).toContain("../dist/motefx.css");
  expect(named.filter((path) => !existsSync(join(examples, path)))).toEqual([]);

  // The convention: a title, a summary, text with no headings, and then sections that are lists of links.
  const tokens = tokensOf(join(installed, "llms.txt"));
  const headings = tokens.filter(({ type }) => type === "heading").map(({ depth, text }) => `${depth} ${text}`);
  expect(headings).toEqual(["1 motefx", "2 Start", "2 Guides", "2 Reference", "2 Optional"]);
  const llms = readFileSync(join(installed, "llms.txt"), "utf8");
  expect(llms).toMatch(/^# motefx\n\n> /);
  for (const path of paths.slice(1)) expect(llms).toContain(`](${path}): `);
  expect(llms).toMatch(/`aurora`.* silk.* folds \(0 to 1\).* colors/);
  expect(llms).toContain('import { MoteFx } from "motefx/react"');
  rmSync(folder, { recursive: true });
});
