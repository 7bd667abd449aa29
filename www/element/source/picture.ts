import { failure } from "../errors.js";
import { MAX_PICTURE_MEGAPIXELS } from "../limits.js";

/** In the engine's order. */
export enum Feed {
  Still,
  Video,
  Canvas,
}

/** A source that is loaded, and whose pixels may be read. */
export interface Picture {
  readonly drawable: ImageBitmap | HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;
  readonly width: number;
  readonly height: number;
  readonly feed: Feed;
  /** A video that we made, and so must start and stop. */
  readonly ownVideo?: HTMLVideoElement;
}

/** No widget or snapshot shows more, and a larger picture would be slow to scale on every resize. */
const KEPT_PIXELS = 36e6;

export function checkPixels(name: string, width: number, height: number): void {
  if (Math.floor((width * height) / 1e6) > MAX_PICTURE_MEGAPIXELS) {
    throw failure(
      "limit",
      `${name} is ${width}x${height}, past the limit of ${MAX_PICTURE_MEGAPIXELS} megapixels. Scale it down.`,
    );
  }
}

export async function still(name: string, drawable: ImageBitmap | HTMLImageElement): Promise<Picture> {
  const isImage = "naturalWidth" in drawable;
  // Some browsers give an SVG with only a viewBox no size, and lay it out at that of CSS's default object.
  const width = (isImage ? drawable.naturalWidth : drawable.width) || 300;
  const height = (isImage ? drawable.naturalHeight : drawable.height) || 150;
  checkPixels(name, width, height);
  const scale = Math.sqrt(KEPT_PIXELS / (width * height));
  if (scale >= 1) return { drawable, width, height, feed: Feed.Still };
  const [resizeWidth, resizeHeight] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  const reduced = await createImageBitmap(drawable, { resizeWidth, resizeHeight, resizeQuality: "medium" });
  if (!isImage) drawable.close();
  return { drawable: reduced, width, height, feed: Feed.Still };
}

/** False for pixels from another origin that came without CORS. */
export function isReadable(drawable: CanvasImageSource): boolean {
  const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  try {
    // Out of view, so that nothing is decoded; the taint passes all the same.
    probe?.drawImage(drawable, 2, 2, 1, 1);
    probe?.getImageData(0, 0, 1, 1);
    return true;
  } catch {
    return false;
  }
}

/** Resolves true on the `success` event and false on `error`. */
export function outcomeOf(target: EventTarget, success: string, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const finish = ({ type }: Event): void => {
      target.removeEventListener(success, finish);
      target.removeEventListener("error", finish);
      signal.removeEventListener("abort", finish);
      if (type === "abort") reject(signal.reason);
      else resolve(type === success);
    };
    target.addEventListener(success, finish);
    target.addEventListener("error", finish);
    signal.addEventListener("abort", finish);
  });
}

export async function loadImage(
  url: string,
  cors: boolean,
  signal: AbortSignal,
): Promise<HTMLImageElement | undefined> {
  const image = new Image();
  if (cors) image.crossOrigin = "anonymous";
  image.src = url;
  return (await outcomeOf(image, "load", signal)) ? image : undefined;
}
