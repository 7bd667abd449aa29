// Holds a widget's picture while its source changes: the last request wins, and a failed one loses nothing.

import { failure, isFailure, type MoteFxError } from "../errors.js";
import type { Source } from "../types.js";
import { followFrames } from "./frames.js";
import { loadSource } from "./load.js";
import type { Picture } from "./picture.js";
import { Words } from "./words.js";

export interface SlotOwner {
  /** The source element now shows something else. */
  refresh(): void;
  /** A load has ended, well or badly. */
  sceneChanged(): void;
  /** A live source has a new frame. */
  pictureAdvanced(slot: number): void;
}

const ELEMENT_EVENTS = ["load", "error", "loadeddata", "resize", "seeked"];

export class SourceSlot {
  picture: Picture | undefined;
  failure: MoteFxError | undefined;
  isLoading = false;
  /** Never rejects. */
  loading: Promise<void> | undefined;
  #wanted: Source | Words | string | null = null;
  #fingerprint = "";
  #abort: AbortController | undefined;
  #watched: EventTarget | undefined;
  #unfollow: (() => void) | undefined;

  constructor(
    private readonly owner: SlotOwner,
    private readonly index: number,
  ) {}

  /** Starts loading `source` unless it is already the one wanted. Returns whether it was new. */
  want(source: Source | Words | string | null, isChild: boolean): boolean {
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
      this.owner.sceneChanged();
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

  /** Holds nothing alive while the widget is off the page. */
  follow(isAttached: boolean, isPlaying: boolean): void {
    if (!isPlaying) this.#stopFrames();
    else if (this.picture?.feed === "live")
      this.#unfollow ??= followFrames(this.picture, () => this.owner.pictureAdvanced(this.index));
    const element = isAttached && this.#wanted instanceof Element ? this.#wanted : undefined;
    if (element === this.#watched) return;
    for (const type of ELEMENT_EVENTS) {
      this.#watched?.removeEventListener(type, this);
      element?.addEventListener(type, this);
    }
    this.#watched = element;
  }

  handleEvent({ type }: Event): void {
    if (type === "seeked") this.owner.pictureAdvanced(this.index);
    else this.owner.refresh();
  }

  #stopFrames(): void {
    this.#unfollow?.();
    this.#unfollow = undefined;
  }

  #replace(picture: Picture | undefined): void {
    this.#stopFrames();
    this.picture = picture;
  }
}

/** Changes when an element that stays the same comes to show something else. */
function fingerprintOf(source: unknown): string {
  if (source instanceof Words) return source.fingerprint;
  if (source instanceof HTMLImageElement)
    return `${source.src} ${source.srcset} ${source.currentSrc} ${source.complete}`;
  if (source instanceof HTMLVideoElement) return `${source.currentSrc} ${source.videoWidth} ${source.videoHeight}`;
  return source instanceof HTMLCanvasElement ? `${source.width} ${source.height}` : "";
}
