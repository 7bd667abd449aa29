import type { Feed } from "../../generated/catalogue.js";
import { failure } from "../errors.js";
import { MAX_PICTURE_MEGAPIXELS } from "../limits.js";
import { type Scratch, scratchContext } from "../scratch.js";

/** Points on a model's surface, as the importer packs them. */
export interface Cloud {
  readonly texels: Float32Array;
  readonly points: number;
  readonly area: number;
}

/** A source that is loaded, and whose pixels may be read. */
export interface Picture {
  /** A model has a `cloud` instead. */
  readonly drawable?: ImageBitmap | HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;
  readonly width: number;
  readonly height: number;
  readonly feed: Feed;
  /** A video that we made, and so must start and stop. */
  readonly ownVideo?: HTMLVideoElement;
  readonly cloud?: Cloud;
  /** What it was drawn from, if it is text. */
  readonly words?: { paint(widthPx: number): Picture };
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
  const feed = scalesSmoothly() ? "still" : "stillToHalve";
  if (scale >= 1) return { drawable, width, height, feed };
  const [resizeWidth, resizeHeight] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  const reduced = await createImageBitmap(drawable, { resizeWidth, resizeHeight, resizeQuality: "medium" });
  if (!isImage) drawable.close();
  return { drawable: reduced, width, height, feed };
}

let isSmooth: boolean | undefined;

/** Whether a line at the edge still shows when eight pixels are drawn as one. In Firefox and WebKitGTK it does not. */
function scalesSmoothly(): boolean {
  if (isSmooth !== undefined) return isSmooth;
  const [large, small] = [8, 1].map(scratchContext) as [Scratch, Scratch];
  large.fillRect(0, 0, 2, 8);
  small.imageSmoothingQuality = "medium";
  small.drawImage(large.canvas, 0, 0, 1, 1);
  isSmooth = (small.getImageData(0, 0, 1, 1).data[3] ?? 0) > 30;
  return isSmooth;
}

/** False for pixels from another origin that came without CORS. */
export function isReadable(drawable: CanvasImageSource): boolean {
  const probe = scratchContext(1);
  try {
    // Out of view, so that nothing is decoded; the taint passes all the same.
    probe.drawImage(drawable, 2, 2, 1, 1);
    probe.getImageData(0, 0, 1, 1);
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
