// Tells when a live source has a new frame, so that it is uploaded then and only then.

import type { Picture } from "./picture.js";

/** Calls `onFrame` now and for each new frame, until the function returned is called. */
export function followFrames({ drawable, ownVideo }: Picture, onFrame: () => void): () => void {
  // A canvas has no event for being drawn on, but its stream delivers a frame exactly then.
  const stream = drawable instanceof HTMLCanvasElement ? streamOf(drawable) : undefined;
  const started = stream
    ? Object.assign(document.createElement("video"), { muted: true, playsInline: true, srcObject: stream })
    : ownVideo;
  const video = started ?? (drawable as Partial<HTMLVideoElement>);
  // A browser that refuses to autoplay leaves the first frame showing.
  started?.play().catch(() => {});
  let request: number | undefined;
  const next = (): void => {
    request = video.requestVideoFrameCallback?.(next);
    onFrame();
  };
  next();
  return () => {
    if (request) video.cancelVideoFrameCallback?.(request);
    started?.pause();
    if (stream && started) started.srcObject = null;
    for (const track of stream?.getTracks() ?? []) track.stop();
  };
}

function streamOf(canvas: HTMLCanvasElement): MediaStream | undefined {
  try {
    return canvas.captureStream();
  } catch {
    // It has become tainted, which the next upload reports.
  }
}
