/** Symbols, gradients and filters may be elsewhere on the page, and those may name others. They are copied into `svg`. */
export function borrowDefinitions(svg: Element, page: ParentNode): void {
  const parts = [svg];
  for (const { outerHTML } of parts) {
    for (const [, id = ""] of outerHTML.matchAll(/(?:href="|url\((?:&quot;|')?)#([^"'&)]+)/g)) {
      const selector = `svg #${CSS.escape(id)}`;
      const original = !svg.querySelector(`#${CSS.escape(id)}`) && page.querySelector(selector);
      const defs = original && svg.appendChild(document.createElementNS(svg.namespaceURI, "defs"));
      if (defs) parts.push(defs.appendChild(original.cloneNode(true) as Element));
    }
  }
}
