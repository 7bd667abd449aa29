// Colours as people type and paste them.

import { toRgba } from "../../lib/common/color.js";
import { followsPage } from "../../lib/common/page-value.js";

/** A colour function, with any that it holds, or a word. Whatever else there is separates them. */
const ONE_COLOR = /[a-z][a-z-]*\((?:[^()]|\([^()]*\))*\)|#?[\p{L}\p{N}_]+/giu;
/** What comes with colours that are copied from a style sheet, from JSON or from the address of a palette. */
const SURROUNDINGS = /https?:\/\/\S*\/|[^{};]*\{|[\w$"'-]+\s*:/g;
const BARE_HEX = /^([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

/** Each as hex, which is how a scene keeps it. Throws if one is not a colour, or if there are none. */
export function parseColors(text: string): string[] {
  return (text.replace(SURROUNDINGS, " ").match(ONE_COLOR) ?? [text]).map((word) => {
    const css = BARE_HEX.test(word) ? `#${word}` : word;
    // Keywords such as `inherit` pass for a colour on their own, but not inside a function.
    const isColor = CSS.supports("color", `color-mix(in srgb, ${css}, red)`) && !followsPage(css);
    if (!isColor) throw new Error(`"${word.slice(0, 30)}" is not a colour. Use hex, such as #ff6347, or a CSS name.`);
    return toHexColor(css);
  });
}

export function toHexColor(css: string): string {
  const pairs = toRgba(css).map((share) =>
    Math.round(share * 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${pairs.join("").replace(/ff$/, "")}`;
}
