import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  CHROMIUM_ARGS,
  findChromedriver,
  findChromium,
  setUpChromium,
  setUpFfmpeg,
  setUpOtherEngines,
} from "./lib/browsers.js";
import { buildPackage, buildSite } from "./lib/build.js";
import { readCatalogue, referencePage } from "./lib/catalogue.js";
import { announce, ROOT, run, runPackage, stop, writeTemporary } from "./lib/shell.js";
import { canBuildSlim, setUpBuild, setUpChecks, WASM_TARGET } from "./lib/toolchain.js";

const BUDGET_KB = 70;

setUpBuild();
setUpChecks();
setUpChromium();
setUpOtherEngines();
setUpFfmpeg();
const downloadKb = await buildPackage();
if (!canBuildSlim()) console.error("The download's budget holds for the slim build, which this Rust cannot make.");
if (downloadKb > BUDGET_KB && (canBuildSlim() || process.env.CI))
  stop(`The download is over its budget of ${BUDGET_KB} kB.`);
await buildSite();

announce("Linters and types");
run("cargo", ["fmt", "--check"]);
run("cargo", ["clippy", "--locked", "--all-targets", "--features=import", "--", "-D", "warnings"]);
for (const features of ["--features=", "--features=import"]) {
  run("cargo", ["clippy", "--locked", "--all-targets", features, "--target", WASM_TARGET, "--", "-D", "warnings"]);
}
runPackage("@biomejs/biome/bin/biome", ["ci", "--error-on-warnings"]);
runPackage("typescript/bin/tsc", []);
if (readFileSync(join(ROOT, "docs/parameters.md"), "utf8") !== referencePage(readCatalogue())) {
  stop("docs/parameters.md is out of date. Run `npm run docs`.");
}

announce("Native tests");
run("cargo", ["test", "--locked", "--features=import"]);

announce("Engine tests in a browser");
const capabilities = { "goog:chromeOptions": { binary: findChromium(), args: CHROMIUM_ARGS } };
const env = {
  ...process.env,
  WASM_BINDGEN_TEST_WEBDRIVER_JSON: writeTemporary("webdriver.json", JSON.stringify(capabilities)),
  WASM_BINDGEN_TEST_TIMEOUT: "180",
};
const driver = ["--chromedriver", findChromedriver()];
run("wasm-pack", ["test", "--headless", "--chrome", ...driver, "--mode", "no-install", "--test", "pixels"], { env });

announce("Browser tests");
runPackage("@playwright/test/cli.js", ["test"], { stdio: "inherit" });
