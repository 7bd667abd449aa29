// Web fonts, as rules with their files written in. The browser does not say where a font came from, so each loaded face
// is looked for among the page's style sheets.

import { fetchAsDataUrl } from "../pictures/data-url.js";

/** A download that has failed is tried again by the next capture. */
const embedded = new WeakMap<FontFace, string>();

export interface Fonts {
  readonly css: string;
  /** The families that cannot be had: made by a script, or in a file or a sheet that may not be read. */
  readonly missing: Set<string>;
  /** One was still loading, so the page may now be laid out otherwise. */
  readonly wasLate: boolean;
}

export function familiesOf(list: string): string[] {
  return list.split(",").map((name) =>
    name
      .replace(/["'\\]/g, "")
      .trim()
      .toLowerCase(),
  );
}

export async function embedFonts(page: Document, families: ReadonlySet<string>, signal: AbortSignal): Promise<Fonts> {
  const used = [...page.fonts].filter(({ family }) => families.has(familiesOf(family)[0] as string));
  const late = used.filter(({ status }) => status === "loading");
  await Promise.allSettled(late.map(({ loaded }) => loaded));
  const faces = used.filter(({ status }) => status === "loaded");
  const lacking = (): FontFace[] => faces.filter((face) => !embedded.has(face));
  const search = async (sheet: CSSStyleSheet, base: string, fetches: boolean): Promise<void> => {
    if (!lacking().length) return;
    const address = sheet.href ?? base;
    for (const rule of flatten(await rulesOf(sheet, fetches, signal))) {
      if ("styleSheet" in rule && rule.styleSheet) await search(rule.styleSheet as CSSStyleSheet, address, fetches);
      if (!rule.cssText.startsWith("@font-face")) continue;
      const style = (rule as CSSStyleRule).style;
      const face = lacking().find((each) => describe(each) === describe(faceOf(style)));
      const css = face && (await embed(style, address, signal).catch(() => signal.throwIfAborted()));
      if (css) embedded.set(face, css);
    }
  };
  // Sheets from other origins are fetched only if the page's own do not have them all.
  for (const fetches of [false, true])
    for (const sheet of [...page.styleSheets, ...page.adoptedStyleSheets]) await search(sheet, page.baseURI, fetches);
  return {
    css: faces.map((face) => embedded.get(face) ?? "").join(""),
    missing: new Set(lacking().flatMap(({ family }) => familiesOf(family))),
    wasLate: late.length > 0,
  };
}

async function rulesOf(sheet: CSSStyleSheet, fetches: boolean, signal: AbortSignal): Promise<Iterable<CSSRule>> {
  try {
    return sheet.cssRules;
  } catch {
    const copy = new CSSStyleSheet();
    copy.replaceSync(fetches ? await fetchFontRules(sheet.href as string, new Set(), signal) : "");
    return copy.cssRules;
  }
}

/** Of a sheet that may not be read in place, and of those that it imports. Their addresses are made absolute. */
async function fetchFontRules(address: string, fetched: Set<string>, signal: AbortSignal): Promise<string> {
  if (fetched.has(address)) return "";
  fetched.add(address);
  try {
    const reply = await fetch(address, { signal });
    const text = (await reply.text()).replace(/\/\*.*?\*\//gs, "");
    const absolute = (url: string): string => new URL(url, reply.url).href;
    const imports = [...text.matchAll(/@import\s*(?:url\(\s*)?["']?([^"')\s]+)/g)];
    const imported = await Promise.all(imports.map(([, url = ""]) => fetchFontRules(absolute(url), fetched, signal)));
    const own = text.match(/@font-face\s*{[^}]*}/g)?.join("") ?? "";
    return imported.join("") + own.replace(/url\(\s*["']?(.*?)["']?\s*\)/g, (_, url) => `url("${absolute(url)}")`);
  } catch {
    return "";
  }
}

function flatten(rules: Iterable<CSSRule>): CSSRule[] {
  // A style rule can hold others, but no font.
  return [...rules].flatMap((rule) =>
    "selectorText" in rule ? [] : "cssRules" in rule ? flatten(rule.cssRules as CSSRuleList) : rule,
  );
}

function faceOf(style: CSSStyleDeclaration): FontFace {
  const read = (name: string): string | undefined => style.getPropertyValue(name) || undefined;
  const descriptors = {
    weight: read("font-weight"),
    style: read("font-style"),
    stretch: read("font-stretch"),
    unicodeRange: read("unicode-range"),
  };
  return new FontFace(familiesOf(read("font-family") ?? "")[0] as string, "local(none)", descriptors);
}

function describe({ family, weight, style, stretch, unicodeRange }: FontFace): string {
  return `${familiesOf(family)} ${weight} ${style} ${stretch} ${unicodeRange}`.toLowerCase();
}

/** With the first of its files that a browser of today would take. */
async function embed(style: CSSStyleDeclaration, base: string, signal: AbortSignal): Promise<string> {
  const sources = [
    ...style.getPropertyValue("src").matchAll(/local\(".*?"\)|local\(.*?\)|url\("?(.*?)"?\)(\s*format\(.*?\))?/g),
  ];
  const usable = sources.filter(
    ([whole, url, format]) => !url || !/embedded-opentype|svg|\.eot\b/.test(format ?? whole),
  );
  const at = usable.findIndex(([, url]) => url);
  const locals = usable.slice(0, at < 0 ? undefined : at).map(([whole]) => whole);
  const url = usable[at]?.[1];
  const file = url && (url.startsWith("data:") ? url : await fetchAsDataUrl(new URL(url, base).href, signal));
  const rest = [...style]
    .filter((name) => name !== "src" && name !== "font-display")
    .map((name) => `${name}:${style.getPropertyValue(name)}`);
  return `@font-face{${rest.join(";")};src:${[...locals, ...(file ? [`url("${file}")`] : [])]}}`;
}
