import { failure, type MoteFxError } from "../errors.js";
import { outcomeOf, type Picture } from "./picture.js";

export function videoPicture(video: HTMLVideoElement): Picture {
  return { drawable: video, width: video.videoWidth, height: video.videoHeight, feed: "live" };
}

export function unplayable(name: string): MoteFxError {
  return failure(
    "source-format",
    `${name} is not a video that this browser can play. Check its address, codec and CORS.`,
  );
}

/** Resolves false if the video will never have a frame. */
export async function firstFrame(video: HTMLVideoElement, signal: AbortSignal): Promise<boolean> {
  if (video.error) return false;
  const isLoaded = video.readyState >= video.HAVE_CURRENT_DATA || (await outcomeOf(video, "loadeddata", signal));
  return isLoaded && video.videoWidth > 0;
}

/** A silent, looping video of our own. */
export async function loadVideo(url: string, name: string, signal: AbortSignal): Promise<Picture> {
  const video = document.createElement("video");
  Object.assign(video, {
    crossOrigin: "anonymous",
    muted: true,
    loop: true,
    playsInline: true,
    preload: "auto",
    src: url,
  });
  if (!(await firstFrame(video, signal))) throw unplayable(name);
  return { ...videoPicture(video), ownVideo: video };
}
