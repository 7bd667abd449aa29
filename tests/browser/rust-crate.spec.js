// The programs of docs/rust.md, as crates outside the checkout that take the last commit by its git URL.

import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { serve } from "../../scripts/lib/serve.js";
import { provideWasmBindgen } from "../../scripts/lib/toolchain.js";
import { test as base, expect, png, ROOT, runsAll, screenshot } from "./fixtures.js";
import { share } from "./in-page/pixels.js";

const MANUAL = readFileSync(join(ROOT, "docs/rust.md"), "utf8");
const snippet = (language, index = 0) => MANUAL.split(`\`\`\`${language}\n`)[index + 1].split("```")[0];
const PHOTO = png(300, 200, (_x, y) => (y < 100 ? [120, 0, 0] : [0, 120, 0]));
/** It would not link if the library had one too. */
const ALLOCATOR = "#[global_allocator] static ALLOCATOR: std::alloc::System = std::alloc::System;\n";
const PANIC = '#[wasm_bindgen] pub fn fail() { panic!("A hook would log this."); }\n';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  crate: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "motefx-"));
    const run = (program, ...args) => {
      // Keeping compiled dependencies between runs saves minutes.
      const env = { ...process.env, CARGO_TARGET_DIR: join(ROOT, "target/outside-crate") };
      execFileSync(program, args, { cwd: folder, env, stdio: "pipe" });
    };
    const start = (kind, ...dependencies) => {
      run("cargo", "init", kind, "--name", "snow", "--vcs", "none");
      run("cargo", "add", "motefx", "--git", pathToFileURL(ROOT).href);
      run("cargo", "add", ...dependencies);
    };
    await use({ folder, run, start, file: (name) => join(folder, name) });
    rmSync(folder, { recursive: true, force: true });
  },
});
test.skip(!runsAll, "It builds the crate twice more. Run `npm test -- --all`.");
test.skip(!existsSync(join(ROOT, ".git")), "This is not a git checkout.");
test.describe.configure({ timeout: 900_000 });

const linesOf = (...snippets) => snippets.join("").trim().split("\n").length;

/** Whether it is the photo, the right way up, with pale flakes over it. */
function isSnowOverPhoto({ data }) {
  const upper = { data: data.subarray(0, data.length / 2) };
  const lower = { data: data.subarray(data.length / 2) };
  const flakes = share({ data }, (_red, _green, blue) => blue > 100);
  const isRed = share(upper, (red, green) => red > green + 60) > 0.7;
  const isGreen = share(lower, (red, green) => green > red + 60) > 0.7;
  return isRed && isGreen && flakes > 0.005;
}

test("the manual's native program draws a preset over a picture", ({ crate }) => {
  test.skip(process.platform !== "linux", "It draws with no window, which needs Linux.");
  expect(linesOf(snippet("rust,no_run"))).toBeLessThan(40);
  crate.start("--bin", "image", "--no-default-features", "--features", "png");
  writeFileSync(crate.file("src/main.rs"), snippet("rust,no_run") + ALLOCATOR);
  writeFileSync(crate.file("photo.png"), PHOTO);
  crate.run("cargo", "run");
  expect(isSnowOverPhoto(PNG.sync.read(readFileSync(crate.file("snow.png"))))).toBe(true);
});

test("the manual's program plays a scene file", ({ crate }) => {
  test.skip(process.platform !== "linux", "It draws with no window, which needs Linux.");
  crate.start("--bin", "motefx", "--git", pathToFileURL(ROOT).href, "--features", "media");
  writeFileSync(crate.file("src/main.rs"), snippet("rust,ignore", 1));
  writeFileSync(crate.file("hero.motefx.json"), '{ "motefx": 3, "layers": [{ "effect": "gradient" }] }');
  // The program asserts what it gets, and this throws if it fails.
  crate.run("cargo", "run");
});

test("the manual's web program draws the same, and has no export or panic hook of ours", async ({ crate, page }) => {
  expect(linesOf(snippet("rust,ignore"), snippet("html"))).toBeLessThan(40);
  crate.start("--lib", "wasm-bindgen", "web-sys");
  appendFileSync(crate.file("Cargo.toml"), '\n[lib]\ncrate-type = ["cdylib"]\n');
  writeFileSync(crate.file("src/lib.rs"), snippet("rust,ignore") + ALLOCATOR + PANIC);
  writeFileSync(crate.file("index.html"), snippet("html"));
  writeFileSync(crate.file("photo.png"), PHOTO);
  // The crate has the newest wasm-bindgen, which may be newer than ours.
  crate.run("cargo", "generate-lockfile");
  provideWasmBindgen(crate.file("Cargo.lock"));
  crate.run("wasm-pack", "build", "--target", "web", "--out-name", "snow", "--dev", "--mode", "no-install");

  const logs = [];
  page.on("console", (message) => /motefx|A hook/.test(message.text()) && logs.push(message.text()));
  const server = await serve({ "/": crate.folder });
  await page.goto(server.origin);
  await expect.poll(async () => isSnowOverPhoto(await screenshot(page.locator("canvas")))).toBe(true);

  const facts = await page.evaluate(async () => {
    const thrownBy = (call) =>
      Promise.resolve()
        .then(call)
        .catch((error) => error.code ?? error.name);
    const module = await import("/pkg/snow.js");
    // wasm-bindgen adds these to every crate.
    const namesIn = (exports) => Object.keys(exports).filter((name) => !/^(__|wasm_bindgen_|memory$)/.test(name));
    return {
      script: namesIn(module),
      wasm: namesIn(await module.default()),
      refusal: await thrownBy(() => snow.set("flakes", 1)),
      panic: await thrownBy(module.fail),
    };
  });
  server.close();
  expect(facts.script).toEqual(["Snow", "default", "fail", "initSync"]);
  expect(facts.wasm.sort()).toEqual(["fail", "snow_new", "snow_set"]);
  expect([facts.refusal, facts.panic, logs]).toEqual(["unknown-parameter", "RuntimeError", []]);
});
