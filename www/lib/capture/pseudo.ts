// Rules for the pseudo-elements that modern-screenshot leaves out, or whose content it loses.

const COUNTERS = ["counter-reset", "counter-increment", "counter-set"];
const LETTERING = ["color", "font-family", "font-size", "font-style", "font-weight"];
const INITIAL = [...LETTERING, "float", "line-height", "margin", "padding", "initial-letter", "text-transform"];

/** Returns the rules for a copy that has this selector. */
export function pseudoRules(original: HTMLElement, copy: HTMLElement, selector: string): string {
  const own = getComputedStyle(original);
  const rule = (pseudo: string, names: readonly string[], style = getComputedStyle(original, pseudo)): string =>
    `${selector}${pseudo}{${names.map((name) => `${name}:${style.getPropertyValue(name)}!important`).join(";")}}`;
  const differs = (pseudo: string): boolean => {
    const style = getComputedStyle(original, pseudo);
    return LETTERING.some((name) => style.getPropertyValue(name) !== own.getPropertyValue(name));
  };
  for (const name of COUNTERS)
    if (own.getPropertyValue(name) !== "none") copy.style.setProperty(name, own.getPropertyValue(name));

  const rules = ["::before", "::after"]
    .filter((pseudo) => !/^(none|normal|)$/.test(getComputedStyle(original, pseudo).content))
    .map((pseudo) => rule(pseudo, ["content", ...COUNTERS]));
  if (own.display === "list-item") rules.push(rule("::marker", [...LETTERING, "content", "line-height"]));
  if (original.hasAttribute("placeholder")) rules.push(rule("::placeholder", [...LETTERING, "opacity"]));
  if (own.display === "block" && original.firstChild?.nodeType === Node.TEXT_NODE) {
    if (differs("::first-line")) rules.push(rule("::first-line", LETTERING));
    if (differs("::first-letter")) rules.push(rule("::first-letter", INITIAL));
  }
  return rules.join("");
}
