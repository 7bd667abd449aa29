// A child's margin may reach through its parent. It cannot through a copy, which has a fixed height or stands alone, so
// there it is made the parent's own.

import { isElement } from "../common/flat-tree.js";
import { cornerIn, px, sizeOf } from "./boxes.js";

export function passUpMargins(original: HTMLElement, copy: HTMLElement, copies: ReadonlyMap<Node, Node>): void {
  if (!/^(block|list-item)$/.test(copy.style.display)) return;
  const inFlow = [...copies.keys()].filter((child) => {
    if (!isElement(child)) return child.textContent?.trim();
    const { position, float } = getComputedStyle(child);
    return float === "none" && !/absolute|fixed/.test(position);
  });
  for (const [name, child] of [
    ["marginTop", inFlow[0]],
    ["marginBottom", inFlow.at(-1)],
  ] as const) {
    const inner = child && isElement(child) ? (copies.get(child) as HTMLElement).style : undefined;
    if (!inner || !px(inner[name]) || inner.display.startsWith("inline")) continue;
    const topPx = cornerIn(original, child as HTMLElement)[1];
    const gapPx = name === "marginTop" ? topPx : sizeOf(original)[1] - topPx - sizeOf(child as HTMLElement)[1];
    if (Math.abs(gapPx) >= 1) continue;
    const both = [0, px(copy.style[name]), px(inner[name])];
    copy.style[name] = `${Math.max(...both) + Math.min(...both)}px`;
    inner[name] = "0";
  }
}
