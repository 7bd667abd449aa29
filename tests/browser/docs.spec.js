// Runs the manual's snippets. Most are pages that the site's build has made of them, with Vite where they need it.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { build } from "esbuild";
import { commandPath, hasCommand } from "../../scripts/lib/command.js";
import { DEMO_SOURCES } from "../../scripts/lib/manual/demos.js";
import { serve } from "../../scripts/lib/serve.js";
import { expect, ROOT, ROUTES } from "./fixtures.js";
import { hasDetail } from "./in-page/pixels.js";
import { BLOCKS, brokenLinks, COMMANDS, PAGES, tokensOf } from "./manual.js";
import { hasFfmpeg } from "./media.js";
import { frameOf, test } from "./studio.js";

const SCENE = BLOCKS.find(({ file }) => file === "hero.motefx.json").code;
const BASE_PATH_SNIPPET = BLOCKS.find(({ code }) => code.includes("setBasePath("));

// Few pixels keep a software renderer quick.
test.use({ viewport: { width: 240, height: 340 }, deviceScaleFactor: 0.5, reducedMotion: "no-preference" });

test("every block of code is run by some test", () => {
  const read = (path) => readFileSync(join(ROOT, path), "utf8");
  const demos = BLOCKS.filter(({ demo }) => demo);
  const isOnlyOfItsKind = (block) => {
    const kindOf = ({ language }) => (["html", "css"].includes(language) ? language : "script");
    return !demos.some((other) => other !== block && other.demo === block.demo && kindOf(other) === kindOf(block));
  };
  const runners = [
    // Below, as a page.
    (block) => block.demo && /^(html|css|js|jsx|tsx|vue|svelte)$/.test(block.language) && isOnlyOfItsKind(block),
    // Those pages load it, or are compiled with it.
    ({ file }) => file === "vite.config.js" || (file && demos.some(({ code }) => code.includes(`"${file}"`))),
    (block) => block === BASE_PATH_SNIPPET,
    // Line by line, as the next check says.
    ({ language }) => language === "sh",
    // hydration.spec.js
    ({ path, code }) => path === "docs/embedding.md" && code.includes('from "next/image"'),
    // `cargo test` runs those with a plain fence, and rust-crate.spec.js builds the others.
    ({ path, code }) => path === "docs/rust.md" && read(path).includes(`\`\`\`rust\n${code}`),
    ({ path, code }) => path === "docs/rust.md" && /Headless::new|struct Snow|new Snow/.test(code),
    // Our own wasm is built with it.
    ({ language, code }) =>
      language === "toml" && code.split("\n").every((line) => read(".cargo/config.toml").includes(line)),
    // A diagram.
    ({ language, code }) => !language && code.includes("──"),
  ];
  expect(BLOCKS.filter((block) => !runners.some((runs) => runs(block)))).toEqual([]);

  const lineRunners = [
    // Below.
    /^motefx (render|list) /,
    // docs-package.spec.js
    /^npm (pack|install \.\/motefx-[\d.]+tgz)$/,
    // command-install.spec.js and rust-crate.spec.js, each by a git URL.
    /^cargo (install --path \. --locked --features cli|add motefx --git \S+)$/,
    // The second is this run. The first serves the same build, which cannot be made again under the other tests.
    /^npm (start|test)$/,
  ];
  expect(COMMANDS.filter((line) => !lineRunners.some((runner) => runner.test(line)))).toEqual([]);

  // A page that the README does not list, or a block inside a list or a quote, would have been passed over.
  const paths = ["README.md", "CHANGELOG.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];
  const written = paths.filter((path) => path.endsWith(".md"));
  expect(PAGES.map(({ path }) => path).sort()).toEqual(written.sort());
  const fences = written.flatMap((path) => tokensOf(join(ROOT, path))).filter(({ type }) => type === "code");
  expect(fences.length).toBe(BLOCKS.length);
});

/** Waits for each tag's first frame. Then uses each control, and waits until that has changed the page or the effect. */
async function tryDemo() {
  const until = async (isMet) => {
    while (!isMet()) await new Promise((resume) => setTimeout(resume, 20));
  };
  await customElements.whenDefined("mote-fx");
  await until(() => document.querySelector("#app")?.children.length !== 0);
  const tags = [...document.querySelectorAll("mote-fx")];
  // A software renderer takes a second over each frame of a full explosion.
  for (const tag of tags.filter(({ effect }) => effect === "explode")) tag.set({ count: 999 });
  await Promise.all(tags.map((tag) => tag.ready));
  await until(() => tags.every((tag) => tag.shadowRoot.querySelector("canvas")));

  // A mounted canvas is first laid out in a frame.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);

  let changes = 0;
  new MutationObserver(() => changes++).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  const state = () => JSON.stringify([changes, tags.map((tag) => [tag.params, tag.step])]);
  for (const control of document.querySelectorAll("mote-fx[effect=emitter] > button")) {
    const tag = control.parentElement;
    control.scrollIntoView();
    control.focus({ focusVisible: true });
    control.click();
    // Its time stands still until it has particles.
    await until(() => tag.currentTime > 0.1);
  }
  for (const control of document.querySelectorAll(":not(mote-fx[effect=emitter]) > button, input")) {
    const before = state();
    control.stepUp?.();
    control.dispatchEvent(new Event("input"));
    control.click();
    await until(() => state() !== before);
  }
}

for (const { path, snippets } of PAGES) {
  const demos = snippets.filter(({ demo }) => demo);
  if (!demos.length) continue;
  test(`the snippets of ${path} run, with no error`, async ({ page, home }) => {
    const faults = [];
    page.on("console", (message) => /^motefx|Vue|svelte/.test(message.text()) && faults.push(message.text()));
    // A shader's vertex shader is looked for, and need not be there.
    page.on("response", (response) => response.ok() || response.url().endsWith(".vs") || faults.push(response.url()));
    for (const { demo, blocks } of demos) {
      await test.step(demo, async () => {
        await page.goto(`${home}docs/demos/${demo}.html`);
        await page.evaluate(tryDemo);
        expect(faults, blocks[0].code).toEqual([]);
      });
    }
  });
}

test("the snippets and the example in TSX have no type error", () => {
  const folder = test.info().outputPath();
  const compilerOptions = { strict: true, jsx: "react-jsx", module: "preserve", noEmit: true, types: ["vite/client"] };
  const include = [join(DEMO_SOURCES, "*.tsx"), join(ROOT, "examples/react")];
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({ compilerOptions: { ...compilerOptions, skipLibCheck: true }, include }),
  );
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", folder], { encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
});

