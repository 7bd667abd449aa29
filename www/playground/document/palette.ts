// A layer's palette: those of its parameters `color1` to `color8` that have a colour, each with its keys.

import { COLOR_NAMES } from "../../lib/common/palette.js";
import { type Key, trackOf } from "./keys.js";
import { infoOf, type Layer } from "./layer.js";

/** The value of a place that has no colour. */
export const NONE = "none";
/** What the control, the notes and the attribute call the whole palette. */
export const COLORS = "colors";

export interface PaletteColor {
  /** Never `none`. Its keys win over it. */
  value: string;
  keys: Key[];
}

/** Every place that the palette has. None for a shader whose colours are ordinary inputs. */
export function paletteNames(layer: Layer): readonly string[] {
  return infoOf(layer).params.color2?.optional ? COLOR_NAMES : [];
}

/** The colours in order, by their places. A preset may have left `none` beneath a colour's keys. */
export function paletteOf(layer: Layer): Map<string, PaletteColor> {
  const palette = new Map<string, PaletteColor>();
  for (const name of paletteNames(layer)) {
    const keys = trackOf(layer, name);
    const own = layer.params[name] ?? infoOf(layer).params[name]?.default;
    const value = [own, ...keys.map((key) => key.value)].find((each) => each !== NONE);
    if (value) palette.set(name, { value: `${value}`, keys });
  }
  return palette;
}

/** Fills the first places with these colours and their keys, and empties the rest. */
export function setPalette(layer: Layer, colors: readonly PaletteColor[]): void {
  for (const [index, name] of paletteNames(layer).entries()) {
    const color = colors[index];
    layer.params[name] = color?.value ?? NONE;
    if (color?.keys.length) layer.keys[name] = color.keys;
    else delete layer.keys[name];
  }
}

/** The first place is never empty, but a scene file's keys may empty any other for a while. */
export function canBeFirst({ keys }: PaletteColor): boolean {
  return keys.every(({ value }) => value !== NONE);
}
