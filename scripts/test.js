// Runs the checks. docs/architecture.md says what `npm test -- --all` adds.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import {
  CHROMIUM_ARGS,
  findChromedriver,
  findLightChromium,
  setUpChromium,
  setUpEmojiFont,
  setUpFfmpeg,
  setUpNativeGl,
  setUpOtherEngines,
} from "./lib/browsers.js";
import { buildPackage, buildSite, DOWNLOADS, downloadKb } from "./lib/build.js";
import { readCatalogue, referencePage } from "./lib/catalogue.js";
import { COMMAND_FEATURES } from "./lib/command.js";
import { announce, ROOT, run, runPackage, stageTimes, start, stop, writeTemporary } from "./lib/shell.js";
import { printTimes } from "./lib/timings.js";
import { setUpBuild, setUpChecks, WASM_TARGET } from "./lib/toolchain.js";

/** It catches an accident, and is no budget to design for. */
const CORE_ALARM_KB = 230;
const NATIVE_TESTS = ["test", "--locked", ...COMMAND_FEATURES];

const { values } = parseArgs({ options: { all: { type: "boolean" } } });
if (values.all) process.env.MOTEFX_TEST_ALL = "1";
process.on("exit", () => printTimes("Stages", stageTimes()));

setUpBuild();
setUpChecks();

announce("Linters");
runPackage("@biomejs/biome/bin/biome", ["ci", "--error-on-warnings"]);
run("cargo", ["fmt", "--check"]);
const clippy = (...args) => run("cargo", ["clippy", "--locked", ...args, "--", "-D", "warnings"]);
clippy("--all-targets", "--features=catalogue", ...COMMAND_FEATURES);
clippy("--all-targets", "--target", WASM_TARGET);
for (const feature of ["engine", "motion", "shaders", "models", "scene"])
  clippy("--no-default-features", `--features=bind-${feature}`, "--target", WASM_TARGET);
const strictDocs = { env: { ...process.env, RUSTDOCFLAGS: "-D warnings" } };
for (const target of [COMMAND_FEATURES, ["--target", WASM_TARGET]])
  run("cargo", ["doc", "--locked", "--no-deps", ...target], strictDocs);

// These use one thread, so they run beside all that follows.
setUpNativeGl();
setUpFfmpeg();
setUpEmojiFont();
const finishNativeTests = start("cargo", NATIVE_TESTS);

await buildPackage();
if (downloadKb(DOWNLOADS.core) > CORE_ALARM_KB)
  stop(`${DOWNLOADS.core.join(" and ")} are over ${CORE_ALARM_KB} kB with gzip. Find out what has grown.`);

announce("Types and generated docs");
runPackage("typescript/bin/tsc", []);
if (readFileSync(join(ROOT, "docs/parameters.md"), "utf8") !== referencePage(readCatalogue())) {
  stop("docs/parameters.md is out of date. Run `npm run docs`.");
}

announce("Unit tests of the script");
runPackage("@playwright/test/cli.js", ["test", "--project=unit"], { stdio: "inherit" });

setUpChromium();
setUpOtherEngines();

announce("Engine tests in a browser");
// The runner kills its driver at the end. The headless shell would outlive that, but it exits when a pipe closes.
const chromiumArgs = [...CHROMIUM_ARGS, "--remote-debugging-pipe"];
const capabilities = { "goog:chromeOptions": { binary: findLightChromium(), args: chromiumArgs } };
const env = {
  ...process.env,
  WASM_BINDGEN_TEST_WEBDRIVER_JSON: writeTemporary("webdriver.json", JSON.stringify(capabilities)),
  WASM_BINDGEN_TEST_TIMEOUT: "180",
};
const driver = ["--chromedriver", findChromedriver()];
run("wasm-pack", ["test", "--headless", "--chrome", ...driver, "--mode", "no-install", "--test", "pixels"], { env });

await buildSite();
announce("Browser tests");
// Some of them run the command, so this waits until the native tests have built it.
run("cargo", [...NATIVE_TESTS, "--no-run"]);
runPackage("@playwright/test/cli.js", ["test", "--project", "swiftshader", "screen", "browser"], { stdio: "inherit" });

announce("Native tests");
await finishNativeTests();
