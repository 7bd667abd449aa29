// A palette as one attribute.

import type { Values } from "motefx";
import { toAttributeName } from "../../lib/common/values.js";
import { infoOf, type Layer } from "../document/layer.js";
import { COLORS, paletteNames, paletteOf } from "../document/palette.js";

/** `changed` are the values that differ from the preset's. Its colours become one list, if that is shorter. */
export function withShortPalette(changed: Values, layer: Layer): Values {
  const names = paletteNames(layer);
  const palette = paletteOf(layer);
  // A shader's own input keeps the name.
  if (infoOf(layer).params[COLORS]) return changed;
  // A list closes any gap, and keyframes would then name the wrong colour.
  if ([...palette.keys()].some((name, index) => name !== names[index])) return changed;
  const entries = Object.entries(changed);
  const singles = entries.filter(([name]) => names.includes(name));
  const list = [...palette.values()].map(({ value }) => value).join(", ");
  if (lengthOf([[COLORS, list]]) >= lengthOf(singles)) return changed;
  return { ...Object.fromEntries(entries.filter(([name]) => !names.includes(name))), [COLORS]: list };
}

function lengthOf(attributes: [string, unknown][]): number {
  return attributes.map(([name, value]) => ` ${toAttributeName(name)}="${value}"`).join("").length;
}
