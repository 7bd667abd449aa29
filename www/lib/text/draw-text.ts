// Draws a text node where the browser has laid it out, in its CSS font, colour and case.

import { languageOf } from "../common/flat-tree.js";

/** It keeps nothing of the page, so it can be called after that has changed. */
export type DrawGlyphs = (context: CanvasRenderingContext2D, method?: "strokeText") => void;

interface Piece {
  text: string;
  x: number;
  y: number;
}

/** Scripts whose letters never join, and so can be drawn one by one. */
const UNJOINED = /^[\0-\u052f\u1e00-\ud7ff]*$/;

export function fontOf({ fontStyle, fontVariantCaps, fontWeight, fontSize, fontFamily }: CSSStyleDeclaration): string {
  return `${fontStyle} ${fontVariantCaps === "small-caps" ? fontVariantCaps : ""} ${fontWeight} ${fontSize} ${fontFamily}`;
}

/** In the viewport's coordinates over `zoom`, and in the context's fill or stroke. */
export function layOutText(node: Text, style: CSSStyleDeclaration, zoom: number): DrawGlyphs {
  const letterSpacing = style.letterSpacing.replace("normal", "0px");
  const face = { font: fontOf(style), letterSpacing, direction: style.direction, textAlign: "left" };
  const measurer = Object.assign(node.ownerDocument.createElement("canvas"), { width: 0 }).getContext(
    "2d",
  ) as CanvasRenderingContext2D;
  const pieces = piecesOf(node, style.textTransform, Object.assign(measurer, face), zoom);
  return (context, method) => {
    Object.assign(context, face);
    for (const { text, x, y } of pieces) context[method ?? "fillText"](text, x, y);
  };
}

function inCase(text: string, transform: string, language: string): string {
  const upper = (part: string): string => part.toLocaleUpperCase(language);
  if (transform === "capitalize") return text.replace(/(?<![\p{L}\p{M}\p{N}'’])\p{L}/gu, upper);
  return transform === "uppercase" ? upper(text) : transform === "lowercase" ? text.toLocaleLowerCase(language) : text;
}

/** Whole words keep their kerning and joins. One that wraps, or that a canvas would space otherwise, goes by letters. */
function piecesOf(node: Text, transform: string, measurer: CanvasRenderingContext2D, zoom: number): Piece[] {
  const range = node.ownerDocument.createRange();
  const pieces: Piece[] = [];
  // Pages also write such tags as "tr_TR", which would throw.
  const language = /^[a-z]{2,3}(?![a-z])/i.exec(languageOf(node))?.[0] ?? "und";
  const add = (part: string, start: number, text: string, isWord: boolean): void => {
    range.setStart(node, start);
    range.setEnd(node, start + part.length);
    const [box, next] = [...range.getClientRects()].filter(({ width }) => width);
    if (!box) return;
    const { width, fontBoundingBoxAscent: ascent } = measurer.measureText(text);
    const isSpacedOtherwise = UNJOINED.test(text) && Math.abs(box.width / zoom - width) > 1 + width / 100;
    if (!isWord || !(next || isSpacedOtherwise)) {
      pieces.push({ text, x: box.x / zoom, y: box.y / zoom + ascent });
      return;
    }
    for (const { segment, index } of new Intl.Segmenter().segment(part)) {
      const shown =
        text.length === part.length ? text.slice(index, index + segment.length) : inCase(segment, transform, language);
      add(segment, start + index, shown, false);
    }
  };
  for (const { 0: word, index } of node.data.matchAll(/\S+/g))
    add(word, index, inCase(word, transform, language), true);
  return pieces;
}
