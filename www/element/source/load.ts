import { failure, quote } from "../errors.js";
import type { Source } from "../types.js";
import { loadFile } from "./file.js";
import { isReadable, outcomeOf, type Picture, still } from "./picture.js";
import { loadUrl, needsCors } from "./url.js";
import { firstFrame, unplayable, videoPicture } from "./video.js";
import { Words } from "./words.js";

/** Turns any source into a picture, or throws an error that names the cause. */
export async function loadSource(source: Source | Words | string, signal: AbortSignal): Promise<Picture> {
  if (typeof source === "string") return loadUrl(source, signal);
  if (source instanceof Words) return source.load();
  if (source instanceof Blob) return loadFile(source, source instanceof File ? quote(source.name) : "The file", signal);
  if (source instanceof HTMLImageElement) return fromImage(source, signal);
  if (source instanceof HTMLVideoElement) return fromVideo(source, signal);
  if (!(source instanceof HTMLCanvasElement || source instanceof ImageBitmap)) {
    throw failure(
      "invalid-value",
      `${quote(source)} is not a source. Use a Blob, ImageBitmap, <img>, <video> or <canvas>.`,
    );
  }
  const { width, height } = source;
  if (!width || !height) throw failure("source-format", "The source is empty or closed. Give one that has pixels.");
  if (!isReadable(source)) throw needsCors("Something drawn in the source");
  if (source instanceof HTMLCanvasElement) return { drawable: source, width, height, feed: "live" };
  // A copy, since the owner may close the bitmap and we need it again after a resize or a lost context.
  return still("The bitmap", await createImageBitmap(source));
}

async function fromImage(image: HTMLImageElement, signal: AbortSignal): Promise<Picture> {
  // A lazy image loads when the browser decides, and one with no address yet when its page gives it one.
  if (!image.complete || !(image.currentSrc || image.src)) await outcomeOf(image, "load", signal);
  const url = image.currentSrc || image.src;
  return image.naturalWidth && isReadable(image) ? still(quote(url), image) : loadUrl(url, signal);
}

async function fromVideo(video: HTMLVideoElement, signal: AbortSignal): Promise<Picture> {
  const hasFrame = await firstFrame(video, signal);
  const name = quote(video.currentSrc);
  if (!hasFrame) throw unplayable(name);
  if (!isReadable(video)) throw needsCors(`${name}, in a <video> with no crossorigin attribute,`);
  return videoPicture(video);
}
