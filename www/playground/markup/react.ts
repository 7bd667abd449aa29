// Turns a description into a React component, which is both JavaScript and strict TypeScript as it stands.

import { toCamelCase } from "../../lib/common/values.js";
import type { Locate } from "./assets.js";
import { clipScript, indented } from "./clip-script.js";
import { framed, type Syntax, write } from "./code.js";
import { needsStylesheet } from "./fallback.js";
import type { Tag } from "./tag.js";

/** A relative address would break on a nested route. */
const inPublicFolder: Locate = ({ name, url }) => (name ? `/${name}` : url);

/** In characters. More get a line each. */
const LONGEST_PROPS = 100;

const COMPONENTS: Partial<Record<Tag["name"], string>> = { "mote-fx": "MoteFx", "mote-layer": "MoteLayer" };

function memberOf(name: string, value: unknown): string {
  return `${/^[a-z]\w*$/i.test(name) ? name : JSON.stringify(name)}: ${JSON.stringify(value)}`;
}

const JSX: Syntax = {
  name: (name) => COMPONENTS[name] ?? name,
  attribute(name, value) {
    const prop = name === "crossorigin" ? "crossOrigin" : name.startsWith("data-") ? name : toCamelCase(name);
    if (value === true) return ` ${prop}`;
    if (name === "keyframes" || name === "params") return ` ${prop}={${value}}`;
    const isPlain = typeof value === "string" && /^[\w#.,/: -]*$/.test(value);
    return ` ${prop}=${isPlain ? `"${value}"` : `{${JSON.stringify(value)}}`}`;
  },
  text: (text) => `{${JSON.stringify(text)}}`,
  style(style) {
    const members = Object.entries(style).map(([name, value]) => memberOf(toCamelCase(name), value));
    return ` style={{ ${members.join(", ")} }}`;
  },
  join(props, indent) {
    const line = props.join("");
    return line.length > LONGEST_PROPS ? props.map((prop) => `\n${indent} ${prop}`).join("") : line;
  },
  empty: () => " />",
};

/** The components take a shader's inputs as one prop, since only the shader knows their names and types. */
function withParams(tag: Tag): Tag {
  const { inputs = {}, children } = tag;
  const others = Object.entries(tag.attributes).filter(([name]) => !Object.hasOwn(inputs, name));
  const members = Object.values(inputs).map(([name, value]) => memberOf(name, value));
  const params = members.length > 0 && { params: `{ ${members.join(", ")} }` };
  return { ...tag, attributes: { ...Object.fromEntries(others), ...params }, children: children?.map(withParams) };
}

export function toReact(tag: Tag): string {
  // The component is a block already, and has its own stand-in.
  const { display, ...style } = tag.style ?? {};
  const markup = write(framed(withParams({ ...tag, style })), JSX, inPublicFolder, "    ");
  const hasLayers = tag.children?.some(({ name }) => name === "mote-layer");
  const { clip } = tag;
  return [
    ...(clip ? ['"use client";', "", 'import { useEffect, useId } from "react";'] : []),
    `import { MoteFx${hasLayers ? ", MoteLayer" : ""} } from "motefx/react";`,
    ...(needsStylesheet(tag) ? ['import "motefx/motefx.css";'] : []),
    "",
    "export function Effect() {",
    ...indented(clipHooks(tag)),
    "  return (",
    clip ? markup.replace("<div", "<div id={id}") : markup,
    "  );",
    "}",
  ].join("\n");
}

/** The elements are found by an id, since a ref would need a type, which JavaScript refuses. */
function clipHooks({ clip, sound }: Tag): string[] {
  if (!clip) return [];
  const effect = [
    "const frame = document.getElementById(id);",
    'const tag = frame?.querySelector("mote-fx");',
    ...(sound ? ['const sound = frame?.querySelector("audio");'] : []),
    `if (!tag${sound ? " || !sound" : ""}) return;`,
    ...clipScript(clip, !!sound),
    ...(clip.lengthS < Infinity ? ["return () => clearTimeout(timer);"] : []),
  ];
  return ["const id = useId();", "useEffect(() => {", ...indented(effect), "}, [id]);"];
}
