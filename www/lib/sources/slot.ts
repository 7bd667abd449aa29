// Holds a widget's picture while its source changes: the last request wins, and a failed one loses nothing.

import { failure, isFailure, type MoteFxError, type NotDisplayed } from "../common/errors.js";
import { LatestLoad } from "../common/latest-load.js";
import { isSameList } from "../common/lists.js";
import { TimeBudget } from "../common/time-budget.js";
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
/** Changes that come within this long are captured together. */
const QUIET_MS = 40;
/** For all HTML that is captured again because it has changed. */
const recaptures = new TimeBudget(0.08, 60);

export class SourceSlot extends LatestLoad {
  picture: Media | undefined;
  #wanted: AnySource | null = null;
  /** None if what is wanted has yet to be asked for. */
  #fingerprint: string | undefined = "";
  /** The time that was last sought, which also holds for a picture that arrives before it plays on. */
  #seekS: number | undefined;
  #watched: unknown[] = [];
  #following: { speed: number; stop(): void } | undefined;

  #isShown = false;
  #recapture: number | undefined;

  constructor(
    private readonly owner: SlotOwner,
    private readonly index: number,
  ) {
    super();
  }

  /** Its failure, if that is only because the source is not displayed. */
  get notDisplayed(): NotDisplayed | undefined {
    return this.failure && "isOver" in this.failure ? (this.failure as NotDisplayed) : undefined;
  }

  /** Any other failure. */
  get error(): MoteFxError | undefined {
    return this.notDisplayed ? undefined : this.failure;
  }

  /** Starts loading `source` unless it is already the one wanted. Returns whether it was new. */
  want(source: AnySource | null, isChild: boolean): boolean {
    const fingerprint = fingerprintOf(source);
    const isSame = Object.is(source, this.#wanted) && fingerprint === this.#fingerprint;
    if (isSame && !this.notDisplayed?.isOver()) return false;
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

  /** For a picture that is needed now: a lazy one loads, and HTML that has changed is captured again. */
  freshen(): void {
    const wanted = this.#wanted;
    if (isKind(wanted, "HTMLImageElement") && wanted.loading === "lazy" && !wanted.complete) wanted.loading = "eager";
    if (!this.#isStale) return;
    recaptures.spend(this.picture?.redrawable?.costMs ?? 0);
    this.#fingerprint = undefined;
    this.owner.refresh();
  }

  /** Gives up a load or a video, until the next `want`. */
  suspend(): void {
    const ownVideo = this.picture?.motion?.release && (this.picture.drawable as HTMLVideoElement);
    if (this.loading || ownVideo || this.notDisplayed) this.#fingerprint = undefined;
    if (ownVideo && !this.loading) this.#seekS = ownVideo.currentTime;
    this.supersede();
    if (ownVideo) this.#replace(undefined);
  }

  /** Holds nothing alive while the widget is off the page. `speed` is absent while it is paused or unseen. */
  follow(isAttached: boolean, speed?: number, isShown = false): void {
    this.#isShown = isShown;
    this.#recaptureSoon();
    const motion = speed === undefined ? undefined : this.picture?.motion;
    if (speed && !this.loading) this.#seekS = undefined;
    if (!motion || speed !== this.#following?.speed) this.#stopFrames();
    if (motion && speed !== undefined)
      this.#following ??= { speed, stop: motion.follow(() => this.owner.pictureAdvanced(this.index), speed) };

    const elements = isAttached ? [this.#wanted, this.picture?.drawable] : [];
    if (isSameList(elements, this.#watched)) return;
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
    this.#recaptureSoon();
    this.owner.refresh();
  }

  get #isStale(): boolean {
    return !this.loading && !this.failure && !!this.picture?.redrawable?.isStale?.();
  }

  /** Only what someone can see is worth capturing again. */
  #recaptureSoon(): void {
    if (this.#recapture !== undefined || !this.#isShown || !this.#isStale) return;
    this.#recapture = window.setTimeout(
      () => {
        this.#recapture = undefined;
        if (this.#isShown && recaptures.waitMs < 1) this.freshen();
        else this.#recaptureSoon();
      },
      Math.max(recaptures.waitMs, QUIET_MS),
    );
  }

  #load(find: (signal: AbortSignal) => Promise<Media>, dropsOnFailure: boolean): void {
    const signal = this.supersede();
    this.track(this.#findAndSeek(find, signal), signal, (picture) => {
      if (picture || (dropsOnFailure && !this.notDisplayed)) this.#replace(picture);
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
