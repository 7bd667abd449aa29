// Emoji and pictures, drawn side by side in square cells for `shaders/lib/strip.glsl`.

import { failure, quote } from "../common/errors.js";
import type { Picture } from "../pictures/picture.js";
import { loadUrl, preloadUrl } from "./url.js";

export const MAX_SPRITES = 64;
const CELL_PX = 256;
const MAX_STRIP_PX = 8192;
/** The rest of a cell keeps its neighbours out of its mipmaps. */
const INSIDE = 0.84;
const FONT = '"Apple Color Emoji","Segoe UI Emoji","Noto Color Emoji",system-ui,sans-serif';

/** Each is a URL or one glyph. Emoji need no spaces between them, and commas beside spaces are dropped. */
export function readSprites(given: unknown): string[] {
  const parts = typeof given === "string" ? given.split(/,?\s+/) : given;
  if (!Array.isArray(parts) || parts.some((part) => typeof part !== "string" && !(part instanceof URL)))
    throw failure(
      "invalid-value",
      `${quote(given)} is not valid for sprites. Use emoji or URLs, such as ["🎉", "logo.svg"].`,
    );
  const names = parts.map((part) => `${part}`.trim()).flatMap((name) => (isUrl(name) ? name : glyphsOf(name)));
  if (names.length > MAX_SPRITES)
    throw failure("limit", `${names.length} sprites are past the limit of ${MAX_SPRITES}.`);
  return names;
}

export function preloadCell(name: string, signal: AbortSignal): void {
  if (isUrl(name)) preloadUrl(name, signal);
}

export async function loadCell(name: string, signal: AbortSignal): Promise<HTMLCanvasElement> {
  if (!isUrl(name)) return drawGlyph(name);
  const { drawable, width, height, motion } = await loadUrl(name, signal);
  if (!drawable) throw failure("source-format", `${quote(name)} is a model. A sprite is an emoji or a picture.`);
  const scale = (CELL_PX * INSIDE) / Math.max(width, height);
  const context = openCanvas(CELL_PX, CELL_PX);
  context.drawImage(
    drawable,
    (CELL_PX - width * scale) / 2,
    (CELL_PX - height * scale) / 2,
    width * scale,
    height * scale,
  );
  motion?.release?.();
  return context.canvas;
}

export function stripOf(cells: readonly HTMLCanvasElement[]): Picture {
  const height = Math.min(CELL_PX, Math.floor(MAX_STRIP_PX / cells.length));
  const context = openCanvas(height * cells.length, height);
  for (const [index, cell] of cells.entries()) context.drawImage(cell, index * height, 0, height, height);
  return { drawable: context.canvas, width: context.canvas.width, height, feed: "still" };
}

function isUrl(name: string): boolean {
  return /\w[./:]|[./:]\w/.test(name);
}

function glyphsOf(text: string): string[] {
  return [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment).filter((glyph) => /[^\s,]/.test(glyph));
}

function drawGlyph(glyph: string): HTMLCanvasElement {
  const context = openCanvas(CELL_PX, CELL_PX);
  const extent = (sizePx: number): [left: number, top: number, width: number, height: number] => {
    context.font = `${sizePx}px ${FONT}`;
    const metrics = context.measureText(glyph);
    const left = metrics.actualBoundingBoxLeft;
    const top = metrics.actualBoundingBoxAscent;
    return [left, top, left + metrics.actualBoundingBoxRight, top + metrics.actualBoundingBoxDescent];
  };
  const [left, top, width, height] = extent((100 * CELL_PX * INSIDE) / Math.max(...extent(100).slice(2), 50));
  const drawIn = (color: string): Uint8ClampedArray => {
    context.clearRect(0, 0, CELL_PX, CELL_PX);
    context.fillStyle = color;
    context.fillText(glyph, (CELL_PX - width) / 2 + left, (CELL_PX - height) / 2 + top);
    return context.getImageData(0, 0, CELL_PX, CELL_PX).data;
  };
  // A glyph with no colours of its own is marked, and takes those of the effect.
  const black = drawIn("#000");
  const white = drawIn("#fff");
  if (white.some((byte, index) => byte - (black[index] ?? 0) > 200)) context.fillRect(0, 0, CELL_PX / 48, CELL_PX / 48);
  return context.canvas;
}

function openCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  return Object.assign(context, { imageSmoothingQuality: "high" });
}
