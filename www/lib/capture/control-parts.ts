// The parts of a form control, such as a slider's thumb. They have no computed style to read, so their rules are copied.

const WITH_PARTS = "input:is([type=range],[type=file],[type=color]),progress,meter";
const PART = /^(.*)(::(?:-webkit-|-moz-|file-selector-)[\w-]+)$/s;

export interface PartRule {
  readonly name: string;
  readonly css: string;
}

/** In the order of the page's sheets. */
export function partRulesOf(control: Element): PartRule[] {
  if (!control.matches(WITH_PARTS)) return [];
  const { styleSheets, adoptedStyleSheets } = control.getRootNode() as Document;
  return [...styleSheets, ...adoptedStyleSheets].flatMap(activeRules).flatMap(({ selectorText, style }) =>
    // A comma inside brackets does not end a selector.
    selectorText.split(/,(?![^(]*\))/).flatMap((selector) => {
      const [, owner = "", name] = PART.exec(selector) ?? [];
      const isOwn = name && control.matches(owner.replace(/(^|[\s>+~])$/, "$1*"));
      return isOwn ? { name, css: variablesIn(style.cssText, control) + style.cssText } : [];
    }),
  );
}

function activeRules(group: CSSStyleSheet | CSSRule): CSSStyleRule[] {
  if ("selectorText" in group) return [group as CSSStyleRule];
  const { media, disabled } = group as Partial<CSSStyleSheet>;
  if (disabled || (media && !matchMedia(media.mediaText).matches)) return [];
  try {
    const { cssRules = [] } = ("styleSheet" in group ? group.styleSheet : group) as Partial<CSSStyleSheet>;
    return [...cssRules].flatMap(activeRules);
  } catch {
    // It is from another origin.
    return [];
  }
}

function variablesIn(css: string, control: Element): string {
  const style = getComputedStyle(control);
  const names = css.match(/(?<=var\(\s*)--[\w-]+/g) ?? [];
  return names.map((name) => `${name}:${style.getPropertyValue(name) || "initial"};`).join("");
}
