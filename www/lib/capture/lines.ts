// Finds the lines in view in a long run of text, by halving, and so without measuring the others.

import { childrenOf, isElement, isText } from "../common/flat-tree.js";

/** Spaces that have collapsed have no box, so this many more characters are tried. */
const MOST_BLANKS = 200;

export interface Lines {
  /** The nodes that are in view, and those around them. A text node has the part of it that is. */
  readonly kept: Map<Node, string | undefined>;
  /** The first thing on the first line, and its box on the screen. */
  readonly first: Node;
  readonly rect: DOMRect;
}

/** Nothing if none of the run is in view. */
export function linesInView(run: readonly Node[], view: DOMRect): Lines | undefined {
  const parents = new Map<Node, Node>();
  const leavesOf = (node: Node): Node[] => {
    const children = isElement(node) && !node.matches("svg,select,textarea,video") ? childrenOf(node) : [];
    for (const child of children) parents.set(child, node);
    return children.length ? children.flatMap(leavesOf) : isText(node) || isElement(node) ? [node] : [];
  };
  const leaves = run.flatMap(leavesOf);
  const starts = [0];
  for (const leaf of leaves) starts.push((starts.at(-1) as number) + (isText(leaf) ? leaf.length : 1));
  const total = starts.at(-1) as number;
  const range = document.createRange();
  const leafAt = (at: number): number => firstWhere(leaves.length, (index) => (starts[index + 1] as number) > at);
  const boxFrom = (from: number): [at: number, rect: DOMRect] | undefined => {
    for (let at = from; at < Math.min(from + MOST_BLANKS, total); at++) {
      const index = leafAt(at);
      const leaf = leaves[index] as Text | Element;
      const offset = at - (starts[index] as number);
      if (isText(leaf)) {
        range.setStart(leaf, offset);
        range.setEnd(leaf, offset + 1);
      }
      // A character that starts a line may also have an empty box at the end of the line before.
      const rect = [...(isText(leaf) ? range : leaf).getClientRects()].at(-1);
      if (rect?.height) return [at, rect];
    }
  };
  const start = boxFrom(firstWhere(total, (at) => (boxFrom(at)?.[1].bottom ?? Infinity) >= view.top));
  const end = firstWhere(total, (at) => (boxFrom(at)?.[1].top ?? Infinity) > view.bottom);
  if (!start || start[0] >= end) return;

  const kept = new Map<Node, string | undefined>();
  for (let index = leafAt(start[0]); index < leaves.length && (starts[index] as number) < end; index++) {
    const leaf = leaves[index] as Node;
    const from = starts[index] as number;
    kept.set(leaf, isText(leaf) ? leaf.data.slice(Math.max(start[0] - from, 0), end - from) : undefined);
    for (let around = parents.get(leaf); around; around = parents.get(around)) kept.set(around, undefined);
  }
  return { kept, first: leaves[leafAt(start[0])] as Node, rect: start[1] };
}

/** The first index below `count` from which on `holds` is true, or `count`. */
function firstWhere(count: number, holds: (index: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
