// A copy of a scene that can be drawn at any time, off screen, while the widget itself plays on undisturbed.

import type { Timing } from "../../generated/document.js";
import type { MoteFxError } from "../common/errors.js";
import { delay, waitFor } from "../common/waiting.js";
import type { Drawing } from "../engine/drawing.js";
import type { FrameReader, Media } from "../pictures/picture.js";

/** How `motefx/export`, which is a bundle of its own, asks a player for an offscreen render. */
export const OPEN_RENDER: unique symbol = Symbol.for("motefx.reel");

/** A drawing, or what the motion controller puts in its place. */
export interface TimedDrawing extends Pick<Drawing, "setSources" | "seek" | "runTo" | "refreshPicture" | "close"> {
  /** Ask again while it is false. */
  capture(image: ImageData): boolean | Promise<boolean>;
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
  open(signal: AbortSignal): Promise<Omit<FrameReader, "pictureAt"> | undefined>;
  /** The player's time at which the file starts. */
  readonly fileStartS: number;
  readonly loops: boolean;
  /** Of the step whose video it is. */
  readonly step?: number;
  /** It fades in from the first of these times to the second, and out from the third to the fourth. */
  readonly span: readonly [number, number, number, number];
}

/** What a scene file adds to a render. */
export interface SceneClip {
  readonly timing: Pick<Timing, "isClip" | "loops" | "lengthS">;
  /** A CSS colour. */
  readonly backdrop: string | null;
  /** The steps whose own sound is left out. */
  readonly mutedSteps: readonly number[];
  /** The moment that shows once it has played for so long. */
  timeAt(timeS: number): number;
}

export class OffscreenRender {
  #timeS = Infinity;
  /** By slot. */
  readonly #frameReaders = new Map<number, FrameReader>();
  readonly #closing = new AbortController();

  /** It takes over `drawing`. `obstacle` tells when the widget can no longer draw. */
  constructor(
    /** Has the size that was asked for, and is filled by each draw. */
    readonly image: ImageData,
    readonly drawing: TimedDrawing,
    /** By slot. */
    readonly sources: readonly (Media | undefined)[],
    private readonly obstacle: () => MoteFxError | undefined,
    readonly clip?: SceneClip,
  ) {
    drawing.setSources(sources);
  }

  /** Only the first time, or an earlier one, is a seek. It runs on to a later one, so a recording has no such limit. */
  async drawAt(playedS: number, signal?: AbortSignal): Promise<void> {
    const timeS = this.clip?.timeAt(playedS) ?? playedS;
    await waitFor(this.#advancePictures(timeS), signal);
    if (timeS >= this.#timeS) this.drawing.runTo(timeS);
    else this.drawing.seek(timeS);
    this.#timeS = timeS;
    await this.draw(signal);
  }

  /** Draws the moment that the drawing is at. */
  async draw(signal?: AbortSignal): Promise<void> {
    for (;;) {
      if (await waitFor(Promise.resolve(this.drawing.capture(this.image)), signal)) return;
      // A long replay goes a slice at a time, and the page runs in between.
      await delay();
      signal?.throwIfAborted();
      const obstacle = this.obstacle();
      if (obstacle) throw obstacle;
    }
  }

  close(): void {
    this.#closing.abort();
    for (const frameReader of this.#frameReaders.values()) frameReader.close();
    this.drawing.close();
  }

  async #advancePictures(timeS: number): Promise<void> {
    const pictures = [...this.sources];
    if (!pictures.some((picture) => picture?.motion)) return;
    for (const [slot, picture] of pictures.entries()) {
      const frameReader = this.#frameReaders.get(slot) ?? (await picture?.motion?.open?.(this.#closing.signal));
      if (frameReader) this.#frameReaders.set(slot, frameReader);
      pictures[slot] = (await frameReader?.pictureAt(timeS)) ?? picture;
      if (picture?.motion) this.drawing.refreshPicture(slot);
    }
    this.drawing.setSources(pictures);
  }
}
