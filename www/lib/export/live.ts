// A recording draws each frame for its own time, however long that takes, and a live source cannot wait for it.

import { failure } from "../common/errors.js";
import { scratchContext } from "../common/scratch.js";
import { delay, waitFor } from "../common/waiting.js";
import type { OffscreenRender } from "../playback/offscreen-render.js";

/** A canvas that stays the same for over a second, as even a clock does not, is taken for a still. */
const POLLS = 11;
const POLL_GAP_MS = 100;
const SIDE = 256;

export async function refuseLive({ sources, drawing }: OffscreenRender, signal?: AbortSignal): Promise<void> {
  const own = sources.slice(drawing.liveSteps ? 2 : 0).filter((picture) => picture?.motion && !picture.motion.open);
  const liveError = (what: string): Error =>
    failure("source-format", `${what} is live, so it cannot be recorded frame by frame. Give a video file or a still.`);
  if (drawing.hasLiveSound)
    throw failure("source-format", "The audio is live, so it cannot be recorded frame by frame. Give a sound file.");
  const canvases = [...own.map((picture) => picture?.drawable), ...(drawing.liveSteps ?? [])] as HTMLCanvasElement[];
  if (canvases.some(({ localName }) => localName !== "canvas")) throw liveError("The stream");
  const before = canvases.map(pixelsOf);
  for (let poll = 0; poll < POLLS && canvases.length; poll++) {
    await waitFor(delay(POLL_GAP_MS), signal);
    const hasChanged = (canvas: HTMLCanvasElement, index: number): boolean =>
      pixelsOf(canvas).some((level, at) => level !== before[index]?.[at]);
    if (canvases.some(hasChanged)) throw liveError("The canvas");
  }
}

function pixelsOf(canvas: HTMLCanvasElement): Uint8ClampedArray {
  const context = scratchContext(SIDE);
  context.imageSmoothingQuality = "medium";
  context.drawImage(canvas, 0, 0, SIDE, SIDE);
  return context.getImageData(0, 0, SIDE, SIDE).data;
}
