// Turns a description into HTML or React.

import type { Asset, Attributes, Tag } from "./describe.js";

export const LIBRARY = "motefx/dist/";

type Locate = (asset: Asset) => string;

interface Syntax {
  attribute(name: string, value: string | number): string;
  style(style: Record<string, string>): string;
  /** How a tag with no children ends. */
  empty(name: string): string;
}

const besideThePage: Locate = ({ name, url }) => name ?? url;

const HTML: Syntax = {
  attribute: (name, value) => ` ${name}="${`${value}`.replace(/[&"<>\n]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`,
  style: (style) =>
    HTML.attribute(
      "style",
      Object.entries(style)
        .map((pair) => pair.join(":"))
        .join(";"),
    ),
  empty: (name) => (name === "img" ? ">" : `></${name}>`),
};

/** React keeps the last three for itself, and a shader's input may have any name. */
const PROPS = new Map([
  ["crossorigin", "crossOrigin"],
  ...["key", "ref", "children"].map((name) => [name, `param-${name}`] as const),
]);

const JSX: Syntax = {
  attribute(name, value) {
    const isPlain = typeof value === "string" && /^[\w#./: -]*$/.test(value);
    return ` ${PROPS.get(name) ?? name}=${isPlain ? `"${value}"` : `{${JSON.stringify(value)}}`}`;
  },
  style(style) {
    const camel = (name: string): string => name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
    return ` style={{ ${Object.entries(style)
      .map(([name, value]) => `${camel(name)}: ${JSON.stringify(value)}`)
      .join(", ")} }}`;
  },
  empty: () => " />",
};

function write(
  { name, attributes, style, children = [] }: Tag,
  syntax: Syntax,
  locate: Locate,
  indent: string,
): string {
  const one = ([key, value]: [string, Attributes[string]]): string =>
    syntax.attribute(key, typeof value === "object" ? locate(value) : value);
  const start = `${indent}<${name}${Object.entries(attributes).map(one).join("")}${style ? syntax.style(style) : ""}`;
  if (!children.length) return start + syntax.empty(name);
  return [
    `${start}>`,
    ...children.map((child) => write(child, syntax, locate, `${indent}  `)),
    `${indent}</${name}>`,
  ].join("\n");
}

/** An element cannot size its own font by its width, so words get one around them. */
function framed(tag: Tag): Tag {
  const style = { width: "100%", "container-type": "inline-size" };
  return "text" in tag.attributes ? { name: "div", attributes: {}, style, children: [tag] } : tag;
}

export function toMarkup(tag: Tag, locate: Locate = besideThePage): string {
  return write(framed(tag), HTML, locate, "");
}

export function toHtml(tag: Tag): string {
  return `<script type="module" src="${LIBRARY}motefx.js"></script>\n${toMarkup(tag)}`;
}

export function toReact(tag: Tag): string {
  return `import "motefx";\n\nexport const Effect = () => (\n${write(framed(tag), JSX, besideThePage, "  ")}\n);`;
}
