// The package as others install it, outside the checkout.

import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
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
import { expect, ROOT, runsAll, screenshot, test } from "./fixtures.js";
import { hasDetail } from "./in-page/pixels.js";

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
  mkdirSync(join(app, "node_modules/@types"));
  for (const name of ["react", "react-dom", "@types/react", "@types/react-dom"])
    symlinkSync(join(ROOT, "node_modules", name), join(app, "node_modules", name), "junction");
  return app;
}

async function expectDrawn(page, url, selectors) {
  await page.goto(url);
  for (const selector of selectors)
    await expect.poll(async () => hasDetail(await screenshot(page.locator(selector)))).toBe(true);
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
  await expectDrawn(page, `${server.origin}/shop/`, ["mote-fx", "#own"]);
  // StrictMode mounts twice only in React's development build.
  await expect(page.locator("#own")).toHaveAttribute("data-mounts", "2");
  await expectLazyParts(page, `${server.origin}/shop/`);
  server.close();
}

test("from a tarball it draws in a plain page, React, Vite's dev servers and webpack, and has types", async ({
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
    await expectDrawn(page, dev.resolvedUrls.local[0], ["mote-fx", "#own"]);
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

  const node = (...args) => execFileSync(process.execPath, args, { cwd: app, encoding: "utf8" });
  expect(
    node("-e", 'import("motefx").then((m) => console.log(Object.keys(m.effects).join(), m.pauseAll()))'),
  ).toContain("explode,orb");
  expect(node(join(ROOT, "node_modules/typescript/bin/tsc"), "-p", ".")).toBe("");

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
