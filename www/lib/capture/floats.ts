// A block that is pinned in place is laid out by itself, so it needs stand-ins for the floats that its text runs round.

import { contentBox, pxOf } from "../common/geometry.js";
import { rectIn } from "./boxes.js";

/** `area` is where the block's lines are laid out, in `frame`'s own pixels. Put them at the start of its copy. */
export function floatStandIns(floats: readonly HTMLElement[], frame: HTMLElement, area: DOMRect): HTMLElement[] {
  const reached = { left: area.top, right: area.top };
  return floats.flatMap((float) => {
    const style = getComputedStyle(float);
    const box = rectIn(frame, float.getBoundingClientRect());
    const margin = (side: string): number => pxOf(style, `margin-${side}`);
    const side = sideOf(style);
    const width = side === "left" ? box.right + margin("right") - area.left : area.right - box.left + margin("left");
    const top = box.top - margin("top");
    const bottom = box.bottom + margin("bottom");
    if (width <= 0 || bottom <= reached[side] || top >= area.bottom) return [];
    const standIn = document.createElement("span");
    const place = `float:${side};clear:${side};width:${width}px;height:${bottom - top}px;margin-top:${top - reached[side]}px`;
    standIn.style.cssText = `${place};shape-outside:${shapeOf(style)};shape-margin:${style.shapeMargin}`;
    reached[side] = bottom;
    return standIn;
  });
}

/** The stand-in's border box is the float's margin box. */
function shapeOf({ shapeOutside }: CSSStyleDeclaration): string {
  return shapeOutside.startsWith("url") ? shapeOutside : `${shapeOutside.replace(/^none$|\w+-box$/, "")} border-box`;
}

function sideOf({ float, direction }: CSSStyleDeclaration): "left" | "right" {
  return float === "left" || float === (direction === "rtl" ? "inline-end" : "inline-start") ? "left" : "right";
}

/** A block's content box, in `frame`'s own pixels. */
export function contentIn(frame: HTMLElement, block: HTMLElement): DOMRect {
  const { x, y } = rectIn(frame, block.getBoundingClientRect());
  const { left, top, width, height } = contentBox(block);
  return new DOMRect(x + left, y + top, width, height);
}
