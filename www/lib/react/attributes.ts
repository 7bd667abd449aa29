// Turns props into what React 18 and 19, and their servers, all write on a custom element in the same way.

import { effectsByAttribute } from "../../generated/catalogue.js";
import { FIXED_ATTRIBUTES, YIELDING_ATTRIBUTES } from "../common/attributes.js";
import { joinList, toAttributeName } from "../common/values.js";

export type Props = Readonly<Record<string, unknown>>;

/** As objects, these have no form in HTML. */
const OBJECT_PROPS = ["source", "sources", "scene", "to", "mask", "clip", "audio"];

/** `attributes` are for React to write. `objects` have to be assigned to the tag. */
export function splitProps({ params, ...props }: Props): { attributes: Props; objects: Props } {
  const attributes: Record<string, unknown> = {};
  const objects: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(params ?? {})) {
    if (value !== null && value !== undefined) attributes[paramAttribute(name, !!props.shader)] = toText(name, value);
  }
  for (const [name, value] of Object.entries(props)) {
    if (value === null || value === undefined) continue;
    if (OBJECT_PROPS.includes(name) && typeof value === "object" && !(value instanceof URL)) objects[name] = value;
    // These take "true" and "false" as words.
    else if (/^(aria|data)-/.test(name)) attributes[name] = `${value}`;
    // React 18 would write "false", which turns a flag on.
    else if (value === false) continue;
    else attributes[attributeOf(name)] = Array.isArray(value) || value instanceof URL ? toText(name, value) : value;
  }
  return { attributes, objects };
}

/** A scene's document as JSON, which a server can write, unless it holds a file. */
export function sceneAsText(scene: unknown): unknown {
  if (!scene || typeof scene !== "object" || scene instanceof URL) return scene;
  let hasBlob = false;
  const text = JSON.stringify(scene, (_, value) => {
    hasBlob ||= value instanceof Blob;
    return value;
  });
  return hasBlob ? scene : text;
}

function attributeOf(prop: string): string {
  // React 18 does not rename it on a custom element.
  if (prop === "className") return "class";
  const name = toAttributeName(prop);
  const isOurs =
    Object.hasOwn(effectsByAttribute, name) || FIXED_ATTRIBUTES.includes(name) || YIELDING_ATTRIBUTES.includes(name);
  return isOurs ? name : prop;
}

/** The prefix keeps a shader's input apart from an attribute of the same name, such as `speed`. */
function paramAttribute(param: string, isOfShader: boolean): string {
  const name = toAttributeName(param).replace(/^-/, "");
  return isOfShader && name !== "colors" ? `param-${name}` : name;
}

/** Equal lists give equal text, so one that is new at each render changes nothing. */
function toText(name: string, value: unknown): string {
  return name === "keyframes" && Array.isArray(value) ? JSON.stringify(value) : `${joinList(name, value)}`;
}
