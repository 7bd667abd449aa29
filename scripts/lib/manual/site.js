// Writes the manual to site/docs. Every address in it is relative, so the site can live under any path.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../shell.js";
import { escapeHtml, renderArticle } from "./article.js";
import { buildDemos } from "./demos.js";
import { llmsText } from "./llms.js";
import { readManual } from "./pages.js";

const SITE = join(ROOT, "site");

/** `siteChunks` is what Vite has built, which has the manual's own script. Returns the chunks of the snippets. */
export async function buildManual(siteChunks) {
  const manual = readManual();
  const chunks = await buildDemos(manual.pages, join(SITE, "docs/demos"));
  const script = siteChunks.find(({ facadeModuleId }) => facadeModuleId?.endsWith("www/site/manual/main.ts"));
  const [stylesheet] = script.viteMetadata.importedCss;
  for (const page of manual.pages)
    writeFileSync(join(SITE, "docs", `${page.name}.html`), renderPage(page, manual, script.fileName, stylesheet));

  cpSync(join(ROOT, "www/art/icon.svg"), join(SITE, "docs/icon.svg"));

  // llms.txt links to the Markdown, whose own links work as they do in the package.
  for (const path of ["README.md", "CHANGELOG.md", "LICENSE", "docs"])
    cpSync(join(ROOT, path), join(SITE, "motefx", path), { recursive: true });
  const effects = JSON.parse(readFileSync(join(ROOT, "dist/parameters.json")));
  writeFileSync(join(SITE, "llms.txt"), llmsText(effects, "motefx/"));
  return chunks;
}

function renderPage(page, manual, script, stylesheet) {
  const { html, headings } = renderArticle(page, manual.pages);
  const title = page === manual.home ? "The motefx manual" : `${page.title} · motefx`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="../${stylesheet}">
<script type="module" src="../${script}"></script>
</head>
<body>
<header>
<a class="skip" href="#article">Skip to the text</a>
<a class="brand" href="index.html">motefx <span>manual</span></a>
<nav aria-label="Site"><a href="../">Playground</a><a href="../examples.html">Examples</a></nav>
<button type="button" popovertarget="pages">Contents</button>
</header>
<nav id="pages" aria-label="Manual" popover>${manual.groups.map((group) => renderGroup(group, page, headings)).join("")}
<p class="group">More</p><ul><li><a href="../">Playground</a></li><li><a href="../examples.html">Examples</a></li><li><a href="../llms.txt">llms.txt</a></li></ul></nav>
<main id="article">
${html}
${renderNeighbours(page, manual.pages)}
</main>
</body>
</html>
`;
}

function renderGroup({ title, pages }, current, headings) {
  const sections = headings
    .filter(({ level }) => level === 2)
    .map(({ id, text }) => `<li><a href="#${id}">${text}</a></li>`);
  const items = pages.map((page) => {
    const link = `<a href="${page.name}.html"${page === current ? ' aria-current="page"' : ""}>${escapeHtml(page.label)}</a>`;
    return `<li>${link}${page === current ? `<ul>${sections.join("")}</ul>` : ""}</li>`;
  });
  return `<p class="group">${escapeHtml(title)}</p><ul>${items.join("")}</ul>`;
}

function renderNeighbours(page, pages) {
  const link = (other, rel, word) =>
    other
      ? `<a href="${other.name}.html" rel="${rel}"><small>${word}</small>${escapeHtml(other.label ?? other.title)}</a>`
      : "";
  const index = pages.indexOf(page);
  const links = link(pages[index - 1], "prev", "Previous") + link(pages[index + 1], "next", "Next");
  return `<nav class="neighbours" aria-label="Previous and next page">${links}</nav>`;
}
