// Draws `text` that is not plain. A background that shows through it is drawn by the browser, in an SVG.

import { failure } from "../common/errors.js";
import { layoutCorner } from "../common/geometry.js";
import { embedUrls, fetchAsDataUrl } from "../pictures/data-url.js";
import { loadImage } from "../pictures/picture.js";
import { type DrawText, decorate } from "./decorations.js";
import type { DrawGlyphs } from "./draw-text.js";

export type DecorateText = (node: Text, style: CSSStyleDeclaration, zoom: number, write: DrawGlyphs) => DrawText;

/** `backgroundOwner` is the element, if any, whose background shows through the words. */
export async function prepare(
  words: HTMLElement,
  backgroundOwner: HTMLElement | undefined,
  signal: AbortSignal,
): Promise<DecorateText> {
  const backgroundImage = backgroundOwner && (await loadBackground(backgroundOwner, signal));
  const [fromLeft, fromTop] = layoutCorner(words);
  const [toLeft, toTop] = layoutCorner(backgroundOwner ?? words);
  return (...args) => {
    const { shapes, paint } = decorate(...args);
    return (context) => {
      if (backgroundImage) {
        shapes(context);
        context.globalCompositeOperation = "source-in";
        context.drawImage(backgroundImage, toLeft - fromLeft, toTop - fromTop);
        context.globalCompositeOperation = "source-over";
      }
      paint(context);
    };
  };
}

async function loadBackground(element: HTMLElement, signal: AbortSignal): Promise<HTMLImageElement> {
  const { offsetWidth: width, offsetHeight: height } = element;
  const computed = getComputedStyle(element);
  const names = ["color", "image", "size", "position", "repeat", "blend-mode"].map((part) => `background-${part}`);
  const background = names.map((name) => `${name}:${computed.getPropertyValue(name)}`).join(";");
  const css = await embedUrls(`height:${height}px;${background}`, (url) => fetchAsDataUrl(url, signal));
  const style = css.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const size = `width="${width}" height="${height}"`;
  const div = `<div xmlns="http://www.w3.org/1999/xhtml" style="${style}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${div}</foreignObject></svg>`;
  const image = await loadImage(`data:image/svg+xml,${encodeURIComponent(svg)}`, false, signal);
  if (image) return image;
  throw failure("csp", "The Content Security Policy blocks the background of this text. Add data: to img-src.");
}
