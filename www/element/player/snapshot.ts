import { call, engine, engineFailure, newId, type Outcome } from "../engine/runtime.js";
import type { Surface } from "../engine/surface.js";
import { failure, type MoteFxError } from "../errors.js";
import { MAX_SNAPSHOT_MEGAPIXELS, MAX_SNAPSHOT_SIDE } from "../limits.js";
import { readNumber } from "../look/values.js";
import { scratchContext } from "../scratch.js";
import type { SnapshotOptions } from "../types.js";
import { outcomeFailure, type Scene, seekTooFar, sendScene } from "./scene.js";

/** An empty picture of the size asked for. A missing side follows the widget's own shape. */
export function blankImage({ width, height }: SnapshotOptions, [ownWidth, ownHeight]: [number, number]): ImageData {
  const side = (name: string, value: unknown): number => Math.round(readNumber(name, value, 1));
  const scale = width === undefined ? side("height", height ?? ownHeight) / ownHeight : side("width", width) / ownWidth;
  const columns = side("width", width ?? ownWidth * scale);
  const rows = side("height", height ?? ownHeight * scale);
  if (Math.max(columns, rows) > MAX_SNAPSHOT_SIDE || columns * rows > MAX_SNAPSHOT_MEGAPIXELS * 1e6) {
    const limit = `${MAX_SNAPSHOT_SIDE} pixels a side and ${MAX_SNAPSHOT_MEGAPIXELS} megapixels`;
    throw failure("limit", `A snapshot of ${columns}x${rows} is past the limit of ${limit}.`);
  }
  return new ImageData(columns, rows);
}

/** Fills `image` with an engine widget's present frame. False if it is not there yet. */
export function capture(id: number, image: ImageData): boolean {
  const bytes = new Uint8Array(image.data.buffer);
  const outcome = call(() => engine.capture(id, image.width, image.height, bytes))?.[0] as Outcome | undefined;
  const error = outcome ? outcomeFailure(outcome) : engineFailure;
  if (error) throw error;
  return outcome?.[0] === "drawn";
}

/** Draws a copy of the scene at `time`, so the widget itself plays on undisturbed. */
export async function captureAt(
  scene: Scene,
  time: number,
  image: ImageData,
  surface: Surface,
  obstacle: () => MoteFxError | undefined,
): Promise<void> {
  const id = newId();
  try {
    sendScene(id, surface.id, scene);
    if (call(() => engine.seek(id, time)) === false) throw seekTooFar(time);
    while (!capture(id, image)) {
      // A long replay goes a slice at a time, and the page runs in between.
      await new Promise((resume) => setTimeout(resume));
      const error = obstacle();
      if (error) throw error;
    }
  } finally {
    call(() => engine.remove(id));
  }
}

export function encodePng(image: ImageData): Promise<Blob> {
  const context = scratchContext(1);
  Object.assign(context.canvas, { width: image.width, height: image.height });
  context.putImageData(image, 0, 0);
  return context.canvas.convertToBlob();
}
