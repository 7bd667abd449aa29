// The background that shows through text with `background-clip: text`. The browser draws it, inside an SVG picture.

import { failure, quote } from "../errors.js";
import { bodyOf, request } from "./download.js";
import { loadImage } from "./picture.js";

const PARTS = ["color", "image", "size", "position", "repeat", "blend-mode"];

export function isInked(style: CSSStyleDeclaration): boolean {
  return style.backgroundClip.includes("text");
}

export function inkOf(element: HTMLElement): string {
  const style = getComputedStyle(element);
  const size = `width:${element.offsetWidth}px;height:${element.offsetHeight}px`;
  return `${size};${PARTS.map((part) => `background-${part}:${style.getPropertyValue(`background-${part}`)}`).join(";")}`;
}

export async function loadInk(element: HTMLElement, signal: AbortSignal): Promise<HTMLImageElement> {
  const size = `width="${element.offsetWidth}" height="${element.offsetHeight}"`;
  let css = inkOf(element);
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
