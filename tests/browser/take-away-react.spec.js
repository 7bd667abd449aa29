// The React code and the zip, used as the dialog says, in a strict TypeScript app outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { build, createServer } from "vite";
import { serve } from "../../scripts/lib/serve.js";
import { npm } from "../../scripts/lib/shell.js";
import { toneFile } from "../../scripts/lib/tone.js";
import { expect, IMAGE, isf, main, ROOT } from "./fixtures.js";
import { difference } from "./in-page/pixels.js";
import { linkReact } from "./react/bundle.js";
import { button, CHART, coarse, copiedCode, file, give, STILL, test, unpack, zipOf } from "./studio.js";

const WORDS = "Café 東京";
/** `speed` is also the tag's, and `key` is React's. */
const INPUTS = [
  IMAGE,
  { NAME: "speed", TYPE: "float", DEFAULT: 0 },
  { NAME: "key", TYPE: "bool", DEFAULT: false },
  { NAME: "shift", TYPE: "point2D", DEFAULT: [0, 0] },
  { NAME: "color1", TYPE: "color", DEFAULT: [0, 0, 0, 1] },
];
const SHADER = isf(
  { MOTEFX: 1, PALETTE: true, INPUTS },
  main("vec4(speed, key ? shift.y : 0., IMG_THIS_PIXEL(inputImage).b * color3.b, 1)"),
);
const SHADER_VALUES = {
  speed: 0.6,
  key: true,
  shift: [0, 0.8],
  color1: "#111111",
  color2: "#222222",
  color3: "#ffffff",
};
const RISE = [
  { time: 0, value: 0.2 },
  { time: 1, value: 0.9 },
];

const SCENES = {
  Plain: { layers: [{ effect: "gradient", params: { colors: "teal, gold, navy, pink, red", grain: 0 } }] },
  Picture: STILL,
  Layers: {
    layers: [
      { effect: "gradient", preset: "dunes", opacity: 0.7, params: { color2: "#00ff00" } },
      { effect: "bounce", blend: "screen", keys: { opacity: RISE } },
    ],
  },
  Shader: { layers: [{ effect: "shader", code: SHADER, params: SHADER_VALUES }] },
  Clip: { layers: [{ effect: "haze" }], steps: [{ words: { text: WORDS } }], length: 0.5, loops: false },
};

const COMPILER_OPTIONS = {
  strict: true,
  noUnusedLocals: true,
  verbatimModuleSyntax: true,
  jsx: "react-jsx",
  module: "esnext",
  moduleResolution: "bundler",
  target: "es2022",
  noEmit: true,
};

const APP = {
  "package.json": '{ "type": "module" }',
  "tsconfig.json": JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: ["src"] }),
  "index.html":
    '<!doctype html><div id="root" style="width:120px"></div><script type="module" src="/src/main.tsx"></script>',
  "src/main.tsx": `import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
${Object.keys(SCENES)
  .map((name) => `import { Effect as ${name} } from "./${name}";`)
  .join("\n")}
createRoot(document.getElementById("root")!).render(<StrictMode><${Object.keys(SCENES).join(" /><")} /></StrictMode>);`,
};

async function stillOf(tag) {
  const encoded = await tag.evaluate(async (tag) => {
    await tag.ready;
    return new Uint8Array(await (await tag.snapshot({ width: 60, height: 40, time: 0.4 })).arrayBuffer()).toBase64();
  });
  return coarse(PNG.sync.read(Buffer.from(encoded, "base64")));
}

let app;
test.beforeEach(() => {
  app = realpathSync(mkdtempSync(join(tmpdir(), "motefx-")));
});
test.afterEach(() => rmSync(app, { recursive: true, force: true }));

test("the React code type-checks, builds and plays on a nested route, with what the zip holds", async ({
  page,
  start,
  stranger,
}) => {
  unpack(APP, app);
  const previews = [];
  for (const [name, scene] of Object.entries(SCENES)) {
    await start(scene);
    if (name === "Shader") await button(page, "Run the shader").click();
    await expect(page.locator("#scene-name")).toHaveText(`From a link ${previews.length ? previews.length + 1 : ""}`);
    if (name === "Picture") await give(page, CHART);
    if (name === "Picture") await expect(page.locator("#steps label")).toHaveAttribute("title", CHART.name);
    if (name === "Clip") await give(page, file("tone.wav", toneFile()));
    if (name === "Clip") await expect(page.locator("#sound-name")).toHaveText("tone.wav");
    previews.push(await stillOf(page.locator("#preview")));
    unpack({ [`src/${name}.tsx`]: await copiedCode(page, "React") }, app);
    const named = await page.locator("#code-needs li", { hasText: "public" }).locator("code").allTextContents();
    const zip = await zipOf(page);
    unpack(Object.fromEntries(named.filter((each) => zip[each]).map((each) => [`public/${each}`, zip[each]])), app);
    if (name === "Plain")
      unpack(Object.fromEntries(Object.entries(zip).filter(([path]) => path.startsWith("motefx/"))), app);
  }
  await page.goto("about:blank");
  expect(readFileSync(join(app, "src/Layers.tsx"), "utf8")).toContain('<MoteLayer effect="gradient" preset="dunes"');

  // A new Vite project has git ignore every folder called dist.
  writeFileSync(join(app, ".gitignore"), "dist\n");
  const git = (...args) => execFileSync("git", args, { cwd: app, encoding: "utf8", stdio: "pipe" });
  git("init");
  expect(git("ls-files", "--others", "--exclude-standard")).toContain("motefx/dist/react.js");

  npm(["install", "--silent", "--offline", "./motefx"], { cwd: app });
  linkReact(app);
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", app], { stdio: "inherit" });

  await build({ root: app, logLevel: "error" });
  const index = { body: readFileSync(join(app, "dist/index.html")) };
  const host = await serve({ "/": join(app, "dist") }, new Map([["/shop/shoes/", index]]));
  const dev = await (
    await createServer({ root: app, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })
  ).listen();
  const tags = stranger.locator("mote-fx");
  for (const home of [`${host.origin}/`, dev.resolvedUrls.local[0]]) {
    await stranger.goto(`${home}shop/shoes/`);
    await expect(tags).toHaveCount(previews.length);
    // The words of a page are laid out otherwise than the preview's.
    for (const [index, preview] of previews.slice(0, -1).entries())
      expect(difference(await stillOf(tags.nth(index)), preview).mean).toBeLessThan(2);
    await expect(tags.last()).toHaveAttribute("text", WORDS);
    await stranger.mouse.click(1, 1);
    await stranger.locator("audio").evaluate((audio) => audio.play());
    const state = () => tags.last().evaluate((tag) => [tag.paused, tag.currentTime, tag.nextSibling.paused]);
    await expect.poll(state, { intervals: [100] }).toEqual([true, 0.5, true]);
  }
  await dev.close();
  host.close();
});
