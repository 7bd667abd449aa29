// Checks values against the parameter tables. This is here and not in Rust because `set` and `params` answer at
// once, even before the wasm has arrived, and because only the browser knows CSS colours.

import { failure, notOneOf, quote } from "../errors.js";
import type { ParamInfo, ParamValue } from "../types.js";

export function toAttributeName(param: string): string {
  return param.replace(/[A-Z]|\d+/g, (part) => `-${part.toLowerCase()}`);
}

/** As HTML reads a keyword. */
export function keyword(value: unknown): string {
  return typeof value === "string" ? value.trim().toLowerCase() : "";
}

export function readNumber(name: string, value: unknown, min = -Infinity, max = Infinity): number {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  if (typeof number === "number" && Number.isFinite(number)) return Math.min(Math.max(number, min), max);
  const range = max < Infinity ? ` from ${min} to ${max}` : "";
  throw failure(
    "invalid-value",
    `${quote(value)} is not a valid ${name}. Use a number${range}, with a point for decimals.`,
  );
}

/** The value as it is kept. Numbers are clamped; anything else that does not fit throws. */
export function readValue(name: string, info: ParamInfo, value: unknown): ParamValue {
  if (info.options) {
    if (info.options.includes(keyword(value))) return keyword(value);
    throw notOneOf("invalid-value", `a valid ${name}`, value, info.options);
  }
  if (info.type === "color") {
    if (typeof value === "string" && isColor(value)) return value.trim();
    throw failure(
      "invalid-value",
      `${quote(value)} is not a valid ${name}. Use a CSS colour, such as tomato or #ff6347.`,
    );
  }
  const number = readNumber(name, value, info.min, info.max);
  return info.type === "integer" ? Math.round(number) : number;
}

function isColor(text: string): boolean {
  return CSS.supports("color", text) && !/^(inherit|initial|unset|revert)/.test(keyword(text));
}
