// Getting a frame out of a <video>, which browsers put off in different ways.

import { nextEvent, waitAtMost } from "../common/waiting.js";

/** How long a video may sit idle before it is asked again, and how often that is done. */
const IDLE_MS = 500;
const MAX_NUDGES = 6;
/** A hair later, so that rounding never lands on the frame before. */
const NUDGE_S = 0.001;
const LONGEST_FRAME_S = 1;

const urls = new FinalizationRegistry(URL.revokeObjectURL);

/** A silent, looping video of our own, with its first frame. Resolves with nothing if it will never have one. */
export async function createVideo(
  file: Blob | string,
  cors: boolean,
  signal: AbortSignal,
): Promise<HTMLVideoElement | undefined> {
  const video = document.createElement("video");
  const src = typeof file === "string" ? file : URL.createObjectURL(file);
  if (src !== file) urls.register(video, src);
  Object.assign(video, {
    crossOrigin: cors ? "" : null,
    muted: true,
    loop: true,
    playsInline: true,
    preload: "auto",
    src,
  });
  video.load();
  let hasFrame = false;
  try {
    // iOS loads no frame until a video plays.
    hasFrame = await firstFrame(video, signal, () => video.play().catch(() => {}));
    video.pause();
    return hasFrame ? video : undefined;
  } finally {
    if (!hasFrame) releaseVideo(video, file);
  }
}

/** Gives back its connection, its decoder and its file. */
export function releaseVideo(video: HTMLVideoElement, file: Blob | string): void {
  if (typeof file !== "string") URL.revokeObjectURL(video.src);
  video.removeAttribute("src");
  video.load();
}

/** Resolves false if the video will never have a frame. `nudge` is called while the browser is not fetching one. */
export async function firstFrame(video: HTMLVideoElement, signal: AbortSignal, nudge: () => void): Promise<boolean> {
  // Chromium can fire `loadeddata`, and raise `readyState`, before the frame can be drawn.
  const announced = nextFrame(video);
  if (video.videoWidth && (await canDraw(video))) return true;
  for (let nudges = 0; video.readyState < video.HAVE_CURRENT_DATA; ) {
    if (video.error || nudges > MAX_NUDGES) return false;
    // One with no address yet waits for its page to give it one.
    const timeoutMs = video.src || video.currentSrc || video.querySelector("source[src]") ? IDLE_MS : undefined;
    const event = await nextEvent(video, ["loadstart", "loadeddata", "error"], signal, timeoutMs);
    if (event || video.networkState === video.NETWORK_LOADING) continue;
    // When each <source> has failed, the video itself reports nothing.
    if (video.networkState === video.NETWORK_NO_SOURCE) return false;
    nudges++;
    nudge();
  }
  if (!video.videoWidth) return false;
  await waitAtMost(IDLE_MS, announced, signal);
  return true;
}

async function canDraw(video: HTMLVideoElement): Promise<boolean> {
  const corner = await createImageBitmap(video, 0, 0, 1, 1).catch(() => undefined);
  corner?.close();
  return !!corner;
}

/** Where a looping video is at the player's time. */
export function timeInVideo(timeS: number, durationS: number): number {
  return (timeS % durationS || 0) + NUDGE_S;
}

/** Resolves false if it cannot get there, as when its server takes no Range requests. */
export async function seekVideo(video: HTMLVideoElement, timeS: number, signal: AbortSignal): Promise<boolean> {
  const { seekable, duration } = video;
  const targetS = timeInVideo(timeS, video.duration);
  if (!seekable.length || seekable.end(seekable.length - 1) < Math.min(targetS, duration) - NUDGE_S) return false;
  // Safari is reported to fire `seeked` before the frame can be drawn.
  const presented = frameNear(video, targetS);
  video.currentTime = targetS;
  const isSought = (await nextEvent(video, ["seeked", "error"], signal)) === "seeked";
  await waitAtMost(IDLE_MS, presented, signal);
  return isSought;
}

/** A video that was playing may still announce a frame from before the seek. */
async function frameNear(video: HTMLVideoElement, timeS: number): Promise<void> {
  if (Math.abs((await nextFrame(video)) - timeS) > LONGEST_FRAME_S) await nextFrame(video);
}

/** Resolves with the frame's time. No frame is announced in a hidden tab, so a wait for it needs a limit. */
function nextFrame(video: HTMLVideoElement): Promise<number> {
  return new Promise((resolve) => video.requestVideoFrameCallback((_, { mediaTime }) => resolve(mediaTime)));
}

/** Calls `onFrame` now and for each new frame, until the function returned is called. */
export function followVideo(video: HTMLVideoElement, onFrame: () => void): () => void {
  let request: number;
  const next = (): void => {
    request = video.requestVideoFrameCallback(next);
    onFrame();
  };
  next();
  return () => video.cancelVideoFrameCallback(request);
}
