// A copy of a scene that can be drawn at any time, off screen, while the widget itself plays on undisturbed.

import type { Drawing } from "../engine/engine.js";
import { outcomeFailure, seekTooFar } from "../engine/outcome.js";
import type { Scene } from "../engine/scene.js";
import type { MoteFxError } from "../errors.js";
import { outcomeOf } from "../source/picture.js";
import { loadVideo } from "../source/video.js";

/** How `motefx/export`, which is a bundle of its own, asks a player for a reel. */
export const REEL: unique symbol = Symbol.for("motefx.reel");

export class Reel {
  #timeS = Infinity;
  /** By slot. */
  readonly #videos = new Map<number, HTMLVideoElement>();

  /** The reel takes over `drawing`. `obstacle` tells when the widget can no longer draw. */
  constructor(
    /** Has the size that was asked for, and is filled by each exposure. */
    readonly image: ImageData,
    private readonly drawing: Drawing,
    private scene: Scene,
    private readonly obstacle: () => MoteFxError | undefined,
  ) {
    drawing.send(scene);
  }

  /** Only the first time, or an earlier one, is a seek. It steps on to a later one, so a recording has no such limit. */
  async exposeAt(timeS: number, signal = new AbortController().signal): Promise<void> {
    for (const [slot, picture] of this.scene.pictures.entries()) {
      const shown = picture?.drawable;
      // A live stream cannot be seeked.
      if (shown instanceof HTMLVideoElement && !shown.srcObject) await this.#seekVideo(slot, shown, timeS, signal);
    }
    if (timeS >= this.#timeS) this.drawing.runTo(timeS);
    else if (!this.drawing.seek(timeS)) throw seekTooFar(timeS);
    this.#timeS = timeS;
    await this.expose(signal);
  }

  /** Draws the moment that the drawing is at. */
  async expose(signal?: AbortSignal): Promise<void> {
    for (;;) {
      const outcome = this.drawing.capture(this.image);
      const error = this.drawing.refusal ?? (outcome && outcomeFailure(outcome));
      if (error) throw error;
      if (outcome?.[0] === "drawn") return;
      // A long replay goes a slice at a time, and the page runs in between.
      await new Promise((resume) => setTimeout(resume));
      signal?.throwIfAborted();
      const obstacle = this.obstacle();
      if (obstacle) throw obstacle;
    }
  }

  close(): void {
    this.drawing.close();
  }

  /** It has to be a video that nobody is watching. */
  async #seekVideo(slot: number, shown: HTMLVideoElement, timeS: number, signal: AbortSignal): Promise<void> {
    let video = this.#videos.get(slot);
    if (!video) {
      const own = await loadVideo(shown.currentSrc, "The source", signal);
      video = own.drawable as HTMLVideoElement;
      this.#videos.set(slot, video);
      this.scene = { ...this.scene, pictures: this.scene.pictures.map((old, at) => (at === slot ? own : old)) };
      this.drawing.send(this.scene);
    }
    // A hair later, so that rounding never lands on the frame before.
    video.currentTime = (timeS % video.duration || 0) + 0.001;
    await outcomeOf(video, "seeked", signal);
    this.drawing.refreshPicture(slot);
  }
}
