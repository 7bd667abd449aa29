import { MAX_PICTURE_MEGAPIXELS } from "../../generated/constants.js";
import { failure } from "../common/errors.js";
import { type Scratch, scratchContext } from "../common/scratch.js";
import { nextEvent } from "../common/waiting.js";
import { decodedAhead } from "./large-image.js";

/** Points on a model's surface, as the importer packs them. */
export interface PointCloud {
  readonly texels: Float32Array;
  readonly points: number;
  readonly area: number;
}

export const STALE = "motefx:stale";

/** A source that is loaded, and whose pixels may be read. */
export interface Picture {
  readonly drawable: ImageBitmap | HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;
  /** What a morph is paired by, if not the frame that happens to show. */
  readonly pairingImage?: CanvasImageSource;
  readonly width: number;
  readonly height: number;
  /** Some browsers' `drawImage` has no mipmaps, and aliases unless a still is halved step by step. */
  readonly feed: "still" | "stillToHalve" | "live";
  readonly motion?: Motion;
  readonly pointCloud?: undefined;
  readonly redrawable?: Redrawable;
}

/** Words and HTML can be drawn again, so their canvas is empty unless it is kept. */
export interface Redrawable {
  paint(widthPx: number): Picture;
  keep(isKept: boolean): void;
  /** The HTML has changed since it was captured. A canvas that is kept gets `STALE` when it does. */
  isStale?(): boolean;
  /** About how long capturing it took of the main thread. */
  readonly costMs?: number;
}

/** A model that is loaded. */
export type Model = { readonly pointCloud: PointCloud } & {
  readonly [Name in Exclude<keyof Picture, "pointCloud">]?: undefined;
};

/** What a source comes to. */
export type Media = Picture | Model;

/** A source of the library's own making. */
export interface OwnSource {
  /** Changes whenever the picture would. */
  readonly fingerprint: string;
  toPicture(signal: AbortSignal): Promise<Media>;
}

/** What a picture that moves can do. A canvas or a stream has no time of its own, and can only be followed. */
export interface Motion {
  /** Plays it if it is ours, and calls `onFrame` now and for each new frame, until the function returned is called. */
  follow(onFrame: () => void, speed: number): () => void;
  /** Resolves with the picture that shows that time, which may have another drawable. */
  seek?(timeS: number, signal: AbortSignal): Promise<Picture>;
  open?(signal: AbortSignal): Promise<FrameReader>;
  /** Frees what would not be collected. */
  release?(): void;
}

/** Exact frames of a moving picture, apart from the one that is showing. */
export interface FrameReader {
  pictureAt(timeS: number): Promise<Picture>;
  /** The sound between two of the file's own times, in pieces. It has none if it is silent. */
  soundBetween?(fromS: number, toS: number): AsyncIterable<{ buffer: AudioBuffer; timestamp: number }>;
  /** It reads a video through an element, which gives no sound. */
  readonly losesSound?: boolean;
  /** Of the file. */
  readonly durationS?: number;
  close(): void;
}

/** Unlike `instanceof`, this also knows an object from another window. */
export function isKind<Kind extends "HTMLImageElement" | "HTMLVideoElement" | "HTMLCanvasElement" | "ImageBitmap">(
  value: unknown,
  kind: Kind,
): value is InstanceType<(typeof globalThis)[Kind]> {
  return kindOf(value) === kind;
}

export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** No widget or snapshot shows more, and a larger picture would be slow to scale on every resize. */
const KEPT_PIXELS = 36e6;
/** An <img> with fewer is decoded in about three frames. */
const SLOW_PIXELS = 4e6;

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
  const picture = { drawable, width, height, feed } as const;
  if (scale >= 1) return isImage && width * height > SLOW_PIXELS ? decodedAhead(picture, drawable) : picture;
  const resizeWidth = Math.ceil(width * scale);
  const resizeHeight = Math.ceil(height * scale);
  const reduced = await createImageBitmap(drawable, { resizeWidth, resizeHeight, resizeQuality: "medium" });
  if (!isImage) drawable.close();
  return { ...picture, drawable: reduced };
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

export async function loadImage(
  url: string,
  cors: boolean,
  signal: AbortSignal,
): Promise<HTMLImageElement | undefined> {
  const image = new Image();
  if (cors) image.crossOrigin = "anonymous";
  image.src = url;
  try {
    return (await nextEvent(image, ["load", "error"], signal)) === "load" ? image : undefined;
  } finally {
    // A browser opens only six connections to a host, and this gives one back.
    if (signal.aborted) image.src = "";
  }
}
