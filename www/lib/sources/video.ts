// A video as a source: one of our own, from an address or a file, or the page's.

import { failure, type MoteFxError, quote } from "../common/errors.js";
import { loadPart } from "../common/load-part.js";
import { bodyOf, cutOff, needsCors, request } from "../pictures/download.js";
import { type FrameReader, isReadable, loadImage, type Motion, type Picture, still } from "../pictures/picture.js";
import { createVideo, firstFrame, followVideo, releaseVideo, seekVideo, timeInVideo } from "./video-element.js";

/** What browsers allow. */
const SLOWEST = 1 / 16;
const FASTEST = 16;

export async function loadVideo(file: Blob | string, name: string, signal: AbortSignal): Promise<Picture> {
  const video = await createVideo(file, true, signal);
  if (video) return videoPicture(video, name, file);
  if (typeof file !== "string") throw unplayable(name);
  const loadsWithoutCors = async (): Promise<unknown> => {
    const plain = await createVideo(file, false, signal);
    if (plain) releaseVideo(plain, file);
    return plain;
  };
  // That either names the cause, or gets past a fault that has cleared.
  return loadVideo(await bodyOf(await request(file, name, signal, loadsWithoutCors), name), name, signal);
}

/** The page's own video. As the tag's child, it is its poster for as long as that is what it shows. */
export async function fromVideo(video: HTMLVideoElement, isChild: boolean, signal: AbortSignal): Promise<Picture> {
  const poster = isChild && showsPoster(video) && (await loadImage(video.poster, true, signal));
  if (poster)
    return { ...(await still(quote(video.poster), poster)), motion: motionOf(video, quote(video.currentSrc)) };
  const nudge = (): void => {
    if (video.readyState) video.currentTime += 0.001;
    // That would undo a play() of the page's, or a stream that its script feeds.
    else if (video.paused && !video.src.startsWith("blob:")) video.load();
  };
  const hasFrame = await firstFrame(video, signal, nudge);
  const name = quote(video.currentSrc);
  if (!hasFrame) return video.currentSrc ? loadVideo(video.currentSrc, name, signal) : Promise.reject(unplayable(name));
  if (!isReadable(video)) throw needsCors(`${name}, in a <video> with no crossorigin attribute,`);
  return videoPicture(video, name);
}

export function showsPoster({ poster, paused, played, currentTime, autoplay }: HTMLVideoElement): boolean {
  return !!poster && paused && !played.length && !currentTime && !autoplay;
}

/** Why a video that had started has stopped. */
export function videoFailure({ error, currentSrc }: HTMLVideoElement): MoteFxError {
  return error?.code === MediaError.MEDIA_ERR_NETWORK ? cutOff(quote(currentSrc)) : unplayable(quote(currentSrc));
}

function unplayable(name: string): MoteFxError {
  return failure("source-format", `${name} is not a video that this browser can play, or will play unasked.`);
}

/** Only our own video has a `file`. */
function videoPicture(video: HTMLVideoElement, name: string, file?: Blob | string): Picture {
  const { videoWidth: width, videoHeight: height } = video;
  return { drawable: video, width, height, feed: "live", motion: motionOf(video, name, file) };
}

function motionOf(video: HTMLVideoElement, name: string, file?: Blob | string): Motion {
  const follow: Motion["follow"] = (onFrame, speed) => {
    const stop = followVideo(video, onFrame);
    if (!file || !speed) return stop;
    video.playbackRate = Math.min(Math.max(speed, SLOWEST), FASTEST);
    // A browser that refuses to autoplay leaves the first frame showing.
    video.play().catch(() => {});
    return () => {
      stop();
      video.pause();
    };
  };
  if (video.srcObject) return { follow };
  return {
    follow,
    async seek(timeS, signal) {
      if (await seekVideo(video, timeS, signal)) return videoPicture(video, name, file);
      if (typeof file === "object") throw unplayable(name);
      const whole = await loadVideo(await bodyOf(await request(video.currentSrc, name, signal), name), name, signal);
      return (await whole.motion?.seek?.(timeS, signal)) as Picture;
    },
    open: (signal) => openFrameReader(video, file ?? video.currentSrc, name, signal),
    release: file ? () => releaseVideo(video, file) : undefined,
  };
}

/** A decoder is exact and quick. A file that it cannot take is left to a <video> that nobody is watching. */
async function openFrameReader(
  video: HTMLVideoElement,
  file: Blob | string,
  name: string,
  signal: AbortSignal,
): Promise<FrameReader> {
  const lengthS = video.duration;
  const decoded = await loadPart("footage.js", () => import("./video-decoder.js"))
    .then(({ decodeVideo }) => decodeVideo(file, video, signal))
    .catch(() => signal.throwIfAborted() as undefined);
  if (decoded) {
    const durationS = Number.isFinite(lengthS) ? lengthS : await decoded.measure();
    const pictureAt = (timeS: number): Promise<Picture> =>
      decoded.pictureAt(timeInVideo(timeS, durationS)).catch((cause) => {
        throw cause instanceof DOMException ? unplayable(name) : cutOff(name, cause);
      });
    return { ...decoded, pictureAt, durationS };
  }
  let picture = await loadVideo(file, name, signal);
  return {
    losesSound: true,
    async pictureAt(timeS) {
      const next = (await picture.motion?.seek?.(timeS, signal)) as Picture;
      if (next.drawable !== picture.drawable) picture.motion?.release?.();
      picture = next;
      return next;
    },
    close: () => picture.motion?.release?.(),
  };
}
