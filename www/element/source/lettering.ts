// Draws a text node where the browser has laid it out, in its CSS font, colour, case, stroke and shadows.

export type Painter = (context: CanvasRenderingContext2D) => void;

/** These keep nothing of the page, so they can be called after it has changed. */
export interface Lettering {
  /** The bare shapes, in the context's fill. */
  shapes: Painter;
  paint: Painter;
}

interface Piece {
  text: string;
  x: number;
  y: number;
}

/** Scripts whose letters never join, and so can be drawn one by one. */
const UNJOINED = /^[\0-\u052f\u1e00-\ud7ff]*$/;
/** Far enough that only the shadow of what is drawn there lands on the canvas. */
const ASIDE_PX = 20_000;

let ruler: CanvasRenderingContext2D | undefined;

export function fontOf({ fontStyle, fontVariantCaps, fontWeight, fontSize, fontFamily }: CSSStyleDeclaration): string {
  return `${fontStyle} ${fontVariantCaps === "small-caps" ? fontVariantCaps : ""} ${fontWeight} ${fontSize} ${fontFamily}`;
}

/** In the viewport's coordinates over `zoom`. `decoration` is the style of whichever element underlines it. */
export function letter(node: Text, style: CSSStyleDeclaration, zoom = 1, decoration = style): Lettering {
  const { direction, textShadow, paintOrder, webkitTextFillColor: fill, webkitTextStrokeColor: stroke } = style;
  const letterSpacing = style.letterSpacing.replace("normal", "0px");
  const face = { font: fontOf(style), letterSpacing, direction, textAlign: "left" };
  if (ruler?.canvas.ownerDocument !== node.ownerDocument)
    ruler = node.ownerDocument.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  const pieces = piecesOf(node, style.textTransform, Object.assign(ruler, face), zoom);
  const lines = linesOf(node, decoration, Number.parseFloat(style.fontSize), ruler, zoom);
  const [lineWidth, lineColor] = [Number.parseFloat(style.webkitTextStrokeWidth), decoration.textDecorationColor];

  const write = (context: CanvasRenderingContext2D, method: "fillText" | "strokeText"): void => {
    Object.assign(context, face, { lineWidth });
    if (method === "fillText" || lineWidth) for (const { text, x, y } of pieces) context[method](text, x, y);
  };
  const shapes: Painter = (context) => {
    write(context, "fillText");
    write(context, "strokeText");
  };
  const paint: Painter = (context) => {
    paintShadows(context, textShadow, shapes);
    context.fillStyle = lineColor;
    for (const line of lines) context.fillRect(...line);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke });
    const order = ["fillText", "strokeText"] as const;
    for (const method of paintOrder.startsWith("stroke") ? [...order].reverse() : order) write(context, method);
  };
  return { shapes, paint };
}

function inCase(text: string, transform: string): string {
  const upper = (part: string): string => part.toUpperCase();
  if (transform === "capitalize") return text.replace(/(?<![\p{L}\p{M}\p{N}'’])\p{L}/gu, upper);
  return transform === "uppercase" ? upper(text) : transform === "lowercase" ? text.toLowerCase() : text;
}

/** Whole words keep their kerning and joins. One that wraps, or that a canvas would space otherwise, goes by letters. */
function piecesOf(node: Text, transform: string, ruler: CanvasRenderingContext2D, zoom: number): Piece[] {
  const [range, pieces] = [node.ownerDocument.createRange(), [] as Piece[]];
  const add = (part: string, start: number, text: string, isWord: boolean): void => {
    range.setStart(node, start);
    range.setEnd(node, start + part.length);
    const [box, next] = [...range.getClientRects()].filter(({ width }) => width);
    if (!box) return;
    const { width, fontBoundingBoxAscent: ascent } = ruler.measureText(text);
    const isSpacedOtherwise = UNJOINED.test(text) && Math.abs(box.width / zoom - width) > 1 + width / 100;
    if (!isWord || !(next || isSpacedOtherwise)) {
      pieces.push({ text, x: box.x / zoom, y: box.y / zoom + ascent });
      return;
    }
    for (const { segment, index } of new Intl.Segmenter().segment(part)) {
      const shown =
        text.length === part.length ? text.slice(index, index + segment.length) : inCase(segment, transform);
      add(segment, start + index, shown, false);
    }
  };
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) add(word, index, inCase(word, transform), true);
  return pieces;
}

type Line = [x: number, y: number, width: number, height: number];

/** A font's own figures for these cannot be read, so they are the usual ones. */
function linesOf(
  node: Text,
  style: CSSStyleDeclaration,
  emPx: number,
  ruler: CanvasRenderingContext2D,
  zoom: number,
): Line[] {
  const range = node.ownerDocument.createRange();
  range.selectNode(node);
  const ascent = ruler.measureText("").fontBoundingBoxAscent;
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
function paintShadows(context: CanvasRenderingContext2D, shadows: string, shapes: Painter): void {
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
