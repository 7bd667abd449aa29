// A shader's inputs as parameters and attributes.

import type { ImportedParam, ImportedShader } from "../element/engine/importer.js";
import { failure, quote } from "../element/errors.js";
import { keyword, readNumber, toAttributeName } from "../element/look/values.js";

export interface Input {
  name: string;
  driven: boolean;
  details: {
    type: ImportedParam["type"];
    size?: number;
    default: number[];
    min?: number[];
    max?: number[];
    values?: number[];
    labels?: unknown;
  };
}

/** HTML's own attributes must not be taken for inputs either. */
const GLOBAL_ATTRIBUTES = [
  "id",
  "class",
  "style",
  "title",
  "hidden",
  "dir",
  "lang",
  "slot",
  "part",
  "role",
  "translate",
];

export function describeInputs(inputs: Input[], fixedAttributes: readonly string[]): Record<string, ImportedParam> {
  const taken = [...fixedAttributes, ...GLOBAL_ATTRIBUTES];
  const entries = inputs.map(({ name, driven, details }) => {
    const kebab = toAttributeName(name).replace(/^-/, "");
    return [name, { ...describe(name, details), driven, attribute: taken.includes(kebab) ? `param-${kebab}` : kebab }];
  });
  return Object.fromEntries(entries);
}

function describe(
  name: string,
  { type, size = 1, default: given, min = [], max = [], values = [], labels }: Input["details"],
): Omit<ImportedParam, "attribute"> {
  if (type === "boolean") return { type, default: !!given[0], read: (value) => readBoolean(name, value) };
  if (type === "color") {
    const bytes = [0, 1, 2, 3].map((at) => Math.round(Math.min(Math.max(given[at] ?? Number(at === 3), 0), 1) * 255));
    return { type, default: `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}` };
  }
  if (type === "vector") {
    const read = (value: unknown): number[] => {
      const parts = typeof value === "string" ? value.trim().split(/[\s,]+/) : value;
      if (Array.isArray(parts) && parts.length === size) return parts.map((part) => readNumber(name, part));
      throw failure("invalid-value", `${quote(value)} is not a valid ${name}. Use ${size} numbers, such as "0.5 0.5".`);
    };
    const range = { min: min.length ? Math.min(...min) : undefined, max: max.length ? Math.max(...max) : undefined };
    const vector = (value: unknown): number[] => [...(value as number[]), 0, 0, 0].slice(0, 4);
    return { type, default: Array.from({ length: size }, (_, at) => given[at] ?? 0), ...range, read, vector };
  }
  if (values.length) {
    const names = values.map((value, at) => `${(Array.isArray(labels) && labels[at]) || value}`);
    const read = (value: unknown): number => {
      const found =
        values.find((each) => `${each}` === `${value}`.trim()) ??
        values[names.findIndex((label) => keyword(label) === keyword(value))];
      if (found !== undefined) return found;
      throw failure(
        "invalid-value",
        `${quote(value)} is not a valid ${name}. Use one of: ${values.map((each, at) => `${each} (${names[at]})`).join(", ")}.`,
      );
    };
    return { type, default: given[0] ?? values[0] ?? 0, values, labels: names, read };
  }
  // Some files have a default outside their own range, and are meant to be seen with it.
  const initial = given[0] ?? Math.max(min[0] ?? 0, 0);
  const range = {
    min: min.length ? Math.min(...min, initial) : undefined,
    max: max.length ? Math.max(...max, initial) : undefined,
  };
  return { type, default: initial, ...range };
}

function readBoolean(name: string, value: unknown): boolean {
  const word = keyword(`${value}`);
  if (["", "true", "1", "false", "0"].includes(word)) return word !== "false" && word !== "0";
  throw failure("invalid-value", `${quote(value)} is not a valid ${name}. Use true or false.`);
}

/** An element can only name its observed attributes in advance, so a shader's are watched from outside. */
export function followAttributes(params: Record<string, ImportedParam>): ImportedShader["follow"] {
  // HTML lowers `blurAmount` to `bluramount`, which means the same as `blur-amount`.
  const spellings = Object.entries(params).flatMap(([name, { attribute }]) => {
    const others = attribute.startsWith("param-") ? [] : [name.toLowerCase(), `param-${attribute}`];
    return [...others, attribute].map((spelling): [string, string] => [spelling, attribute]);
  });
  const attributes = new Map(spellings);
  return (element, report) => {
    const read = (spelling: string): void => report(attributes.get(spelling) as string, element.getAttribute(spelling));
    for (const spelling of attributes.keys()) if (element.hasAttribute(spelling)) read(spelling);
    const observer = new MutationObserver((records) => {
      for (const { attributeName } of records) read(attributeName as string);
    });
    observer.observe(element, { attributeFilter: [...attributes.keys()] });
    return () => observer.disconnect();
  };
}
