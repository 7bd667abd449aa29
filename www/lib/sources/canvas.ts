// The page's canvas as a live source.

import type { Picture } from "../pictures/picture.js";
import { followVideo } from "./video-element.js";

export function canvasPicture(canvas: HTMLCanvasElement): Picture {
  const { width, height } = canvas;
  return { drawable: canvas, width, height, feed: "live", motion: { follow: (onFrame) => follow(canvas, onFrame) } };
}

/** A canvas has no event for being drawn on, but its stream delivers a frame exactly then. */
function follow(canvas: HTMLCanvasElement, onFrame: () => void): () => void {
  const stream = streamOf(canvas);
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, srcObject: stream });
  video.play().catch(() => {});
  const stop = followVideo(video, onFrame);
  return () => {
    stop();
    video.srcObject = null;
    for (const track of stream?.getTracks() ?? []) track.stop();
  };
}

function streamOf(canvas: HTMLCanvasElement): MediaStream | null {
  try {
    return canvas.captureStream();
  } catch {
    // It has become tainted, which the next upload reports.
    return null;
  }
}
