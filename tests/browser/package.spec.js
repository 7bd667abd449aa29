// The package as others install it, outside the checkout.

import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { publint } from "publint";
import { build, createServer } from "vite";
import { createServer as createOlderServer } from "vite7";
import webpack from "webpack";
import { serve } from "../../scripts/lib/serve.js";
import { npm } from "../../scripts/lib/shell.js";
import { expect, ROOT, runsAll, screenshot, test, withoutWebGl } from "./fixtures.js";
import { hasDetail } from "./in-page/pixels.js";
import { linkReact, warningsOf } from "./react/bundle.js";
import { headlineContrast } from "./react/contrast.js";

// A small page keeps a software renderer quick.
test.use({ viewport: { width: 320, height: 400 } });

const folders = [];
test.afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

function temporaryFolder() {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), "motefx-"))));
  return folders.at(-1);
}

/** Packs a copy, because packing runs `prepare`, which would rebuild dist/ under the other tests. */
function tarball() {
  const folder = temporaryFolder();
  const { scripts, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json")));
  for (const name of [...manifest.files, "LICENSE", "README.md"])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return join(folder, npm(["pack", "--silent"], { cwd: folder, stdio: "pipe", encoding: "utf8" }).trim());
}

function install(spec) {
  const app = temporaryFolder();
  cpSync(join(ROOT, "tests/browser/app"), app, { recursive: true });
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  // Keeping compiled dependencies between runs saves minutes. The crate itself is always built anew.
  const env = { ...process.env, CARGO_BUILD_BUILD_DIR: join(ROOT, "target/git-install") };
  npm(["install", "--silent", "--prefer-offline", spec], { cwd: app, env });
  // React is an optional peer, so it is not installed with the package.
  expect(existsSync(join(app, "node_modules/react"))).toBe(false);
  linkReact(app);
  return app;
}

const nodeIn = (app, ...args) => execFileSync(process.execPath, args, { cwd: app, encoding: "utf8" });

async function expectDrawn(page, url, selectors) {
  await page.goto(url);
  for (const selector of selectors) {
    // A stand-in has detail too.
    await page.locator(`${selector}:defined`).evaluate((element) => element.ready);
    await expect.poll(async () => hasDetail(await screenshot(page.locator(selector)))).toBe(true);
  }
}

/** Every part that loads on first use draws, and the model is compiled by the worker. */
async function expectLazyParts(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => customElements.get("mote-fx"));
  const drawn = await page.evaluate(async () => {
    let answers = 0;
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => data.payload && answers++);
      }
    };
    const shader = URL.createObjectURL(new Blob(["void main() { gl_FragColor = vec4(gl_FragCoord.xy / 99., 0, 1); }"]));
    const source = new Blob(["v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3"]);
    const sizes = [{ effect: "gradient" }, { shader }, { effect: "explode", source }].map(async (look) => {
      const tag = Object.assign(document.createElement("mote-fx"), look);
      return (await tag.snapshot({ width: 99, height: 99, time: 0 })).size > 600;
    });
    return [...(await Promise.all(sizes)), answers];
  });
  expect(drawn).toEqual([true, true, true, 1]);
  // It would go on drawing while the next bundler works.
  await page.goto("about:blank");
}

async function expectPlainPageAndReact(page, app) {
  await build({ root: app, base: "/shop/", logLevel: "error", define: { "process.env.NODE_ENV": '"development"' } });
  const server = await serve({ "/shop/": join(app, "dist"), "/": app });
  await expectDrawn(page, `${server.origin}/plain.html`, ["mote-fx"]);
  await expectDrawn(page, `${server.origin}/shop/`, ["#bare", "#component", "#own"]);
  // StrictMode mounts twice only in React's development build.
  await expect(page.locator("#own")).toHaveAttribute("data-mounts", "2");
  await expectLazyParts(page, `${server.origin}/shop/`);
  server.close();
}

test("from a tarball it draws in a plain page, React, Vite's dev servers and webpack, and describes itself", async ({
  page,
}) => {
  const app = install(tarball());
  await expectPlainPageAndReact(page, app);

  // Nuxt moves the cache to here.
  const cacheDir = "node_modules/.cache/vite/client";
  for (const create of [createServer, createOlderServer]) {
    const dev = await (
      await create({ root: app, cacheDir, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })
    ).listen();
    await expectDrawn(page, dev.resolvedUrls.local[0], ["#bare", "#component", "#own"]);
    await expectLazyParts(page, dev.resolvedUrls.local[0]);
    await dev.close();
  }

  const options = { mode: "production", context: app, entry: "motefx", output: { path: join(app, "packed") } };
  const stats = await new Promise((resolve) => webpack(options, (_, stats) => resolve(stats)));
  expect(stats.toJson().errors).toEqual([]);
  expect(stats.toJson().warnings.filter(({ message }) => !/size limit|performance/.test(message))).toEqual([]);
  const body = '<script src="main.js"></script><mote-fx effect="bokeh" style="height:200px"></mote-fx>';
  const server = await serve({ "/": join(app, "packed") }, new Map([["/", { body }]]));
  await expectDrawn(page, server.origin, ["mote-fx"]);
  await expectLazyParts(page, server.origin);
  server.close();

  expect(
    nodeIn(app, "-e", 'import("motefx").then((m) => console.log(Object.keys(m.effects).join(), m.pauseAll()))'),
  ).toContain("explode,orb");

  const installed = join(app, "node_modules/motefx");
  expect((await publint({ pkgDir: installed, pack: false, strict: true })).messages).toEqual([]);
  const [tag] = JSON.parse(readFileSync(join(installed, "dist/custom-elements.json"))).modules[0].declarations;
  expect(tag.attributes.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["effect", "paused", "amplitude", "color-1"]),
  );
  expect(tag.attributes).toEqual(
    expect.arrayContaining([
      ...["fit", "grain", "src"].map((name) =>
        expect.objectContaining({ name, description: expect.stringMatching(/\w+ \w+.*\.$/) }),
      ),
    ]),
  );
  expect(tag.members.map(({ name }) => name)).toEqual(expect.arrayContaining(["ready", "snapshot", "set"]));
});

