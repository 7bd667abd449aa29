// A copy of a scene that can be drawn at any time, off screen, while the widget itself plays on undisturbed.

import type { MoteFxError } from "../common/errors.js";
import { delay, unlessAborted } from "../common/waiting.js";
import type { Drawing } from "../engine/engine.js";
import { type Outcome, outcomeFailure, seekTooFar } from "../engine/outcome.js";
import type { Scene } from "../engine/scene.js";
import type { Footage } from "../pictures/picture.js";

/** How `motefx/export`, which is a bundle of its own, asks a player for a reel. */
export const REEL: unique symbol = Symbol.for("motefx.reel");

/** A drawing, or what the director puts in its place. */
export interface Take extends Pick<Drawing, "send" | "seek" | "runTo" | "refreshPicture" | "refusal" | "close"> {
  capture(image: ImageData): Outcome | undefined | Promise<Outcome | undefined>;
  /** Seconds that its keyframes or its sequence take. */
  readonly lengthS?: number;
  /** If steps take the place of the source: the canvases and streams among them. */
  readonly liveSteps?: readonly CanvasImageSource[];
  readonly hasLiveSound?: boolean;
  /** What is heard between two of the player's times, besides the scene's own pictures. */
  sounds?(fromS: number, toS: number): Sound[];
}

/** A file that plays between two of the player's times. */
export interface Sound {
  open(signal: AbortSignal): Promise<Omit<Footage, "pictureAt"> | undefined>;
  /** The player's time at which the file starts. */
  readonly cueS: number;
  readonly loops: boolean;
  /** It fades in from the first of these times to the second, and out from the third to the fourth. */
  readonly span: readonly [number, number, number, number];
}

export class Reel {
  #timeS = Infinity;
  /** By slot. */
  readonly #footage = new Map<number, Footage>();
  readonly #closing = new AbortController();

  /** The reel takes over `drawing`. `obstacle` tells when the widget can no longer draw. */
  constructor(
    /** Has the size that was asked for, and is filled by each exposure. */
    readonly image: ImageData,
    readonly drawing: Take,
    readonly scene: Scene,
    private readonly obstacle: () => MoteFxError | undefined,
  ) {
    drawing.send(scene);
  }

  /** Only the first time, or an earlier one, is a seek. It steps on to a later one, so a recording has no such limit. */
  async exposeAt(timeS: number, signal?: AbortSignal): Promise<void> {
    await unlessAborted(this.#advancePictures(timeS), signal);
    if (timeS >= this.#timeS) this.drawing.runTo(timeS);
    else if (!this.drawing.seek(timeS)) throw seekTooFar(timeS);
    this.#timeS = timeS;
    await this.expose(signal);
  }

  /** Draws the moment that the drawing is at. */
  async expose(signal?: AbortSignal): Promise<void> {
    for (;;) {
      const outcome = await unlessAborted(Promise.resolve(this.drawing.capture(this.image)), signal);
      const error = this.drawing.refusal ?? (outcome && outcomeFailure(outcome));
      if (error) throw error;
      if (outcome?.[0] === "drawn") return;
      // A long replay goes a slice at a time, and the page runs in between.
      await delay();
      signal?.throwIfAborted();
      const obstacle = this.obstacle();
      if (obstacle) throw obstacle;
    }
  }

  close(): void {
    this.#closing.abort();
    for (const footage of this.#footage.values()) footage.close();
    this.drawing.close();
  }

  async #advancePictures(timeS: number): Promise<void> {
    const pictures = [...this.scene.pictures];
    if (!pictures.some((picture) => picture?.motion)) return;
    for (const [slot, picture] of pictures.entries()) {
      const footage = this.#footage.get(slot) ?? (await picture?.motion?.open?.(this.#closing.signal));
      if (footage) this.#footage.set(slot, footage);
      pictures[slot] = (await footage?.pictureAt(timeS)) ?? picture;
      if (picture?.motion) this.drawing.refreshPicture(slot);
    }
    this.drawing.send({ ...this.scene, pictures });
  }
}
