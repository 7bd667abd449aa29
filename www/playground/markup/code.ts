// Turns a description into HTML, or into any syntax that is like it.

import type { Locate } from "./assets.js";
import { clipScript, indented } from "./clip-script.js";
import { needsStylesheet, withStandIn } from "./fallback.js";
import type { Attributes, Tag } from "./tag.js";

export const LIBRARY = "motefx/dist/";

export interface Syntax {
  name(name: Tag["name"]): string;
  attribute(name: string, value: string | number | true): string;
  text(text: string): string;
  style(style: Record<string, string>, indent: string): string;
  /** Each attribute starts with a space. */
  join(attributes: string[], indent: string): string;
  /** How a tag with no children ends. */
  empty(name: string): string;
}

const besideThePage: Locate = ({ name, url }) => name ?? url;

/** These marks and all that is not ASCII, so that it reads the same in a page of any encoding. */
function escaped(text: string, marks: string): string {
  return text.replace(new RegExp(`[${marks}]|\\P{ASCII}`, "gu"), (mark) => `&#${mark.codePointAt(0)};`);
}

/** JSON is full of double quotes, and a style may have some. */
function quoted(text: string): string {
  return text.includes('"') ? `'${escaped(text, "&'<>")}'` : `"${escaped(text, "&<>")}"`;
}

const HTML: Syntax = {
  name: (name) => name,
  attribute(name, value) {
    if (value === true) return ` ${name}`;
    return name === "keyframes" ? ` ${name}=${quoted(`${value}`)}` : ` ${name}="${escaped(`${value}`, '&"<>\n')}"`;
  },
  text: (text) => escaped(text, "&<>\n"),
  style(style, indent) {
    const declarations = Object.entries(style).map(([name, value]) => `${name}:${value}`);
    // The stand-in is long, so it starts a line, as does each of its further gradients.
    const lines = declarations.join(";").split(/(?<=;)(?=background-image:)|(?<=,)(?=\w+-gradient\()/);
    return ` style=${quoted(lines.join(`\n${indent}  `))}`;
  },
  join: (attributes) => attributes.join(""),
  empty: (name) => (name === "img" ? ">" : `></${name}>`),
};

export function write(tag: Tag, syntax: Syntax, locate: Locate, indent: string): string {
  const { attributes, style, children = [], text } = tag;
  const name = syntax.name(tag.name);
  const one = ([key, value]: [string, Attributes[string]]): string =>
    syntax.attribute(key, typeof value === "object" ? locate(value) : value);
  const all = [...Object.entries(attributes).map(one), ...(style ? [syntax.style(style, indent)] : [])];
  const start = `${indent}<${name}${syntax.join(all, indent)}`;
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
export function framed(tag: Tag): Tag {
  const { sound, clip, attributes, children = [] } = tag;
  const hasWords = "text" in attributes || children.some(({ name, isCard }) => name === "div" && !isCard);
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
  const markup = write(framed(withStandIn(tag, locate)), HTML, locate, "");
  if (!tag.clip) return markup;
  // A block and no id, so that a page can have several.
  const script = [
    `const [tag${tag.sound ? ", sound" : ""}] = document.currentScript.previousElementSibling.children;`,
    ...clipScript(tag.clip, !!tag.sound),
  ];
  return [markup, "<script>{", ...indented(script), "}</script>"].join("\n");
}

export function toHtml(tag: Tag): string {
  const link = needsStylesheet(tag) ? `<link rel="stylesheet" href="${LIBRARY}motefx.css">\n` : "";
  return `${link}<script type="module" src="${LIBRARY}motefx.js"></script>\n${toMarkup(tag)}`;
}
