// Draws an element's text, background colours and pictures where the browser has laid them out.

import { isReadable } from "./picture.js";

/** `box` is the part of the viewport to draw, and `width` the canvas's width in pixels. */
export function paintElement(root: Element, box: DOMRect, width: number): HTMLCanvasElement {
  const scale = width / box.width || 1;
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(Math.round(width), 1);
  canvas.height = Math.max(Math.round(box.height * scale), 1);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.setTransform(scale, 0, 0, scale, -box.x * scale, -box.y * scale);

  const paint = (element: Element): void => {
    const style = getComputedStyle(element);
    const { x, y, width, height } = element.getBoundingClientRect();
    context.save();
    context.beginPath();
    context.roundRect(
      x,
      y,
      width,
      height,
      Number.parseFloat(style.borderRadius) * (style.borderRadius.includes("%") ? width / 100 : 1),
    );
    context.fillStyle = style.backgroundColor;
    context.fill();
    if (element.matches("img,video,canvas") && isReadable(element as HTMLImageElement)) {
      context.clip();
      context.drawImage(element as HTMLImageElement, x, y, width, height);
    }
    context.restore();
    for (const node of element.childNodes) {
      if (node instanceof Text) paintText(context, node, style);
      else if (node instanceof Element) paint(node);
    }
  };
  paint(root);
  return canvas;
}

export function fontOf({ fontStyle, fontWeight, fontSize, fontFamily }: CSSStyleDeclaration): string {
  return `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
}

function paintText(context: CanvasRenderingContext2D, node: Text, style: CSSStyleDeclaration): void {
  const letterSpacing = style.letterSpacing.replace("normal", "0px");
  Object.assign(context, {
    font: fontOf(style),
    fillStyle: style.color,
    letterSpacing,
    direction: style.direction,
    textAlign: "left",
  });
  const ascent = context.measureText("").fontBoundingBoxAscent;
  const range = new Range();
  // Whole words keep their kerning and joins. One that wraps, as Chinese does, goes letter by letter.
  const paintParts = (text: string, start: number, pattern: RegExp): void => {
    for (const { 0: part, index } of text.matchAll(pattern)) {
      range.setStart(node, start + index);
      range.setEnd(node, start + index + part.length);
      const lines = [...range.getClientRects()].filter((line) => line.width);
      if (lines.length > 1 && [...part].length > 1) paintParts(part, start + index, /./gu);
      else if (lines[0])
        context.fillText(
          style.textTransform === "uppercase" ? part.toUpperCase() : part,
          lines[0].x,
          lines[0].y + ascent,
        );
    }
  };
  paintParts(node.data, 0, /\S+/g);
}
