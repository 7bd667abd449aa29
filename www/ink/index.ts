// dist/ink.js: the background that shows through text with `background-clip: text`. The browser draws it, in an SVG.

import { failure, quote } from "../element/errors.js";
import { bodyOf, request } from "../element/source/download.js";
import { loadImage } from "../element/source/picture.js";

/** The size of the box that has the background, and its `background-*` declarations. */
export type Ink = [width: number, height: number, css: string];

export async function loadInk([width, height, background]: Ink, signal: AbortSignal): Promise<HTMLImageElement> {
  const size = `width="${width}" height="${height}"`;
  let css = `height:${height}px;${background}`;
  // An SVG picture may fetch nothing.
  for (const [, url = ""] of css.matchAll(/url\("(?!data:)(.*?)"\)/g)) {
    const [file, reader] = [await bodyOf(await request(url, quote(url), signal), quote(url)), new FileReader()];
    await new Promise((onloadend) => Object.assign(reader, { onloadend }).readAsDataURL(file));
    css = css.replace(url, `${reader.result}`);
  }
  const style = css.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const div = `<div xmlns="http://www.w3.org/1999/xhtml" style="${style}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${div}</foreignObject></svg>`;
  const image = await loadImage(`data:image/svg+xml,${encodeURIComponent(svg)}`, false, signal);
  if (image) return image;
  throw failure("csp", "The Content Security Policy blocks the background of this text. Add data: to img-src.");
}
