// Holds a widget's picture while its source changes: the last request wins, and a failed one loses nothing.

import { failure, isFailure, type MoteFxError } from "../errors.js";
import type { Source } from "../types.js";
import { loadSource } from "./load.js";
import { Feed, type Picture } from "./picture.js";

export interface SlotOwner {
  /** The source element now shows something else. */
  sourceChanged(): void;
  /** A load has ended, well or badly. */
  sourceLoaded(): void;
  /** A video has a new frame. */
  sourceAdvanced(evenIfPaused: boolean): void;
}

const ELEMENT_EVENTS = ["load", "error", "loadeddata", "resize", "seeked"];

export class SourceSlot {
  picture: Picture | undefined;
  failure: MoteFxError | undefined;
  isLoading = false;
  /** Never rejects. */
  loading: Promise<void> | undefined;
  #wanted: Source | string | null = null;
  #fingerprint = "";
  #abort: AbortController | undefined;
  #watched: EventTarget | undefined;
  #frameRequest: [HTMLVideoElement, number] | undefined;
  #isPlaying = false;

  constructor(private readonly owner: SlotOwner) {}

  /** Starts loading `source` unless it is already the one wanted. Returns whether it was new. */
  want(source: Source | string | null, isChild: boolean): boolean {
    const fingerprint = fingerprintOf(source);
    if (source === this.#wanted && fingerprint === this.#fingerprint) return false;
    this.#wanted = source;
    this.#fingerprint = fingerprint;
    this.#abort?.abort();
    this.failure = undefined;
    this.isLoading = source !== null;
    if (source === null) {
      this.#replace(undefined);
      return true;
    }
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    const finish = (apply: () => void): void => {
      if (signal.aborted) return;
      apply();
      this.isLoading = false;
      this.owner.sourceLoaded();
    };
    this.loading = loadSource(source, signal).then(
      (picture) => finish(() => this.#replace(picture)),
      (cause) =>
        finish(() => {
          this.failure = isFailure(cause)
            ? cause
            : failure("source-format", `The source could not be read: ${cause}`, cause);
          // The page's own picture must not stay covered by an older one.
          if (isChild) this.#replace(undefined);
        }),
    );
    return true;
  }

  /** Follows the source element while the widget is on the page, and holds nothing alive while it is not. */
  watch(isAttached: boolean): void {
    const element = isAttached && this.#wanted instanceof Element ? this.#wanted : undefined;
    if (element === this.#watched) return;
    for (const type of ELEMENT_EVENTS) {
      this.#watched?.removeEventListener(type, this);
      element?.addEventListener(type, this);
    }
    this.#watched = element;
  }

  handleEvent({ type }: Event): void {
    if (type === "seeked") this.owner.sourceAdvanced(true);
    else this.owner.sourceChanged();
  }

  setPlaying(isPlaying: boolean): void {
    if (isPlaying === this.#isPlaying) return;
    this.#isPlaying = isPlaying;
    this.#frameRequest?.[0].cancelVideoFrameCallback(this.#frameRequest[1]);
    this.#frameRequest = undefined;
    const { drawable, feed, ownVideo } = this.picture ?? {};
    if (isPlaying && feed === Feed.Video) this.#followFrames(drawable as HTMLVideoElement);
    // A browser that refuses to autoplay leaves the first frame showing.
    if (isPlaying) ownVideo?.play().catch(() => {});
    else ownVideo?.pause();
  }

  #followFrames(video: HTMLVideoElement): void {
    this.owner.sourceAdvanced(false);
    this.#frameRequest = [video, video.requestVideoFrameCallback(() => this.#followFrames(video))];
  }

  #replace(picture: Picture | undefined): void {
    this.setPlaying(false);
    this.picture = picture;
  }
}

/** Changes when an element that stays the same comes to show something else. */
function fingerprintOf(source: unknown): string {
  if (source instanceof HTMLImageElement)
    return `${source.src} ${source.srcset} ${source.currentSrc} ${source.complete}`;
  if (source instanceof HTMLVideoElement) return `${source.currentSrc} ${source.videoWidth} ${source.videoHeight}`;
  return source instanceof HTMLCanvasElement ? `${source.width} ${source.height}` : "";
}
