// What shows in an effect's place until its first frame, and wherever it cannot run. It needs no page, so a server, the
// playground and the build write the same CSS as the tag does.

import { STAND_IN_VALUES } from "../../generated/stand-ins.js";
import { isInert, splitList } from "../common/css-text.js";
import type { Values } from "../common/info.js";
import { COLOR_NAMES } from "../common/palette.js";
import { keyword, toAttributeName } from "../common/values.js";
import { LIGHTS, lightsOfList } from "./gradients.js";

/** The script sets this, and so takes over from an inline style with no change of markup. */
export const STAND_IN_PROPERTY = "--mote-stand-in";

export type ReadAttribute = (attribute: string) => string | null | undefined;

const CLEAR = /^(transparent|#(\w{3}0|\w{6}00))$|(\/|(,[^,]+){2},)\s*0%?\s*\)$/i;

/** Inline CSS for a tag with these attributes. Leave it out where the tag has a child picture. */
export function standInStyle(read: ReadAttribute): Record<string, string> {
  const image = standInImage(read);
  if (!image) return {};
  const placing = image.startsWith("url") && { "background-size": "cover", "background-position": "center" };
  return { "background-image": `var(${STAND_IN_PROPERTY}, ${image})`, ...placing };
}

/** A value of `background-image`, or nothing. An effect that a trigger fades in, or that fills only a part, has only its poster. */
export function standInImage(read: ReadAttribute): string {
  if (typeof read("overlay") === "string") return "";
  const poster = read("poster")?.trim();
  const picture = poster ? [`url("${poster.replace(/["\\\n\r\f<>]/g, encodeURIComponent)}")`] : [];
  const effect = keyword(read("effect"));
  const isOn = /^(loop)?$/.test(keyword(read("trigger"))) && !["shader", "box", "clip"].some(read);
  const values = isOn ? presetValues(effect, keyword(read("preset"))) : undefined;
  return [...picture, ...(values ? gradientsOf(effect, withAttributes(values, read)) : [])].join();
}

/** Those that its stand-in goes by. */
export function presetValues(effect: string, preset: string): Values | undefined {
  const presets = Object.hasOwn(STAND_IN_VALUES, effect) ? STAND_IN_VALUES[effect] : undefined;
  return presets && { ...presets[""], ...presets[preset] };
}

/** None if its background is clear. */
export function gradientsOf(effect: string, values: Values): string[] {
  const { background, top = background, bottom = background } = values;
  if ([top, bottom].every((color) => CLEAR.test(`${color}`))) return [];
  const colors = COLOR_NAMES.map((name) => `${values[name] ?? "none"}`).filter((color) => keyword(color) !== "none");
  return [...lightsOf(effect, values, colors), ...(top ? [`linear-gradient(${top},${bottom})`] : [])];
}

function lightsOf(effect: string, values: Values, colors: readonly string[]): string[] {
  const [first, second] = colors;
  const light = LIGHTS[effect as keyof typeof LIGHTS];
  if (!first || !light) return [];
  // An attribute such as color-1 holds only one colour.
  const mayBeList = !second && /^(var|attr)\((?!color-)/.test(first);
  return mayBeList
    ? lightsOfList(first, (values.background ?? values.top)?.toString())
    : light(values as never, colors);
}

function withAttributes(preset: Values, read: ReadAttribute): Values {
  const textOf = (name: string): string | undefined => {
    const text = read(toAttributeName(name))?.trim();
    return text && isInert(text) ? text : undefined;
  };
  const values = { ...preset };
  const colors = splitList(textOf("colors") ?? "");
  if (colors.length) for (const [index, name] of COLOR_NAMES.entries()) values[name] = colors[index] ?? "none";
  for (const name of [...Object.keys(preset), ...COLOR_NAMES]) {
    const text = textOf(name);
    if (text && typeof preset[name] !== "number") values[name] = text.includes("(") ? text : keyword(text);
    else if (Number.isFinite(Number(text))) values[name] = Number(text);
  }
  return values;
}
