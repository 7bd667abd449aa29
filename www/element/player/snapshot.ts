import { call, engine, engineFailure, type Outcome } from "../engine/runtime.js";

import { failure } from "../errors.js";
import { MAX_SNAPSHOT_MEGAPIXELS, MAX_SNAPSHOT_SIDE } from "../limits.js";
import { readNumber } from "../look/values.js";
import { scratchContext } from "../scratch.js";
import type { SnapshotOptions } from "../types.js";
import { outcomeFailure } from "./scene.js";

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

/** Fills `image` with an engine widget's present frame. False if it is not there yet. */
export function capture(id: number, image: ImageData, keepTextures: boolean): boolean {
  const bytes = new Uint8Array(image.data.buffer);
  const outcome = call(() => engine.capture(id, image.width, image.height, bytes, keepTextures))?.[0] as
    | Outcome
    | undefined;
  const error = outcome ? outcomeFailure(outcome) : engineFailure;
  if (error) throw error;
  return outcome?.[0] === "drawn";
}

export function encodePng(image: ImageData): Promise<Blob> {
  const context = scratchContext(1);
  Object.assign(context.canvas, { width: image.width, height: image.height });
  context.putImageData(image, 0, 0);
  return context.canvas.convertToBlob();
}
