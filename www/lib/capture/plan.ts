// Chooses what of a tree is copied. It reads no more than boxes, so a tree that is too large is refused at once.

import { failure } from "../common/errors.js";
import { childrenOf, isElement, isText } from "../common/flat-tree.js";
import { isHtml } from "./boxes.js";
import { ClippedBox } from "./clipped-box.js";
import { STOOD_IN_FOR } from "./media.js";
import { generatedParts } from "./pseudo.js";
import { viewInside } from "./rectangles.js";

const MAX_ELEMENTS = 5000;
const NEVER_DRAWN = "source,track,link,mote-layer,style,script,noscript";

export interface PlannedElement {
  readonly node: HTMLElement;
  readonly children: readonly (PlannedElement | PlannedText)[];
  readonly clippedBox?: ClippedBox;
}

export interface PlannedText {
  readonly node: Text;
  /** As much of it as shows. */
  readonly text: string;
}

/** `view` is the part of the screen that is wanted. `tag` is the tag, if any, whose own boxes are left out. */
export function planCopy(root: Element, view: DOMRect, tag?: Element): PlannedElement {
  let count = 0;
  const visit = (node: HTMLElement, around: DOMRect, clipping: readonly ClippedBox[]): PlannedElement => {
    if (++count > MAX_ELEMENTS)
      throw failure("limit", `More than the limit of ${MAX_ELEMENTS} elements are in view to capture.`);
    if (node.matches(STOOD_IN_FOR)) return { node, children: [] };
    const inside = isHtml(node) ? viewInside(node, around) : around;
    const all = boxesIn(node === tag ? (node.shadowRoot?.querySelector("slot") ?? node) : node);
    const clippedBox = ClippedBox.of(node, all, inside, clipping);
    const boxes = clippedBox ? [...clipping, clippedBox] : clipping;
    const children = all
      .filter((child) => !boxes.some(({ dropped }) => dropped.has(child)) && shows(child))
      .map((child) =>
        isText(child)
          ? { node: child, text: boxes.findLast(({ texts }) => texts.has(child))?.texts.get(child) ?? child.data }
          : visit(child as HTMLElement, inside, boxes),
      );
    return { node, children, clippedBox };
  };
  return visit(root as HTMLElement, view, []);
}

/** A slot, or any other element with no box, gives way to its children, unless it has text to style. */
function boxesIn(element: Element): Node[] {
  return childrenOf(element).flatMap((child) => {
    if (!isElement(child)) return isText(child) ? child : [];
    if (child.matches(NEVER_DRAWN)) return [];
    if (getComputedStyle(child).display !== "contents" || generatedParts(child).length) return child;
    const inner = boxesIn(child);
    return inner.some((each) => isText(each) && each.data.trim()) ? child : inner;
  });
}

function shows(node: Node): boolean {
  return (
    !isElement(node) || !isHtml(node) || node.matches("option,optgroup") || getComputedStyle(node).display !== "none"
  );
}
