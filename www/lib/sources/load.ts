import { failure, notDisplayed, quote } from "../common/errors.js";
import { loadPart } from "../common/load-part.js";
import type { Source } from "../common/types.js";
import { nextEvent, waitFor } from "../common/waiting.js";
import { needsCors } from "../pictures/download.js";
import { isKind, isReadable, kindOf, type Media, type OwnSource, still } from "../pictures/picture.js";
import { loadAnimation } from "./animation.js";
import { canvasPicture } from "./canvas.js";
import { loadFile } from "./file.js";
import { loadUrl } from "./url.js";
import { fromVideo, showsPoster } from "./video.js";

export type AnySource = Source | OwnSource | string;

/** Turns any source into a picture, or throws an error that names the cause. */
export async function loadSource(source: AnySource, isChild: boolean, signal: AbortSignal): Promise<Media> {
  if (typeof source === "string") return loadUrl(source, signal);
  if ((source as OwnSource).toPicture) return (source as OwnSource).toPicture(signal);
  if (kindOf(source) === "Blob") return loadFile(source as Blob, "The file", signal);
  if (kindOf(source) === "File") return loadFile(source as File, quote((source as File).name), signal);
  if (isKind(source, "HTMLImageElement")) return fromImage(source, signal);
  if (isKind(source, "HTMLVideoElement")) {
    // The page has asked that it not be downloaded yet.
    if (isChild && source.preload === "none" && !source.readyState && !source.poster) await inSight(source, signal);
    return fromVideo(source, isChild, signal);
  }
  if (!(isKind(source, "HTMLCanvasElement") || isKind(source, "ImageBitmap"))) {
    if ((source as Element).tagName) return (await loadCapture()).capture(source as Element, isChild, signal);
    throw failure("invalid-value", `${quote(source)} is not a source. Use a Blob, an ImageBitmap or an element.`);
  }
  if (!source.width || !source.height)
    throw failure("source-format", "The source is empty or closed. Give one that has pixels.");
  if (!isReadable(source)) throw needsCors("Something drawn in the source");
  if (isKind(source, "HTMLCanvasElement")) return canvasPicture(source);
  // A copy, since the owner may close the bitmap and we need it again after a resize or a lost context.
  return still("The bitmap", await createImageBitmap(source));
}

/** Changes when an element that stays the same comes to show something else. */
export function fingerprintOf(source: unknown): string {
  if (isKind(source, "HTMLImageElement"))
    return [source.src, source.srcset, source.currentSrc, source.complete, !source.naturalWidth].join();
  if (isKind(source, "HTMLVideoElement"))
    return [source.currentSrc, source.videoWidth, source.videoHeight, showsPoster(source) && source.poster].join();
  return isKind(source, "HTMLCanvasElement")
    ? `${source.width} ${source.height}`
    : ((source as OwnSource | null)?.fingerprint ?? "");
}

export function loadCapture(): Promise<typeof import("../capture/index.js")> {
  return loadPart("capture.js", () => import("../capture/index.js"));
}

async function fromImage(image: HTMLImageElement, signal: AbortSignal): Promise<Media> {
  // An empty `src` reads as the page's own address.
  const address = (): string => image.currentSrc || (image.getAttribute("src")?.trim() ? image.src : "");
  // A lazy image loads when the browser decides, and one with no address yet when its page gives it one.
  const isPutOff = (): boolean =>
    image.isConnected &&
    !image.getClientRects().length &&
    (!address() || (image.loading === "lazy" && !image.complete));
  if (isPutOff()) throw notDisplayed("The <img>", () => !isPutOff());
  while (!image.complete || !address()) await nextEvent(image, ["load", "error"], signal);
  const url = address();
  if (!image.naturalWidth || !isReadable(image)) return loadUrl(url, signal);
  const picture = await still(quote(url), image);
  return (await loadAnimation(url, signal)) ?? picture;
}

function inSight(element: Element, signal: AbortSignal): Promise<void> {
  let observer: IntersectionObserver;
  const seen = new Promise<void>((resolve) => {
    observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && resolve());
    observer.observe(element);
  });
  return waitFor(seen, signal).finally(() => observer.disconnect());
}
