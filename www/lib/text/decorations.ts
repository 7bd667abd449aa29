// What plain text lacks: strokes, shadows, and lines under, over and through.

import { selfAndAncestors } from "../common/flat-tree.js";
import { type DrawGlyphs, fontOf } from "./draw-text.js";

export type DrawText = (context: CanvasRenderingContext2D) => void;

/** Far enough that only the shadow of what is drawn there lands on the canvas. */
const ASIDE_PX = 20_000;

/** `shapes` is the bare letters, in the context's colours. Neither keeps anything of the page. */
export function decorate(
  node: Text,
  style: CSSStyleDeclaration,
  zoom: number,
  write: DrawGlyphs,
): { shapes: DrawText; paint: DrawText } {
  const { textShadow, paintOrder, webkitTextFillColor: fillStyle, webkitTextStrokeColor: strokeStyle } = style;
  const styles = [...selfAndAncestors(node.parentElement as Element)].map((each) => getComputedStyle(each));
  const decoration = styles.find((each) => !/^(none|)$/.test(each.textDecorationLine)) ?? style;
  const lines = linesOf(node, decoration, Number.parseFloat(style.fontSize), ascentOf(node, style), zoom);
  const lineWidth = Number.parseFloat(style.webkitTextStrokeWidth);
  const lineColor = decoration.textDecorationColor;
  const stroke: DrawText = (context) => {
    if (lineWidth) write(Object.assign(context, { lineWidth }), "strokeText");
  };
  const shapes: DrawText = (context) => {
    for (const draw of paintOrder.startsWith("stroke") ? [stroke, write] : [write, stroke]) draw(context);
  };
  const paint: DrawText = (context) => {
    paintShadows(context, textShadow, shapes);
    context.fillStyle = lineColor;
    for (const line of lines) context.fillRect(...line);
    shapes(Object.assign(context, { fillStyle, strokeStyle }));
  };
  return { shapes, paint };
}

function ascentOf({ ownerDocument }: Text, style: CSSStyleDeclaration): number {
  const measurer = ownerDocument.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  return Object.assign(measurer, { font: fontOf(style) }).measureText("").fontBoundingBoxAscent;
}

type Line = [x: number, y: number, width: number, height: number];

/** A font's own figures for these cannot be read, so they are the usual ones. */
function linesOf(node: Text, style: CSSStyleDeclaration, emPx: number, ascent: number, zoom: number): Line[] {
  const range = node.ownerDocument.createRange();
  range.selectNode(node);
  const thickness = Number.parseFloat(style.textDecorationThickness.replace(/.*%/, "")) || Math.max(emPx / 10, 1);
  const drop = Number.parseFloat(style.textUnderlineOffset) || thickness / 2;
  const heights = Object.entries({ underline: ascent + drop, overline: -thickness, "line-through": ascent * 0.63 });
  return heights
    .filter(([kind]) => style.textDecorationLine.includes(kind))
    .flatMap(([, down]) =>
      [...range.getClientRects()].map(({ x, y, width }): Line => [x / zoom, y / zoom + down, width / zoom, thickness]),
    );
}

/** A canvas measures shadows in its own pixels, whatever its transform. */
function paintShadows(context: CanvasRenderingContext2D, shadows: string, shapes: DrawText): void {
  const scale = context.getTransform().a;
  for (const [, shadowColor, x, y, blur] of [...shadows.matchAll(/(\w+\(.*?\)) (\S+)px (\S+)px (\S+)px/g)].reverse()) {
    context.save();
    context.translate(-ASIDE_PX / scale, 0);
    const [right, shadowOffsetY, shadowBlur] = [x, y, blur].map((px) => Number(px) * scale) as [number, number, number];
    const shadow = { shadowColor, shadowOffsetX: ASIDE_PX + right, shadowOffsetY, shadowBlur };
    shapes(Object.assign(context, shadow, { fillStyle: "#000", strokeStyle: "#000" }));
    context.restore();
  }
}
