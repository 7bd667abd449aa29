// Runs the manual's HTML, JavaScript and scene. Other tests run its shader's formats, its CMS embed and its Next.js page.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, ROOT, ROUTES } from "./fixtures.js";
import { hasDetail } from "./in-page/pixels.js";
import { clip, hasFfmpeg } from "./media.js";
import { frameOf, test } from "./studio.js";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
const snippets = (language, pages = PAGES) =>
  pages.flatMap((page) =>
    [...textOf(page).matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(([, code]) => code),
  );

/** Whatever file a snippet names is there. */
async function serveFiles(page) {
  const bodyOf = (path) => new Map(ROUTES).get(path).body;
  const [[shader], [input]] = [snippets("glsl", ["docs/shaders.md"]), snippets("json", ["docs/shaders.md"])];
  const files = {
    "jpg|png": bodyOf("/chart.png"),
    svg: readFileSync(join(ROOT, "examples/art/leaf.svg")),
    obj: bodyOf("/sail.obj"),
    mp3: bodyOf("/tone.wav"),
    json: snippets("json", ["docs/scene.md"])[0],
    mp4: clip("webm"),
    fs: shader.replace("] }", `, ${input}] }`).replace("0.02 *", "strength *"),
  };
  for (const [endings, body] of Object.entries(files))
    await page.route(new RegExp(`^http.*\\.(${endings})$`), (route) =>
      route.fulfill({ body, contentType: endings === "svg" ? "image/svg+xml" : undefined }),
    );
  await page.route(/(motefx|uploads)\/.*\.(js|wasm)$/, (route) =>
    route.fulfill({
      path: join(
        ROOT,
        "dist",
        route
          .request()
          .url()
          .split(/dist\/|uploads\//)[1],
      ),
    }),
  );
  const warnings = [];
  page.on("console", (message) => message.text().startsWith("motefx") && warnings.push(message.text()));
  return warnings;
}

test.skip(!hasFfmpeg, "ffmpeg is not installed.");
test.use({ viewport: { width: 240, height: 200 } });

test("every snippet of HTML draws, with no error", async ({ page, server }) => {
  const warnings = await serveFiles(page);
  // The Rust manual's page has no tag. rust-crate.spec.js runs it.
  const pages = PAGES.filter((name) => name !== "docs/rust.md");
  for (const html of snippets("html", pages)) {
    const script = html.includes("<script") ? "" : '<script type="module" src="motefx/dist/motefx.js"></script>';
    server.routes.set("/", {
      body: `<!doctype html><meta charset="utf-8"><style>mote-fx { display: block; min-height: 99px }</style>${script}${html}`,
    });
    await page.goto(server.origin);
    await page.waitForFunction(() => customElements.get("mote-fx"));
    await page.locator("mote-fx").evaluateAll((tags) => Promise.all(tags.map((tag) => tag.ready)));
    await expect(page.locator("mote-fx canvas").first(), html).toBeAttached();
    expect(warnings, html).toEqual([]);
  }
});

test("every snippet of JavaScript runs, with no error", async ({ page, server }) => {
  const warnings = await serveFiles(page);
  const imports = { motefx: "/dist/motefx.js", "motefx/export": "/dist/export.js" };
  const givens = `
    import * as library from "motefx";
    import { gsap } from "/node_modules/gsap/index.js";
    const [tag, canvas, button, message] = document.querySelectorAll("mote-fx, canvas, button, p");
    const [report, onProgress, vue, signal] = [() => {}, () => {}, () => {}, new AbortController().signal];
    const file = await (await fetch("a.jpg")).blob();
    Object.assign(window, library, { tag, canvas, button, message, report, onProgress, vue, signal, file, gsap, player: tag, animate: Motion.animate });`;
  for (const code of snippets("js")) {
    const effect = code.includes("color1") ? "orb" : "explode";
    // A software renderer would take a minute over full HD.
    const body = `${code.replace("1920, height: 1080, fps: 30", "64, height: 36, fps: 1")}\nawait tag.ready; document.title = "ran";`;
    server.routes.set("/givens.js", { body: givens });
    server.routes.set("/", {
      body: `<!doctype html><meta charset="utf-8"><script type="importmap">${JSON.stringify({ imports })}</script>
        <script src="/node_modules/motion/dist/motion.js"></script>
        <mote-fx effect="${effect}" count="99" src="a.jpg" style="display:block;height:60px"></mote-fx><canvas></canvas><button>Buy</button><p>Hello</p>
        <script type="module">import "/givens.js";${body}</script>`,
    });
    await page.goto(server.origin);
    await expect(page, code).toHaveTitle("ran");
    expect(warnings, code).toEqual([]);
  }
});

test("the scene that is given as an example opens", async ({ page, start }) => {
  await start(JSON.parse(snippets("json", ["docs/scene.md"])[0]));
  expect(hasDetail(await frameOf(page))).toBe(true);
});

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  for (const page of [...PAGES, "CHANGELOG.md"]) {
    for (const [link, path, anchor] of textOf(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g))
      expect(["", ...anchorsOf(path ? join(dirname(page), path) : page)], `${page}: ${link}`).toContain(anchor);
  }
});
