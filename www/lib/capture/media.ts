// Pictures, videos, canvases and frames in a copy.

import { failure, isFailure, type MoteFxError, quote } from "../common/errors.js";
import type { MoteFxElement } from "../common/types.js";
import { waitAtMost } from "../common/waiting.js";
import { embedUrls, fetchAsDataUrl } from "../pictures/data-url.js";
import { needsCors, request } from "../pictures/download.js";
import { isReadable, loadImage } from "../pictures/picture.js";

export const BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";
/** A copy of one of these would load or play, so a picture stands in for it. */
export const STOOD_IN_FOR = "video,canvas,iframe,embed,object,audio";

const SNAPSHOT_WAIT_MS = 1000;

export class Media {
  /** What shows on the screen, and cannot be read. */
  readonly omissions: MoteFxError[] = [];
  readonly #files = new Map<string, Promise<string>>();
  readonly #pending: Promise<unknown>[] = [];

  constructor(
    private readonly scale: number,
    private readonly signal: AbortSignal,
  ) {}

  /** Never rejects. A file that the page could not load either is no omission. */
  readonly embed = (url: string): Promise<string> => {
    if (!this.#files.has(url))
      this.#files.set(
        url,
        fetchAsDataUrl(url, this.signal).catch((error) => this.#redraw(url, error)),
      );
    return this.#files.get(url) as Promise<string>;
  };

  embedIn(copy: Element, attribute: string, url: string): void {
    if (url.startsWith("data:")) copy.setAttribute(attribute, url);
    else this.waitFor(this.embed(url).then((file) => copy.setAttribute(attribute, file)));
  }

  /** Call once the copy has all of its styles. */
  embedStyles(copy: Element): void {
    const { style } = copy as HTMLElement;
    if (!style || !/url\("(?!data:|#)/.test(copy.getAttribute("style") ?? "")) return;
    for (const name of [...style]) {
      const value = style.getPropertyValue(name);
      if (value.includes("url("))
        this.waitFor(embedUrls(value, this.embed).then((css) => style.setProperty(name, css)));
    }
  }

  async textOf(url: string): Promise<string> {
    return (await request(url, quote(url), this.signal)).text();
  }

  /** The copy is not whole until this has ended. If it fails, the copy goes without. */
  waitFor(work: Promise<unknown>): void {
    this.#pending.push(work.catch(() => {}));
  }

  mendImage(original: HTMLImageElement, copy: HTMLImageElement): void {
    const { complete, naturalWidth, naturalHeight, clientWidth, clientHeight } = original;
    const shrink = Math.min(naturalWidth / clientWidth, naturalHeight / clientHeight) / this.scale;
    const isScaled = !/none|scale-down/.test(getComputedStyle(original).objectFit);
    for (const name of ["srcset", "loading", "decoding"]) copy.removeAttribute(name);
    if (!complete || !naturalWidth) copy.src = complete ? "data:," : BLANK;
    // A large photo would take longer to write into the copy than all the rest.
    else if (shrink > 3 && isScaled && isReadable(original))
      copy.src = dataUrlOf(original, naturalWidth / shrink, naturalHeight / shrink);
    else this.embedIn(copy, "src", original.currentSrc);
  }

  standIn(original: HTMLElement): HTMLImageElement {
    const image = Object.assign(document.createElement("img"), { src: BLANK });
    const video = original as HTMLVideoElement;
    const { host } = original.getRootNode() as Partial<ShadowRoot>;
    const width = original.localName === "video" ? video.videoWidth : video.width;
    const height = original.localName === "video" ? video.videoHeight : video.height;
    if (!original.matches("video,canvas")) {
      this.omissions.push(failure("source-format", `What an <${original.localName}> shows cannot be captured.`));
    } else if (host?.localName === "mote-fx") {
      const embedSnapshot = async (): Promise<void> => {
        const bitmap = await createImageBitmap(await (host as MoteFxElement).snapshot());
        image.src = dataUrlOf(bitmap, bitmap.width, bitmap.height);
      };
      // The tag may be waiting for this very capture.
      this.waitFor(waitAtMost(SNAPSHOT_WAIT_MS, embedSnapshot()));
    } else if (original.localName === "video" && video.poster && !video.played.length && !video.currentTime) {
      this.embedIn(image, "src", video.poster);
    } else if (width * height && !isReadable(video)) {
      this.omissions.push(needsCors(`What a <${original.localName}> shows`));
    } else if (width * height) {
      const shrink = Math.max(Math.min(width / original.clientWidth, height / original.clientHeight) / this.scale, 1);
      image.src = dataUrlOf(video, width / shrink, height / shrink);
    }
    return image;
  }

  async settle(): Promise<void> {
    await Promise.all(this.#pending);
  }

  /** A policy may let the page show a file that it may not fetch. */
  async #redraw(url: string, cause: unknown): Promise<string> {
    const load = (cors: boolean): Promise<HTMLImageElement | undefined> =>
      loadImage(url, cors, this.signal).catch(() => undefined);
    const image = await load(true);
    if (image) return dataUrlOf(image, image.naturalWidth || 300, image.naturalHeight || 150);
    if (await load(false))
      this.omissions.push(isFailure(cause) && cause.code === "limit" ? cause : needsCors(quote(url)));
    return BLANK;
  }
}

function dataUrlOf(drawable: CanvasImageSource, width: number, height: number): string {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(width),
    height: Math.ceil(height),
  });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(drawable, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}
