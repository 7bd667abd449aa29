// Markup as data.

import type { ParamValue } from "motefx";
import type { Lines } from "../../generated/document.js";
import type { Asset } from "./assets.js";

export type Attributes = Record<string, string | number | true | Asset>;

export interface Clip {
  /** The player's time at which the picture and the sound start again, or stop. */
  lengthS: number;
  loops: boolean;
  speed: number;
}

export type LiveStep = { interval: number } & ({ url: string } | { words: Lines; ratio: number });

export interface Tag {
  name: "mote-fx" | "mote-layer" | "img" | "video" | "audio" | "a" | "div";
  attributes: Attributes;
  /** Those of the attributes that are a shader's inputs, as the shader has them. */
  inputs?: Record<string, [name: string, value: ParamValue]>;
  style?: Record<string, string>;
  children?: Tag[];
  /** It stands for an element of the user's, and is no source. */
  isCard?: true;
  /** In place of children. */
  text?: string;
  /** For a live tag, in place of `text` and of children that are steps. One alone is its source. */
  steps?: LiveStep[];
  /** What the tag listens to, in an element beside it. */
  sound?: Asset;
  /** Only if the tag cannot keep the timeline's time by itself. */
  clip?: Clip;
}

export function assetsOf({ attributes, children = [], sound }: Tag): Asset[] {
  const own = [...Object.values(attributes), sound].filter((value) => typeof value === "object");
  return [...new Set([...own, ...children.flatMap(assetsOf)])];
}
