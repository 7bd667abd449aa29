// The manual, as the checks read it.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";
import { readManual, resolveLink } from "../../scripts/lib/manual/pages.js";

export const { pages: PAGES } = readManual();

/** Every block of code, with the `path` of its page and the name of its `demo`, if it has one. */
export const BLOCKS = PAGES.flatMap(({ path, snippets }) =>
  snippets.flatMap(({ blocks, demo }) => blocks.map((block) => ({ ...block, path, demo }))),
);

/** The lines of the blocks for a terminal, without their comments. */
export const COMMANDS = BLOCKS.filter(({ language }) => language === "sh")
  .flatMap(({ code }) => code.split("\n"))
  .map((line) => line.replace(/ +# .*/, ""));

/** Every token of a Markdown file, at any depth. */
export function tokensOf(file) {
  const [marked, tokens] = [new Marked(), []];
  marked.walkTokens(marked.lexer(readFileSync(file, "utf8")), (token) => tokens.push(token));
  return tokens;
}

const anchors = new Map();

function anchorsOf(file) {
  if (!anchors.has(file)) {
    new Marked(gfmHeadingId()).parse(readFileSync(file, "utf8"));
    anchors.set(
      file,
      getHeadingList().map(({ id }) => `#${id}`),
    );
  }
  return anchors.get(file);
}

/** The links and pictures of the Markdown file at `path` that lead to no file under `root`, or to no heading in it. */
export function brokenLinks(root, path) {
  const isBroken = ({ href }) => {
    const target = resolveLink(path, href);
    if (!target) return false;
    const file = join(root, target.path);
    return target.path.startsWith("..") || !existsSync(file) || (target.hash && !anchorsOf(file).includes(target.hash));
  };
  const links = tokensOf(join(root, path)).filter(({ type }) => type === "link" || type === "image");
  return links.filter(isBroken).map(({ href }) => `${path}: ${href}`);
}
