// A slot has no box, so it cannot be faded. As a box that takes over its tag's layout it can, and the page's own
// elements then need no style of ours, which a capture would copy.

const LAYOUT = ["display", "flex-flow", "grid", "gap", "place-items", "place-content"]
  .map((name) => `${name}:inherit;`)
  .join("");

export function slotOf(tag: Element): HTMLSlotElement | undefined {
  return tag.shadowRoot?.querySelector("slot") ?? undefined;
}

export function boxStyles(tag: Element): string {
  const { display } = getComputedStyle(tag);
  if (/flex|grid/.test(display))
    return `${LAYOUT}flex:1;grid-area:1/1/-1/-1;place-self:stretch;min-width:0;min-height:0;`;
  return display === "inline" ? "display:inline;" : "display:block;height:100%;";
}

/** A caret or a selection is not in a capture, so the real content shows while it has one. */
export function isInUse(tag: Element): boolean {
  const selection = tag.ownerDocument.getSelection();
  const focused = (tag.getRootNode() as Document).activeElement;
  const isTyping = tag.contains(focused) && !!focused?.matches(":read-write");
  return isTyping || (!!selection && !selection.isCollapsed && selection.containsNode(tag, true));
}
