// What this browser can make, and the encoder for each format.

import { failure } from "../common/errors.js";
import { readNumber } from "../common/values.js";
import type { ClipSettings, Encoder } from "./encoder.js";
import { framesEncoder } from "./frames.js";
import { gifEncoder } from "./gif.js";
import { FORMATS, type Format, isVideo, isWithinLimit, MAX_FPS } from "./options.js";
import { videoEncoder, videoEncoding } from "./video.js";

/** A GIF is barely compressed. */
const MAX_GIF_MEGAPIXELS = 1000;

/** The formats that this browser can make at a size and a frame rate. */
export async function availableFormats(width?: number, height?: number, fps?: number): Promise<Format[]> {
  const sides: [number, number] = [atLeastOne("width", width ?? 1280), atLeastOne("height", height ?? 720)];
  const [columns, rows] = evenSize(sides);
  const shape = { width: columns, height: rows, fps: Math.min(atLeastOne("fps", fps ?? 30), MAX_FPS) };
  if (!isWithinLimit(sides)) return [];
  const possible = await Promise.all(FORMATS.map((format) => !isVideo(format) || videoEncoding(format, shape)));
  return FORMATS.filter((_, index) => possible[index]);
}

/** A good number needs nothing of motefx.js, which may not be on the page yet. */
function atLeastOne(name: string, value: number): number {
  return Math.max(Number.isFinite(value) ? value : readNumber(name, value), 1);
}

/** Video keeps one colour for each two by two pixels. */
export function evenSize(sides: [number, number]): [number, number] {
  return sides.map((side) => Math.max(side - (side % 2), 2)) as [number, number];
}

export async function createEncoder(format: Format, clip: ClipSettings): Promise<Encoder> {
  const { width, height, fps, frames } = clip;
  if (format === "zip") return framesEncoder(clip);
  if (!isVideo(format)) {
    if (width * height * frames <= MAX_GIF_MEGAPIXELS * 1e6) return gifEncoder(clip);
    throw failure(
      "limit",
      `A GIF's frames are limited to ${MAX_GIF_MEGAPIXELS} megapixels in all. Make it smaller or shorter.`,
    );
  }
  const encoding = await videoEncoding(format, clip);
  if (encoding) return videoEncoder(format, encoding, clip);
  const others = (await availableFormats(width, height, fps)).join(", ");
  throw failure(
    "no-encoder",
    `This browser cannot encode ${format} at ${width}x${height} and ${fps} fps. It can make ${others}.`,
  );
}
