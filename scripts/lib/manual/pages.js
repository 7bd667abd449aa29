// Reads the manual. The README's tables give the order of its pages, for the site and for llms.txt.

import { readFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { Marked } from "marked";
import { ROOT } from "../shell.js";

/** The languages that put something on a page. */
const MARKUP = ["html", "jsx", "tsx", "vue", "svelte"];

/**
 * A page as its Markdown tokens, in which code blocks that follow one another are one token of the type `snippet`.
 * `path` is from the root of the repository.
 */
export function readPage(path) {
  const text = readFileSync(join(ROOT, path), "utf8");
  const name = path === "README.md" ? "index" : basename(path, ".md").toLowerCase();
  const tokens = groupBlocks(new Marked().lexer(text).filter(({ type }) => type !== "space"));
  const snippets = tokens.filter(({ type }) => type === "snippet");
  for (const [index, snippet] of snippets.entries()) {
    if (canRunAlone(path, snippet)) snippet.demo = `${name}-${index + 1}`;
  }
  return { path, name, title: tokens[0].text, text, tokens, snippets };
}

/** The README, and the groups of pages that it lists. */
export function readManual() {
  const home = readPage("README.md");
  const groups = home.tokens
    .filter(({ type }) => type === "table")
    .map(({ header, rows }) => ({ title: header[0].text, pages: rows.map(readListedPage) }));
  return { home, groups, pages: [home, ...groups.flatMap(({ pages }) => pages)] };
}

/** Where a link on the page at `from` leads, from the root of the repository. Nothing if it leaves the repository. */
export function resolveLink(from, href) {
  if (URL.canParse(href)) return undefined;
  const [path, anchor] = href.split("#");
  return { path: path ? posix.join(posix.dirname(from), path) : from, hash: anchor ? `#${anchor}` : "" };
}

function readListedPage([linkCell, purposeCell]) {
  const [link] = linkCell.tokens;
  return { ...readPage(link.href), label: link.text, purpose: purposeCell.text };
}

function groupBlocks(tokens) {
  const grouped = [];
  for (const token of tokens) {
    if (token.type !== "code") {
      grouped.push(token);
      continue;
    }
    if (grouped.at(-1).type !== "snippet") grouped.push({ type: "snippet", blocks: [] });
    grouped.at(-1).blocks.push(readBlock(token));
  }
  return grouped;
}

/** A fence such as ```` ```glsl file=ripple.fs ```` is a file that other snippets can use. */
function readBlock({ lang = "", text }) {
  return { language: lang.split(/[ ,]/)[0], file: /\bfile=(\S+)/.exec(lang)?.[1], code: text };
}

/** The Rust page's HTML needs the reader's own crate, and `next/image` needs Next.js. */
function canRunAlone(path, { blocks }) {
  const needsMore = path === "docs/rust.md" || blocks.some(({ code }) => code.includes('from "next/'));
  return !needsMore && blocks.some(({ language }) => MARKUP.includes(language));
}
