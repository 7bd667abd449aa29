// Rules for the pseudo-elements of a copy.

import { boxStyles, declarationsOf } from "./styles.js";

export const COUNTERS = ["counter-reset", "counter-increment", "counter-set"];
const LETTERING = ["color", "font-family", "font-size", "font-style", "font-weight"];
const INITIAL = [...LETTERING, "float", "line-height", "margin", "padding", "initial-letter", "text-transform"];

export interface PseudoElement {
  readonly name: string;
  readonly style: CSSStyleDeclaration;
  readonly css: string;
}

export function generatedParts(element: Element): string[] {
  return ["::before", "::after"].filter((name) => !/^(none|normal|)$/.test(getComputedStyle(element, name).content));
}

export function pseudoElementsOf(original: HTMLElement): PseudoElement[] {
  const own = getComputedStyle(original);
  const part = (name: string, properties: readonly string[], css = ""): PseudoElement => {
    const style = getComputedStyle(original, name);
    return { name, style, css: css + declarationsOf(style, properties) };
  };
  const differs = (name: string): boolean =>
    declarationsOf(getComputedStyle(original, name), LETTERING) !== declarationsOf(own, LETTERING);

  const parts = generatedParts(original).map((name) =>
    part(name, ["content", ...COUNTERS], boxStyles(getComputedStyle(original, name))),
  );
  if (own.display === "list-item") parts.push(part("::marker", [...LETTERING, "content", "line-height"]));
  if (original.hasAttribute("placeholder")) parts.push(part("::placeholder", [...LETTERING, "opacity"]));
  if (own.display === "block" && original.firstChild?.nodeType === Node.TEXT_NODE) {
    if (differs("::first-line")) parts.push(part("::first-line", LETTERING));
    if (differs("::first-letter")) parts.push(part("::first-letter", INITIAL));
  }
  return parts;
}
