// Writes llms.txt, as https://llmstxt.org describes it: a title, a summary, text with no headings, and lists of links.
// The text is enough to write a page with, for an assistant that follows no link.

import { readManual, resolveLink } from "./pages.js";

/** By page, the sections that are copied. The text before a page's first section goes by the page's title. */
const EXCERPTS = {
  "getting-started": [
    "Getting started",
    "Get the package",
    "Load it",
    "Put an effect behind your content",
    "Put an effect on a picture",
    "Control it from a script",
  ],
  heroes: ["Heroes", "Choose the colours", "Follow your theme and dark mode"],
  react: ["React and Next.js", "Props", "Events and refs", "Next.js"],
  combining: ["Layers"],
  api: ["Attributes", "The player", "Events", "Other exports"],
};
/** An assistant that is short of room can do without these. */
const OPTIONAL_PAGES = ["performance", "architecture", "changelog"];

/** `effects` are the tables of parameters.json. `base` is the way from llms.txt to the package's files. */
export function llmsText(effects, base = "") {
  const { home, groups, pages } = readManual();
  const pageNamed = (wanted) => pages.find(({ name }) => name === wanted);
  const excerpts = Object.entries(EXCERPTS).flatMap(([name, titles]) =>
    titles.map((title) => excerpt(pageNamed(name), title, base)),
  );
  const lists = groups.map(({ title, pages }) =>
    linkList(
      title,
      pages.filter(({ name }) => !OPTIONAL_PAGES.includes(name)),
      base,
    ),
  );
  const parts = [
    `# ${home.title}`,
    `> ${home.tokens[1].text}`,
    ...excerpts,
    "**Every effect, with its presets and parameters.** A number has its range, and a choice has its options.",
    Object.entries(effects).map(describeEffect).join("\n"),
    ...lists,
    linkList("Optional", OPTIONAL_PAGES.map(pageNamed), base),
  ];
  return `${parts.join("\n\n")}\n`;
}

function excerpt(page, title, base) {
  const start = page.tokens.findIndex(({ type, text }) => type === "heading" && text === title);
  if (start < 0) throw new Error(`llms.txt copies "${title}" from ${page.path}, which has no such heading.`);
  const rest = page.tokens.slice(start + 1);
  const end = rest.findIndex(({ type }) => type === "heading");
  const paragraphs = (end < 0 ? rest : rest.slice(0, end)).map(({ blocks, raw }) =>
    blocks ? blocks.map(fenced).join("\n\n") : withLinksFrom(base, page, raw.trim()),
  );
  return [`**${title}**`, ...paragraphs].join("\n\n");
}

function fenced({ language, code }) {
  return `\`\`\`${language}\n${code}\n\`\`\``;
}

function withLinksFrom(base, page, markdown) {
  return markdown.replace(/(?<=\]\()[^)]+/g, (href) => {
    const target = resolveLink(page.path, href);
    return target ? base + target.path + target.hash : href;
  });
}

function describeEffect([name, { needsPicture, presets, params }]) {
  const describe = ([param, { type, options, min, max }]) => {
    const values = type === "color" ? "colour" : (options?.join("|") ?? `${min} to ${max}`);
    return `${param} (${values})`;
  };
  const listed = Object.entries(params).filter(([param]) => !/^color[2-8]$/.test(param));
  const described = listed.map(describe).join(", ").replace("color1 (colour)", "colors, color1 to color8");
  return `- \`${name}\`${needsPicture ? " needs a picture" : ""}. Presets: ${Object.keys(presets).join(", ")}. Parameters: ${described}.`;
}

function linkList(title, pages, base) {
  const items = pages.map(({ label, path, purpose }) => `- [${label}](${base}${path}): ${purpose}`);
  return `## ${title}\n\n${items.join("\n")}`;
}
