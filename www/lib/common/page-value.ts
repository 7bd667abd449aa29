// What a value such as `var(--brand)` comes to on the page. It only reads, so it sets off no observer and no restyle.

import { replaceCalls } from "./css-text.js";
import { failure } from "./errors.js";

/** Whether it depends on the page's styles. */
export function followsPage(value: unknown): value is string {
  return typeof value === "string" && /var\(|currentcolor|light-dark\(/i.test(value);
}

/** Throws if it names a variable that has no value and no fallback. */
export function resolveOnPage(css: string, element: Element): string {
  if (!followsPage(css)) return css;
  const style = getComputedStyle(element);
  const withVariables = (text: string): string =>
    replaceCalls(text, "var", ([given = "", ...fallback]) => {
      const name = given.trim();
      const value = style.getPropertyValue(name).trim();
      if (value || fallback.length) return value || withVariables(fallback.join());
      throw failure("invalid-value", `The page gives ${name} no value. Set it in CSS, or give var() a fallback.`);
    });
  const withScheme = (text: string): string =>
    replaceCalls(text, "light-dark", (colors) => withScheme(colors[Number(isDark(element, style))] ?? ""));
  return withScheme(withVariables(css))
    .replace(/currentcolor/gi, style.color || "#000")
    .trim();
}

function isDark({ ownerDocument }: Element, { colorScheme }: CSSStyleDeclaration): boolean {
  const ofPage = (): string => ownerDocument.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? "";
  const schemes = colorScheme === "normal" ? ofPage() : colorScheme;
  return schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme:dark)").matches);
}
