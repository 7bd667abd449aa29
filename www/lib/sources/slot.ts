// Holds a widget's picture while its source changes: the last request wins, and a failed one loses nothing.

import { failure, isFailure } from "../common/errors.js";
import { LatestLoad } from "../common/latest-load.js";
import { isKind, type Media, STALE } from "../pictures/picture.js";
import { type AnySource, fingerprintOf, loadSource } from "./load.js";
import { videoFailure } from "./video.js";

export interface SlotOwner {
  /** The source element now shows something else. */
  refresh(): void;
  /** A load has ended, well or badly. */
  sceneChanged(): void;
  /** A live source has a new frame. */
  pictureAdvanced(slot: number): void;
}

const ELEMENT_EVENTS = ["load", "error", "loadeddata", "resize", "seeked", "play", STALE];

export class SourceSlot extends LatestLoad {
  picture: Media | undefined;
  #wanted: AnySource | null = null;
  /** None if what is wanted has yet to be asked for. */
  #fingerprint: string | undefined = "";
  /** The time that was last sought, which also holds for a picture that arrives before it plays on. */
  #seekS: number | undefined;
  #watched: unknown[] = [];
  #following: { speed: number; stop(): void } | undefined;

  constructor(
    private readonly owner: SlotOwner,
    private readonly index: number,
  ) {
    super();
  }

  /** Starts loading `source` unless it is already the one wanted. Returns whether it was new. */
  want(source: AnySource | null, isChild: boolean): boolean {
    const fingerprint = fingerprintOf(source);
    if (source === this.#wanted && fingerprint === this.#fingerprint) return false;
    this.#wanted = source;
    this.#fingerprint = fingerprint;
    this.supersede();
    this.failure = undefined;
    if (source === null) this.#replace(undefined);
    // The page's own picture must not stay covered by an older one.
    else this.#load((signal) => loadSource(source, isChild, signal), isChild);
    return true;
  }

  seek(timeS: number): void {
    this.#seekS = timeS;
    const { picture } = this;
    // A load or a seek that is under way takes up that time by itself.
    if (picture?.motion?.seek && !this.loading) this.#load(async () => picture, false);
  }

  /** After a failure, the next `want` starts afresh. */
  retry(): void {
    if (this.failure) this.#fingerprint = undefined;
  }

  /** Gives up a load or a video, until the next `want`. */
  suspend(): void {
    const ownVideo = this.picture?.motion?.release && (this.picture.drawable as HTMLVideoElement);
    if (this.loading || ownVideo) this.#fingerprint = undefined;
    if (ownVideo && !this.loading) this.#seekS = ownVideo.currentTime;
    this.supersede();
    if (ownVideo) this.#replace(undefined);
  }

  /** Holds nothing alive while the widget is off the page. `speed` is absent while it is paused or unseen. */
  follow(isAttached: boolean, speed: number | undefined): void {
    const motion = speed === undefined ? undefined : this.picture?.motion;
    if (speed && !this.loading) this.#seekS = undefined;
    if (!motion || speed !== this.#following?.speed) this.#stopFrames();
    if (motion && speed !== undefined)
      this.#following ??= { speed, stop: motion.follow(() => this.owner.pictureAdvanced(this.index), speed) };

    const elements = isAttached ? [this.#wanted, this.picture?.drawable] : [];
    if (elements[0] === this.#watched[0] && elements[1] === this.#watched[1]) return;
    for (const type of ELEMENT_EVENTS) {
      for (const old of this.#watched) (old as Partial<Element> | null)?.removeEventListener?.(type, this);
      for (const next of elements) (next as Partial<Element> | null)?.addEventListener?.(type, this);
    }
    this.#watched = elements;
  }

  handleEvent({ type, target }: Event): void {
    if (isKind(target, "HTMLVideoElement") && target === this.picture?.drawable) {
      if (type === "seeked") {
        const advance = (): void => this.owner.pictureAdvanced(this.index);
        // The frame may come after the event.
        target.requestVideoFrameCallback(advance);
        advance();
      } else if (type === "error" && !this.loading) {
        this.failure = videoFailure(target);
        this.owner.sceneChanged();
      }
    }
    if (type === STALE) this.#fingerprint = undefined;
    this.owner.refresh();
  }

  #load(find: (signal: AbortSignal) => Promise<Media>, dropsOnFailure: boolean): void {
    const signal = this.supersede();
    this.track(this.#findAndSeek(find, signal), signal, (picture) => {
      if (picture || dropsOnFailure) this.#replace(picture);
      this.owner.pictureAdvanced(this.index);
      this.owner.sceneChanged();
    });
  }

  async #findAndSeek(find: (signal: AbortSignal) => Promise<Media>, signal: AbortSignal): Promise<Media> {
    const discard = (picture: Media | undefined, ...kept: Media[]): void => {
      if (![this.picture, ...kept].some((other) => other?.drawable === picture?.drawable)) picture?.motion?.release?.();
    };
    let picture: Media | undefined;
    try {
      picture = await find(signal);
      for (let soughtS: number | undefined; picture.motion?.seek && this.#seekS !== soughtS && !signal.aborted; ) {
        soughtS = this.#seekS as number;
        const sought: Media = await picture.motion.seek(soughtS, signal);
        discard(picture, sought);
        picture = sought;
      }
      signal.throwIfAborted();
      return picture;
    } catch (cause) {
      discard(picture);
      throw isFailure(cause) ? cause : failure("source-format", `The source could not be read: ${cause}`, cause);
    }
  }

  #stopFrames(): void {
    this.#following?.stop();
    this.#following = undefined;
  }

  #replace(picture: Media | undefined): void {
    this.#stopFrames();
    if (picture?.drawable !== this.picture?.drawable) this.picture?.motion?.release?.();
    this.picture?.redrawable?.keep(false);
    this.picture = picture;
  }
}
