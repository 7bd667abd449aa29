// The page's nodes as they are drawn: through slots and open shadow roots.

export function isElement(node: Node): node is HTMLElement {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE;
}

/** The node and the elements that it is drawn inside. */
export function* selfAndAncestors(node: Node): Generator<HTMLElement> {
  let next = node as HTMLElement | undefined;
  while (next) {
    yield next;
    next = (next.assignedSlot ?? next.parentElement ?? (next.parentNode as ShadowRoot | null)?.host) as HTMLElement;
  }
}

/** A slot has what is assigned to it, or else its fallback. */
export function childrenOf(element: Element): Node[] {
  const assigned = (element as Partial<HTMLSlotElement>).assignedNodes?.();
  // Ionic's components replace their own `childNodes` with one that leaves out what they render.
  return assigned?.length ? assigned : [...Reflect.get(Node.prototype, "childNodes", element.shadowRoot ?? element)];
}

/** The shadow roots and the document that it is drawn inside. None of them hears all of another's events. */
export function rootsAround(element: Element): Node[] {
  return [...new Set([...selfAndAncestors(element)].map((each) => each.getRootNode()))];
}

/** The element whose background shows through this one's text. */
export function textBackgroundOwner(element: Element): HTMLElement | undefined {
  return [...selfAndAncestors(element)].find((each) => getComputedStyle(each).backgroundClip.includes("text"));
}

/** It decides capitals, quotes and hyphens. Empty if the page names none. */
export function languageOf(node: Node): string {
  return [...selfAndAncestors(node)].find(({ lang }) => lang)?.lang ?? "";
}

/** Whether a child of a tag is something that the page shows. */
export function isContent(node: Node): boolean {
  return isText(node) ? !!node.data.trim() : /^(?!#|MOTE-LAYER)/.test(node.nodeName);
}
