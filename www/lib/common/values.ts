// Reads values against the tables that Rust generates. `set` and `params` answer at once, even before the wasm has
// arrived, and only the browser knows CSS colours. tests/values.json holds this and `ParamInfo::read` to the same cases.

import { MAX_BOX_SHARE } from "../../generated/constants.js";
import { splitList } from "./css-text.js";
import { failure, type MoteFxError, notOneOf, quote } from "./errors.js";
import type { GlideOptions, ParamInfo, ParamValue } from "./types.js";

const LEAST_BUDGET = 0.05;

export function toAttributeName(param: string): string {
  return param.replace(/[A-Z]|\d+/g, (part) => `-${part.toLowerCase()}`);
}

export function toCamelCase(name: string): string {
  return name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}

/** A list as the attribute of that name has it. Any other value stays as it is. */
export function joinList(name: string, value: unknown): unknown {
  return Array.isArray(value) ? value.join(name === "colors" ? ", " : " ") : value;
}

/** As HTML reads a keyword. */
export function keyword(value: unknown): string {
  return typeof value === "string" ? value.trim().toLowerCase() : "";
}

export function readNumber(name: string, value: unknown, min = -Infinity, max = Infinity): number {
  const number = typeof value === "string" && value.trim() ? Number(calculated(value)) : value;
  if (typeof number === "number" && Number.isFinite(number)) return Math.min(Math.max(number, min), max);
  const range = max < Infinity ? ` from ${min} to ${max}` : "";
  throw invalid(name, value, `a number${range}, with a point for decimals`);
}

/** The value as it is kept. Numbers are clamped; anything else that does not fit throws. */
export function readValue(name: string, info: ParamInfo, value: unknown): ParamValue {
  if (info.options) {
    if (info.options.includes(keyword(value))) return keyword(value);
    throw notOneOf("invalid-value", `a valid ${name}`, value, info.options);
  }
  if (info.values) return readMenu(name, info.values, info.labels ?? [], value);
  if (info.type === "boolean") return readBoolean(name, value);
  if (info.type === "vector") return readVector(name, (info.default as number[]).length, value);
  if (info.type === "box") return readBox(name, value);
  if (info.type === "color") {
    if (info.optional && keyword(value) === "none") return "none";
    if (typeof value === "string" && isColor(value)) return value.trim();
    // Some design systems keep only a colour's numbers in a variable.
    const isNumbers = /^[\d.]+%?([\s,]|$)/.test(`${value}`);
    throw invalid(name, value, `a CSS colour, such as tomato or ${isNumbers ? "hsl(var(--name))" : "#ff6347"}`);
  }
  const number = readNumber(name, value, info.min, info.max);
  return info.type === "integer" ? Math.round(number) : number;
}

/** For `fps` and `pixel-ratio`. */
export function readBudget(name: string, value: unknown): "auto" | number {
  if (keyword(value) === "auto") return "auto";
  const number = Number(calculated(`${value}`));
  if (number > 0 && number < Infinity) return Math.max(number, LEAST_BUDGET);
  throw invalid(name, value, "auto or a number above 0, with a point for decimals");
}

export function checkGlide({ duration = 0, easing = "ease" }: GlideOptions): void {
  readNumber("duration", duration);
  if (!CSS.supports("transition-timing-function", easing))
    throw invalid("easing", easing, "a CSS easing, such as ease-out");
}

export function defaultsOf<Defaults>(table: Record<keyof Defaults, ParamInfo>): Defaults {
  return Object.fromEntries(Object.entries<ParamInfo>(table).map(([name, info]) => [name, info.default])) as Defaults;
}

/** The browser works out a `calc()` as it reads one. */
function calculated(text: string): string {
  if (!text.includes("(")) return text;
  const { style } = document.createElement("i");
  style.opacity = text;
  return /^calc\((.*)\)$/.exec(style.opacity)?.[1] ?? text;
}

function invalid(name: string, value: unknown, valid: string): MoteFxError {
  return failure("invalid-value", `${quote(value)} is not a valid ${name}. Use ${valid}.`);
}

function readMenu(name: string, values: readonly number[], labels: readonly string[], value: unknown): number {
  const found =
    values.find((each) => `${each}` === `${value}`.trim()) ??
    values[labels.findIndex((label) => keyword(label) === keyword(value))];
  if (found !== undefined) return found;
  throw invalid(name, value, `one of: ${values.map((each, at) => `${each} (${labels[at]})`).join(", ")}`);
}

function readBoolean(name: string, value: unknown): boolean {
  const word = keyword(`${value}`);
  if (["", "true", "1", "false", "0"].includes(word)) return word !== "false" && word !== "0";
  throw invalid(name, value, "true or false");
}

function readVector(name: string, size: number, value: unknown): number[] {
  const parts = typeof value === "string" ? splitList(value) : value;
  if (Array.isArray(parts) && parts.length === size) return parts.map((part) => readNumber(name, part));
  throw invalid(name, value, `${size} numbers, such as "0.5 0.5"`);
}

/** One that is out of range is refused, since `60 0 40 40` would be clamped to a box that is out of sight. */
function readBox(name: string, value: unknown): number[] {
  const parts = typeof value === "string" ? splitList(value) : value;
  const shares = Array.isArray(parts) ? parts.map(shareOf) : [];
  const fits = (share: number, index: number): boolean =>
    share >= (index < 2 ? -MAX_BOX_SHARE : 0) && share <= MAX_BOX_SHARE;
  if (shares.length === 4 && shares.every(fits)) return shares;
  const range = `Left and top are from -${MAX_BOX_SHARE} to ${MAX_BOX_SHARE}, and width and height from 0 to ${MAX_BOX_SHARE}`;
  throw invalid(name, value, `left, top, width and height as shares of the widget, such as "0.6 0 0.4 0.4". ${range}`);
}

function shareOf(part: unknown): number {
  const [, number, percent] = /^(.+?)(%?)$/.exec(calculated(`${part}`)) ?? [];
  return Number(number) / (percent ? 100 : 1);
}

function isColor(text: string): boolean {
  return CSS.supports("color", text) && !/^(inherit|initial|unset|revert)/.test(keyword(text));
}
