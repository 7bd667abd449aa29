// Makes a page of each snippet that can run. The site shows those beside their code, and the checks open them all.

import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { build } from "vite";
import siteConfig from "../../../vite.config.js";
import { ROOT } from "../shell.js";
import { chimeSound, ringModel } from "./demo-files.js";

/** The sources of the snippets that need a bundler, laid out as a reader's own app. */
export const DEMO_SOURCES = join(ROOT, "target/manual");

const DIST = "../../motefx/dist/";
const LIBRARY_TAGS = `<link rel="stylesheet" href="${DIST}motefx.css"><script type="module" src="${DIST}motefx.js"></script>`;
const LIBRARY_IMPORTS = 'import "motefx";\nimport "motefx/motefx.css";\n';
/** Where the site has the files that a snippet expects on the reader's own. */
const ADDRESSES = { '"motefx/dist/': `"${DIST}`, "/uploads/road.jpg": "dunes.svg", "/uploads/": DIST };
/** It only centres the snippet in its frame, and dresses its buttons. */
const FRAME_STYLE = `
  :root { color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif; overflow-x: hidden }
  body { box-sizing: border-box; min-height: 100vh; margin: 0; padding: 12px; align-content: center; text-align: center }
  img { max-width: 100%; height: auto; vertical-align: top }
  pre { display: inline-block; margin: 0; text-align: left }
  button { margin: 8px 2px 0; padding: .45em 1.1em; border: 0; border-radius: 2em; font: inherit; font-weight: 600; color: #fff; background: #6541f0; cursor: pointer }
  #app { display: contents }`;

const mountReact = (file) => `import { createElement } from "react";
  import { createRoot } from "react-dom/client";
  import App from "./${file}";
  createRoot(document.querySelector("#app")).render(createElement(App));`;

/** By language, the script that starts a snippet's file. */
const STARTERS = {
  js: (file, code) => `${code.includes("motefx.css") ? "" : LIBRARY_IMPORTS}import "./${file}";`,
  jsx: mountReact,
  tsx: mountReact,
  vue: (file) => `import { createApp } from "vue"; import App from "./${file}"; createApp(App).mount("#app");`,
  svelte: (file) =>
    `import { mount } from "svelte"; import App from "./${file}"; mount(App, { target: document.querySelector("#app") });`,
};

/** Writes the pages to `folder`, with the files that they name. Returns the chunks that were bundled. */
export async function buildDemos(pages, folder) {
  rmSync(DEMO_SOURCES, { recursive: true, force: true });
  for (const each of [DEMO_SOURCES, folder]) mkdirSync(each, { recursive: true });
  const snippets = pages.flatMap((page) => page.snippets);
  const files = snippets.flatMap(({ blocks }) => blocks).filter(({ file }) => file);
  // A script among them is the manual's vite.config.js, which Vite then uses to compile the Vue snippet.
  for (const { file, language, code } of files)
    writeFileSync(join(language === "js" ? DEMO_SOURCES : folder, file), code);
  cpSync(join(ROOT, "examples/art"), folder, { recursive: true });
  writeFileSync(join(folder, "ring.obj"), ringModel());
  writeFileSync(join(folder, "chime.wav"), chimeSound());
  // Vite looks for a page's pictures beside it.
  cpSync(join(ROOT, "examples/art"), DEMO_SOURCES, { recursive: true });

  const demos = snippets.filter(({ demo }) => demo);
  for (const snippet of demos.filter((each) => !scriptOf(each))) writePlainPage(snippet, folder);
  const { output } = await build({
    root: DEMO_SOURCES,
    base: "./",
    logLevel: "warn",
    plugins: [svelte({ configFile: false })],
    build: {
      ...siteConfig.build,
      outDir: folder,
      emptyOutDir: false,
      rolldownOptions: { ...siteConfig.build.rolldownOptions, input: demos.filter(scriptOf).map(writeApp) },
    },
  });
  return output;
}

function scriptOf({ blocks }) {
  return blocks.find(({ language }) => language in STARTERS);
}

function writePlainPage(snippet, folder) {
  const loadsLibrary = snippet.blocks.some(({ code }) => code.includes("<script"));
  let html = pageOf(snippet, loadsLibrary ? "" : LIBRARY_TAGS);
  for (const [theirs, ours] of Object.entries(ADDRESSES)) html = html.replaceAll(theirs, ours);
  writeFileSync(join(folder, `${snippet.demo}.html`), html);
}

/** Returns the path of its page. */
function writeApp(snippet) {
  const { language, code } = scriptOf(snippet);
  const file = `${snippet.demo}.${language}`;
  const page = join(DEMO_SOURCES, `${snippet.demo}.html`);
  writeFileSync(join(DEMO_SOURCES, file), code);
  writeFileSync(page, pageOf(snippet, `<script type="module">${STARTERS[language](file, code)}</script>`));
  return page;
}

function pageOf({ blocks }, head) {
  const codeIn = (wanted) => blocks.find(({ language }) => language === wanted)?.code;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>A snippet from the motefx manual</title><link rel="icon" href="bolt.svg">
${head}
<style>${FRAME_STYLE}\n${codeIn("css") ?? ""}</style>
</head>
<body>
${codeIn("html") ?? '<div id="app"></div>'}
</body>
</html>
`;
}
