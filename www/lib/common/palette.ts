// `colors`, which sets `color1` to `color8` at once. src/params/palette.rs has the same rule for a Rust program.

import { MAX_COLORS } from "../../generated/constants.js";
import { splitList } from "./css-text.js";
import { failure, quote } from "./errors.js";
import type { EffectInfo, ParamInfo, Values } from "./info.js";
import { readValue } from "./values.js";

export const COLOR_NAMES: readonly string[] = Array.from({ length: MAX_COLORS }, (_, index) => `color${index + 1}`);

/** The parameters that it sets. A shader's own input called `colors` keeps that name, and then there are none. */
export function paletteNames({ params }: EffectInfo): readonly string[] {
  const end = COLOR_NAMES.findIndex((name) => params[name]?.type !== "color");
  return params.colors ? [] : COLOR_NAMES.slice(0, end < 0 ? MAX_COLORS : end);
}

/** A value for each of `paletteNames`. Throws if it is not a list of colours that the effect has room for. */
export function expandColors(info: EffectInfo, value: unknown): Values {
  const names = paletteNames(info);
  const colors = typeof value === "string" ? splitList(value) : [];
  if (!colors.length || colors.length > names.length) {
    const advice = `Use 1 to ${names.length} CSS colours, such as "teal, gold".`;
    throw failure("invalid-value", `${quote(value)} is not a valid list for colors. ${advice}`);
  }
  const entries = names.map((name, index) => {
    const param = info.params[name] as ParamInfo;
    return [name, readValue("colour", param, colors[index] ?? (param.optional ? "none" : colors.at(-1)))];
  });
  return Object.fromEntries(entries);
}
