// dist/capture.js: draws an element's text, background colours and pictures where the browser has laid them out.

import { letter } from "../element/source/lettering.js";
import { isReadable } from "../element/source/picture.js";

const MAX_WIDTH_PX = 4096;

/** `box` is the part of the viewport to draw. */
export function paintElement(root: Element, box: DOMRect): HTMLCanvasElement {
  const width = Math.min(box.width * Math.min(devicePixelRatio, 2), MAX_WIDTH_PX);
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
      if (node instanceof Text) letter(node, style).paint(context);
      else if (node instanceof Element) paint(node);
    }
  };
  paint(root);
  return canvas;
}
