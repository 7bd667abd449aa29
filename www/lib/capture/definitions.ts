// Symbols, gradients, masks and filters that a copy names. They may be elsewhere on the page, or in a sprite file.

import type { Media } from "./media.js";

export const SVG = "http://www.w3.org/2000/svg";
const XLINK = "http://www.w3.org/1999/xlink";
const LOCAL_URL = /url\(["']?#(.*?)["']?\)/g;

export class Definitions {
  readonly element: Element = document.createElementNS(SVG, "defs");
  readonly #named = new Set<Element>();
  readonly #copied = new Set<Element>();
  readonly #spriteFiles = new Map<string, Promise<Document>>();

  constructor(private readonly media: Media) {}

  /** Call for each element that is copied, with the styles that it was given. */
  note(original: Element, copy: Element, css: string): void {
    this.#copied.add(original);
    const href = original.namespaceURI === SVG && original.localName !== "a" ? hrefOf(original) : "";
    const root = original.getRootNode() as Document;
    for (const id of idsIn(href, css)) {
      const named = root.getElementById(id);
      if (named?.namespaceURI === SVG) this.#named.add(named);
    }
    if (!href || /^(#|data:)/.test(href)) return;
    const url = new URL(href, original.baseURI);
    copy.removeAttributeNS(XLINK, "href");
    if (original.localName === "use") this.media.waitFor(this.#borrowFromFile(url, copy));
    else this.media.embedIn(copy, "href", url.href);
  }

  /** Those that are named and not yet copied. Copying one may name more. */
  *missing(): Generator<Element> {
    for (const named of this.#named) if (!this.#copied.has(named)) yield named;
  }

  add(copy: Element): void {
    this.element.append(copy);
  }

  /** No style sheet of the page reaches into a file, so its parts are taken as they are. */
  async #borrowFromFile({ href, hash }: URL, use: Element): Promise<void> {
    const [address = ""] = href.split("#");
    if (!this.#spriteFiles.has(address)) this.#spriteFiles.set(address, this.#readFile(address));
    const file = await (this.#spriteFiles.get(address) as Promise<Document>);
    const ids = new Set([decodeURIComponent(hash.slice(1))]);
    use.setAttribute("href", hash);
    for (const id of ids) {
      const part = file.getElementById(id);
      if (!part || this.#copied.has(part)) continue;
      this.#copied.add(part);
      this.add(part.cloneNode(true) as Element);
      for (const each of [part, ...part.querySelectorAll("*")])
        for (const named of idsIn(hrefOf(each), [...each.attributes].map(({ value }) => value).join())) ids.add(named);
    }
  }

  async #readFile(address: string): Promise<Document> {
    const file = new DOMParser().parseFromString(await this.media.textOf(address), "image/svg+xml");
    for (const sheet of file.querySelectorAll("style")) this.add(sheet.cloneNode(true) as Element);
    return file;
  }
}

function hrefOf(element: Element): string {
  return (element.getAttribute("href") ?? element.getAttributeNS(XLINK, "href") ?? "").trim();
}

function idsIn(href: string, css: string): string[] {
  const ids = [...css.matchAll(LOCAL_URL)].map(([, id = ""]) => id);
  return href.startsWith("#") ? [href.slice(1), ...ids] : ids;
}
