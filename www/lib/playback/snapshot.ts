// The size of a picture that is taken, and its file.

import { MAX_SNAPSHOT_MEGAPIXELS, MAX_SNAPSHOT_SIDE } from "../../generated/constants.js";
import { failure } from "../common/errors.js";
import { scratchContext } from "../common/scratch.js";
import type { SnapshotOptions } from "../common/types.js";
import { readNumber } from "../common/values.js";

/** Has the last word on a size, and may throw. */
export type Resize = (sides: [number, number]) => [number, number];

/** An empty picture of the size asked for. A missing side follows the widget's own shape. */
export function blankImage(
  { width, height }: SnapshotOptions,
  [ownWidth, ownHeight]: [number, number],
  adjust: Resize = (sides) => sides,
): ImageData {
  const side = (name: string, value: unknown): number => Math.round(readNumber(name, value, 1));
  const scale = width === undefined ? side("height", height ?? ownHeight) / ownHeight : side("width", width) / ownWidth;
  const [columns, rows] = adjust([
    side("width", width ?? ownWidth * scale),
    side("height", height ?? ownHeight * scale),
  ]);
  if (Math.max(columns, rows) > MAX_SNAPSHOT_SIDE || columns * rows > MAX_SNAPSHOT_MEGAPIXELS * 1e6) {
    const limit = `${MAX_SNAPSHOT_SIDE} pixels a side and ${MAX_SNAPSHOT_MEGAPIXELS} megapixels`;
    throw failure("limit", `A snapshot of ${columns}x${rows} is past the limit of ${limit}.`);
  }
  return new ImageData(columns, rows);
}

export function encodePng(image: ImageData): Promise<Blob> {
  const context = scratchContext(1);
  Object.assign(context.canvas, { width: image.width, height: image.height });
  context.putImageData(image, 0, 0);
  return context.canvas.convertToBlob();
}
