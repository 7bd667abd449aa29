import type { ParamInfo, ParamValue } from "./info.js";
import { type Scratch, scratchContext } from "./scratch.js";

let parser: Scratch | undefined;

/** A value as the engine takes it, since only the browser knows every CSS colour. */
export function toEngineValue(info: ParamInfo | undefined, value: ParamValue): ParamValue {
  return info?.type === "color" && value !== "none" ? toRgba(value as string) : value;
}

/** Any CSS colour as sRGB with straight alpha, each from 0 to 1. It must not depend on the page. */
export function toRgba(color: string): number[] {
  parser ??= scratchContext(1);
  // A context gives a colour back as hex or rgba(). One of another space is mixed into sRGB, and comes as color().
  for (const style of ["#0000", color]) parser.fillStyle = style;
  if (!/^(#|rgb)/.test(`${parser.fillStyle}`)) parser.fillStyle = `color-mix(in srgb,${color},${color})`;
  const text = `${parser.fillStyle}`;
  const parts = text.match(text[0] === "#" ? /\w\w/g : /-?[\d.]+(e-?\d+)?|none/g) ?? [];
  const [red = 0, green = 0, blue = 0, alpha = 1] = parts.map((part, index) => {
    const share = (Number(text[0] === "#" ? `0x${part}` : part) || 0) / (index > 2 || text[0] === "c" ? 1 : 255);
    return Math.min(Math.max(share, 0), 1);
  });
  return [red, green, blue, alpha];
}
