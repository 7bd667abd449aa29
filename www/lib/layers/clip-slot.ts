// Holds the picture that a layer is clipped to: the last request wins, and one that fails leaves the layer unclipped.

import { failure, isFailure } from "../common/errors.js";
import { LatestLoad } from "../common/latest-load.js";
import { type Picture, still } from "../pictures/picture.js";
import { type AnySource, loadSource } from "../sources/load.js";

export class ClipSlot extends LatestLoad {
  picture: Picture | undefined;
  #wanted: AnySource | undefined;
  /** What is wanted has to be asked for again. */
  #isDue = false;

  /** `onLoad` hears when a load has ended, well or badly. */
  constructor(private readonly onLoad: () => void) {
    super();
  }

  /** Starts loading `source` unless it is already the one wanted. Returns whether it was new. */
  want(source: AnySource | undefined): boolean {
    if (source === this.#wanted && !this.#isDue) return false;
    this.#wanted = source;
    this.#isDue = false;
    this.failure = undefined;
    const signal = this.supersede();
    const finish = (picture?: Picture): void => {
      this.picture = picture;
      this.onLoad();
    };
    if (source) this.track(loadClip(source, signal), signal, finish);
    else this.picture = undefined;
    return true;
  }

  /** After a failure, the next `want` starts afresh. */
  retry(): void {
    if (this.failure) this.#isDue = true;
  }

  /** Gives up a load, until the next `want`. */
  suspend(): void {
    if (this.loading) this.#isDue = true;
    this.supersede();
  }
}

/** Of a picture that moves, it is the frame that shows first. */
async function loadClip(source: AnySource, signal: AbortSignal): Promise<Picture> {
  try {
    const media = await loadSource(source, false, signal);
    if (media.pointCloud) throw failure("source-format", "It needs a picture, not a model.");
    if (!media.motion && !media.redrawable) return media;
    const { drawable } = media.redrawable?.paint(media.width) ?? media;
    return await still("The clip", await createImageBitmap(drawable).finally(() => media.motion?.release?.()));
  } catch (cause) {
    const { code, message } = isFailure(cause) ? cause : failure("source-format", `${cause}`);
    throw failure(code, `The clip did not load, so the effect is unclipped. ${message}`, cause);
  }
}