test("from a tarball it has types, with those of React 19 and of React 18", () => {
  const app = install(tarball());
  const errorsWith = (config) =>
    spawnSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), "-p", config], {
      cwd: app,
      encoding: "utf8",
    });
  expect(errorsWith("tsconfig.json")).toMatchObject({ stdout: "", status: 0 });
  const types = join(app, "node_modules/@types/react");
  rmSync(types);
  symlinkSync(join(ROOT, "node_modules/types-react18"), types, "junction");
  expect(errorsWith("tsconfig.18.json")).toMatchObject({ stdout: "", status: 0 });
});

/** Serves the hero as Vite builds it: at / for the browser to render, and at /rendered/ with a server's HTML. */
async function serveHero(app) {
  const root = join(app, "hero");
  await build({ root, logLevel: "error", define: { "process.env.NODE_ENV": '"development"' } });
  await build({ root, logLevel: "error", build: { ssr: "server.tsx", outDir: "server" } });
  const html = nodeIn(root, "server/server.js").trim();
  const body = readFileSync(join(root, "dist/index.html"), "utf8").replace('id="root">', (start) => start + html);
  const server = await serve({ "/": join(root, "dist") }, new Map([["/rendered/", { body }]]));
  /** Holds back the built files with this ending, and returns the function that lets them go. */
  const hold = (ending) => {
    let release;
    const wait = new Promise((resolve) => (release = resolve));
    for (const name of readdirSync(join(root, "dist/assets")).filter((name) => name.endsWith(ending)))
      server.routes.set(`/assets/${name}`, { body: readFileSync(join(root, "dist/assets", name)), wait });
    return release;
  };
  return { ...server, hold };
}

test("a five-colour hero in React follows the theme, shifts nothing, and can always be read", async ({ page }) => {
  const server = await serveHero(install(tarball()));
  const warnings = warningsOf(page);
  await page.addInitScript(() => {
    window.shift = 0;
    const add = (list) => list.getEntries().map(({ value }) => (shift += value));
    new PerformanceObserver(add).observe({ type: "layout-shift", buffered: true });
  });
  const tag = page.locator("mote-fx");
  const expectReadable = async (stage) => {
    // A glide takes a moment, so only the theme that the page starts in has to be readable at once.
    expect(await headlineContrast(page), stage).toBeGreaterThan(4.5);
    for (const theme of ["light", "dark"]) {
      await page.evaluate((theme) => (document.documentElement.className = theme), theme);
      await expect
        .poll(() => headlineContrast(page), { message: `${stage}, ${theme}`, intervals: [100] })
        .toBeGreaterThan(6);
    }
    expect(await page.evaluate(() => shift), stage).toBe(0);
  };

  for (const path of ["/", "/rendered/"]) {
    const [releaseScripts, releaseWasm] = [".js", ".wasm"].map(server.hold);
    await page.goto(server.origin + path, { waitUntil: "commit" });
    if (path !== "/") {
      // Until the style sheet has come, the headline has another place and colour than the screen will show.
      await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint").length);
      await expectReadable("before the scripts");
    }
    releaseScripts();
    await page.waitForFunction(() => document.querySelector("#root > mote-fx:defined:first-child"));
    await expectReadable(`${path} before the wasm`);
    releaseWasm();
    await tag.evaluate((tag) => tag.ready);
    await expectReadable(`${path} running`);
    // The headline can be read before the glide has arrived.
    await expect
      .poll(() => tag.evaluate(({ params }) => [params.color1, params.color5]))
      .toEqual(["#0b2a66", "#32176e"]);
  }
  expect(warnings).toEqual([]);

  await withoutWebGl(page);
  await page.goto(`${server.origin}/rendered/`);
  expect(await tag.evaluate((tag) => tag.ready.catch(({ code }) => code))).toBe("no-webgl2");
  await expectReadable("without WebGL");
  server.close();
});

test("from a git URL it builds itself and draws", async ({ page }) => {
  test.skip(!runsAll, "It builds the whole package again. Run `npm test -- --all`.");
  test.skip(!existsSync(join(ROOT, ".git")), "This is not a git checkout.");
  test.setTimeout(900_000);
  const app = install(`git+${pathToFileURL(ROOT)}`);
  // What the tarball has is tried in bundlers above.
  const filesIn = (folder) => readdirSync(join(folder, "dist"), { recursive: true }).sort();
  expect(filesIn(join(app, "node_modules/motefx"))).toEqual(filesIn(ROOT));
  const server = await serve({ "/": app });
  await expectDrawn(page, `${server.origin}/plain.html`, ["mote-fx"]);
  await expectLazyParts(page, `${server.origin}/plain.html`);
  server.close();
});
