// Turns a description into HTML or React.

import type { Asset } from "./assets.js";
import { clipScript, indented } from "./clip-script.js";
import type { Attributes, Tag } from "./tag.js";

export const LIBRARY = "motefx/dist/";

type Locate = (asset: Asset) => string;

interface Syntax {
  attribute(name: string, value: string | number | true): string;
  text(text: string): string;
  style(style: Record<string, string>): string;
  /** How a tag with no children ends. */
  empty(name: string): string;
}

const besideThePage: Locate = ({ name, url }) => name ?? url;

/** These marks and all that is not ASCII, so that it reads the same in a page of any encoding. */
function escaped(text: string, marks: string): string {
  return text.replace(new RegExp(`[${marks}]|\\P{ASCII}`, "gu"), (mark) => `&#${mark.codePointAt(0)};`);
}

const HTML: Syntax = {
  attribute(name, value) {
    if (value === true) return ` ${name}`;
    // JSON is full of double quotes.
    return name === "keyframes"
      ? ` ${name}='${escaped(`${value}`, "&'<>")}'`
      : ` ${name}="${escaped(`${value}`, '&"<>\n')}"`;
  },
  text: (text) => escaped(text, "&<>\n"),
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
    if (value === true) return ` ${name}`;
    if (name === "keyframes") return ` ${name}={${value}}`;
    const isPlain = typeof value === "string" && /^[\w#./: -]*$/.test(value);
    return ` ${PROPS.get(name) ?? name}=${isPlain ? `"${value}"` : `{${JSON.stringify(value)}}`}`;
  },
  text: (text) => `{${JSON.stringify(text)}}`,
  style(style) {
    const camel = (name: string): string => name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
    return ` style={{ ${Object.entries(style)
      .map(([name, value]) => `${camel(name)}: ${JSON.stringify(value)}`)
      .join(", ")} }}`;
  },
  empty: () => " />",
};

function write(
  { name, attributes, style, children = [], text }: Tag,
  syntax: Syntax,
  locate: Locate,
  indent: string,
): string {
  const one = ([key, value]: [string, Attributes[string]]): string =>
    syntax.attribute(key, typeof value === "object" ? locate(value) : value);
  const start = `${indent}<${name}${Object.entries(attributes).map(one).join("")}${style ? syntax.style(style) : ""}`;
  if (text !== undefined) return `${start}>${syntax.text(text)}</${name}>`;
  if (!children.length) return start + syntax.empty(name);
  return [
    `${start}>`,
    ...children.map((child) => write(child, syntax, locate, `${indent}  `)),
    `${indent}</${name}>`,
  ].join("\n");
}

const SOUND_ID = "motefx-sound";
export const SOUND_HEIGHT_PX = 44;

/** An element cannot size its own font by its width, so words get one around them. So do a sound and a clip. */
function framed(tag: Tag): Tag {
  const { sound, clip, attributes, children = [] } = tag;
  const hasWords = "text" in attributes || children.some(({ name }) => name === "div");
  if (!hasWords && !sound && !clip) return tag;
  const both: Tag[] | undefined = sound && [
    { ...tag, attributes: { ...attributes, audio: `#${SOUND_ID}` } },
    {
      name: "audio",
      attributes: { id: SOUND_ID, src: sound, controls: true },
      style: { display: "block", width: "100%", height: `${SOUND_HEIGHT_PX}px` },
    },
  ];
  return {
    name: "div",
    attributes: {},
    style: { width: "100%", "container-type": "inline-size" },
    children: both ?? [tag],
  };
}

export function toMarkup(tag: Tag, locate: Locate = besideThePage): string {
  const markup = write(framed(tag), HTML, locate, "");
  if (!tag.clip) return markup;
  // A block and no id, so that a page can have several.
  const script = ["const frame = document.currentScript.previousElementSibling;", ...clipScript(tag.clip, !!tag.sound)];
  return [markup, "<script>{", ...indented(script), "}</script>"].join("\n");
}

export function toHtml(tag: Tag): string {
  return `<script type="module" src="${LIBRARY}motefx.js"></script>\n${toMarkup(tag)}`;
}

export function toReact(tag: Tag): string {
  const markup = write(framed(tag), JSX, besideThePage, "  ");
  const component = (body: string): string => `export const Effect = () => (\n${body}\n);`;
  if (!tag.clip) return `import "motefx";\n\n${component(markup)}`;
  const script = indented(["if (!frame) return;", ...clipScript(tag.clip, !!tag.sound)]).join("\n");
  const withRef = markup.replace("<div", "<div ref={playClip}");
  return `import "motefx";\n\nfunction playClip(frame) {\n${script}\n}\n\n${component(withRef)}`;
}