test("the snippet for esbuild finds the files that esbuild leaves behind", async ({ page }) => {
  const stdin = { contents: BASE_PATH_SNIPPET.code, resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  const body = '<script type="module" src="app.js"></script><mote-fx effect="orb" style="height: 60px"></mote-fx>';
  const routes = new Map([
    ["/", { body }],
    ["/app.js", { body: outputFiles[0].text }],
  ]);
  const host = await serve({ "/motefx/": join(ROOT, "dist") }, routes);
  await page.goto(host.origin);
  await page.locator("mote-fx").evaluate((tag) => tag.ready);
  expect(host.requests).toContain("/motefx/motefx.wasm");
  host.close();
});

test("every line that uses the command runs", () => {
  test.skip(!hasCommand || !hasFfmpeg, "It needs Linux and ffmpeg.");
  const cwd = test.info().outputPath();
  const put = (names, body) => {
    for (const name of names.split(" ")) writeFileSync(join(cwd, name), body);
  };
  for (const folder of ["logos", "scenes"]) mkdirSync(join(cwd, folder));
  // The command knows a file by its content.
  put("photo.jpg one.jpg two.jpg", new Map(ROUTES).get("/red.png").body);
  put("music.mp3", new Map(ROUTES).get("/tone.wav").body);
  put("hero.motefx.json brand.motefx.json scenes/a.motefx.json", SCENE);
  for (const name of ["logo.svg", "logos/bolt.svg"]) cpSync(join(ROOT, "examples/art/bolt.svg"), join(cwd, name));
  const env = { ...process.env, PATH: dirname(commandPath("debug")) + delimiter + process.env.PATH };
  for (const line of COMMANDS.filter((each) => each.startsWith("motefx "))) {
    // At their full size and length, these would take minutes.
    const small = line.replace(/ --(size|duration) \S+/g, "").replace(" -o ", " --size 32x18 -o ");
    const short = /\.(mp4|webm|gif)"?$/.test(line) ? `${small} --duration 0.04` : small;
    const printed = execFileSync("sh", ["-c", `${short} 2>&1`], { cwd, env, encoding: "utf8" });
    expect(printed, line).toMatch(line.includes(" list ") ? /silk/ : /32x18/);
  }
});

test("the scene that is given as an example opens in the playground", async ({ page, start }) => {
  await start(JSON.parse(SCENE));
  expect(hasDetail(await frameOf(page))).toBe(true);
});

test("every link leads to a file, and to a heading in it", () => {
  expect(PAGES.flatMap(({ path }) => brokenLinks(ROOT, path))).toEqual([]);
});
