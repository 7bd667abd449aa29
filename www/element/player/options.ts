// The fixed attributes that hold a plain value, described as parameters are.

import { MAX_SPEED } from "../limits.js";
import { SOURCE_ATTRIBUTES } from "../source/sources.js";
import type { Attributes, ParamInfo } from "../types.js";

export const FITS: readonly string[] = ["cover", "contain", "fill"];

export type Options = Pick<Attributes, "fit" | "seed" | "speed" | "quality" | "trigger">;

export const OPTIONS: Record<keyof Options, ParamInfo> = {
  fit: { type: "choice", default: "cover", options: FITS },
  seed: { type: "number", default: 0 },
  speed: { type: "number", default: 1, min: 0, max: MAX_SPEED },
  trigger: { type: "choice", default: "loop", options: ["loop", "hover", "click", "visible", "scroll"] },
  quality: { type: "choice", default: "auto", options: ["auto", "full"] },
};

export const FLAGS: readonly string[] = ["paused", "controls"];

export const FIXED_ATTRIBUTES: readonly string[] = [
  "effect",
  "shader",
  "preset",
  ...SOURCE_ATTRIBUTES,
  ...FLAGS,
  ...Object.keys(OPTIONS),
];

export function isOption(name: string): name is keyof Options {
  return Object.hasOwn(OPTIONS, name);
}

export function defaultOptions(): Options {
  return Object.fromEntries(Object.entries(OPTIONS).map(([name, info]) => [name, info.default])) as Options;
}
