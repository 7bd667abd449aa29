// A recording draws each frame for its own time, however long that takes, and a live source cannot wait for it.

import { failure } from "../element/errors.js";
import { scratchContext } from "../element/scratch.js";
import type { Picture } from "../element/source/picture.js";
import { delay, unlessAborted } from "../element/waiting.js";

/** A canvas that stays the same for over a second, as even a clock does not, is taken for a still. */
const [LOOKS, LOOK_GAP_MS] = [11, 100];
const SIDE = 256;

export async function refuseLive(pictures: readonly Picture[], signal?: AbortSignal): Promise<void> {
  const refusal = (what: string): Error =>
    failure("source-format", `${what} is live, so it cannot be recorded frame by frame. Give a video file or a still.`);
  const canvases = pictures.map(({ drawable }) => drawable as HTMLCanvasElement);
  if (canvases.some(({ localName }) => localName !== "canvas")) throw refusal("The stream");
  const before = canvases.map(pixelsOf);
  for (let look = 0; look < LOOKS && canvases.length; look++) {
    await unlessAborted(delay(LOOK_GAP_MS), signal);
    const hasChanged = (canvas: HTMLCanvasElement, index: number): boolean =>
      pixelsOf(canvas).some((level, at) => level !== before[index]?.[at]);
    if (canvases.some(hasChanged)) throw refusal("The canvas");
  }
}

function pixelsOf(canvas: HTMLCanvasElement): Uint8ClampedArray {
  const context = scratchContext(SIDE);
  context.imageSmoothingQuality = "medium";
  context.drawImage(canvas, 0, 0, SIDE, SIDE);
  return context.getImageData(0, 0, SIDE, SIDE).data;
}
