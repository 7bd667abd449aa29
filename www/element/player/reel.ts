// A copy of a scene that can be drawn at any time, off screen, while the widget itself plays on undisturbed.

import { call, engine, newId } from "../engine/runtime.js";
import type { Surface } from "../engine/surface.js";
import type { MoteFxError } from "../errors.js";
import { outcomeOf, type Picture } from "../source/picture.js";
import { loadVideo } from "../source/video.js";
import { type Scene, seekTooFar, sendScene } from "./scene.js";
import { capture } from "./snapshot.js";

/** How `motefx/export`, which is a bundle of its own, asks a player for a reel. The minifier keeps a reel's names. */
export const REEL: unique symbol = Symbol.for("motefx.reel");

export interface Reel {
  /** Has the size that was asked for, and is filled by `exposeAt`. */
  readonly image: ImageData;
  exposeAt(timeS: number, signal?: AbortSignal): Promise<void>;
  close(): void;
}

/** `obstacle` tells when the widget can no longer draw. */
export function openReel(
  scene: Scene,
  image: ImageData,
  surface: Surface,
  obstacle: () => MoteFxError | undefined,
): Reel {
  const id = newId();
  let sentTo: typeof engine | undefined;
  // A video is seeked frame by frame, so it has to be one that nobody is watching. A live stream cannot be.
  const sourceOf = (picture: Picture | undefined): string | undefined => {
    const video = picture?.drawable;
    return video instanceof HTMLVideoElement && !video.srcObject ? video.currentSrc : undefined;
  };
  const urls = scene.pictures.map(sourceOf);
  return {
    image,
    async exposeAt(timeS, signal = new AbortController().signal) {
      for (const [slot, url] of urls.entries()) {
        if (!url) continue;
        if (!sentTo) scene.pictures[slot] = await loadVideo(url, "The source", signal);
        const video = scene.pictures[slot]?.drawable as HTMLVideoElement;
        // A hair later, so that rounding never lands on the frame before.
        video.currentTime = (timeS % video.duration || 0) + 0.001;
        await outcomeOf(video, "seeked", signal);
        call(() => engine.refresh_picture(id, slot));
      }
      const seek = (): void => {
        surface.start();
        if (sentTo !== engine) sendScene(id, surface.id, scene);
        sentTo = engine;
        if (call(() => engine.seek(id, timeS)) === false) throw seekTooFar(timeS);
      };
      seek();
      while (!capture(id, image, true)) {
        // A long replay goes a slice at a time, and the page runs in between.
        await new Promise((resume) => setTimeout(resume));
        signal.throwIfAborted();
        const error = obstacle();
        if (error) throw error;
        if (sentTo !== engine) seek();
      }
    },
    close: () => call(() => engine.remove(id)),
  };
}
