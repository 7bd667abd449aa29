// Markup as data.

import type { Asset } from "./assets.js";

export type Attributes = Record<string, string | number | true | Asset>;

export interface Tag {
  name: "mote-fx" | "mote-layer" | "img" | "video" | "audio" | "a" | "div";
  attributes: Attributes;
  style?: Record<string, string>;
  children?: Tag[];
  /** In place of children. */
  text?: string;
  /** What the tag listens to, in an element beside it. */
  sound?: Asset;
}

export function assetsOf({ attributes, children = [], sound }: Tag): Asset[] {
  const own = [...Object.values(attributes), sound].filter((value) => typeof value === "object");
  return [...new Set([...own, ...children.flatMap(assetsOf)])];
}
