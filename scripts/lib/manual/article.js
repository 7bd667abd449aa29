// Turns one page of the manual into HTML for the site.

import { Marked, Renderer } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";
import { createHighlighter } from "shiki";
import { resolveLink } from "./pages.js";

const THEMES = { light: "github-light-high-contrast", dark: "github-dark-default" };
const LANGUAGE_NAMES = {
  html: "HTML",
  css: "CSS",
  js: "JavaScript",
  jsx: "JSX",
  tsx: "TSX",
  vue: "Vue",
  svelte: "Svelte",
  json: "JSON",
  glsl: "GLSL",
  rust: "Rust",
  toml: "TOML",
  sh: "Terminal",
};
const highlighter = await createHighlighter({ themes: Object.values(THEMES), langs: Object.keys(LANGUAGE_NAMES) });

export function escapeHtml(text) {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** The page's HTML, and its headings with their `id`, `level` and `text`. `pages` are those that the site has. */
export function renderArticle(page, pages) {
  const marked = new Marked(gfmHeadingId(), {
    extensions: [{ name: "snippet", renderer: renderSnippet }],
    renderer: {
      link(token) {
        return Renderer.prototype.link.call(this, { ...token, href: siteAddress(page, token.href, pages) });
      },
      image(token) {
        return Renderer.prototype.image.call(this, { ...token, href: siteAddress(page, token.href, pages) });
      },
      table(token) {
        // On a phone, each cell is a line under the name of its column.
        const rows = token.rows.map((row) => row.map((cell, index) => ({ ...cell, column: token.header[index].text })));
        return `<div class="table" tabindex="0">${Renderer.prototype.table.call(this, { ...token, rows })}</div>`;
      },
      tablecell(cell) {
        if (cell.header) return false;
        return `<td data-column="${escapeHtml(cell.column.replaceAll("`", ""))}">${this.parser.parseInline(cell.tokens)}</td>`;
      },
    },
    // The page has been read already, and its code blocks grouped.
    hooks: { provideLexer: () => () => page.tokens },
  });
  return { html: marked.parse(page.text), headings: getHeadingList() };
}

/** The site has the manual in docs/, and a copy of the package's files in motefx/. */
function siteAddress(page, href, pages) {
  const target = resolveLink(page.path, href);
  if (!target) return href;
  const linked = pages.find(({ path }) => path === target.path);
  if (linked) return `${linked.name}.html${target.hash}`;
  const example = /^examples\/(.+)\.(html|tsx)$/.exec(target.path)?.[1];
  return example ? `../examples.html#${example}` : `../motefx/${target.path}`;
}

function renderSnippet({ blocks, demo }) {
  const code = `<div class="blocks">${blocks.map(renderBlock).join("")}</div>`;
  if (!demo) return `<div class="snippet">${code}</div>`;
  const address = `demos/${demo}.html`;
  const tools = `<a href="${address}">Open by itself</a><button type="button" class="run">Run again</button>`;
  const result = `<div class="bar"><span>Result</span>${tools}</div><div class="frame" data-src="${address}"></div>`;
  return `<div class="snippet live">${code}<div class="result">${result}</div></div>`;
}

function renderBlock({ language, file, code }) {
  const name = escapeHtml(file ?? LANGUAGE_NAMES[language] ?? "Text");
  const bar = `<div class="bar"><span>${name}</span><button type="button" class="copy" aria-live="polite">Copy</button></div>`;
  const options = { lang: language || "text", themes: THEMES, defaultColor: false };
  return `<div class="block">${bar}${highlighter.codeToHtml(code, options)}</div>`;
}
