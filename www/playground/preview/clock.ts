// The preview's time as a place in the scene's length.

import type { Store } from "../document/store.js";
import { isClip, lengthOf, snap, timingOf } from "../document/timing.js";
import type { Preview } from "./preview.js";

export class Clock {
  readonly #watchers: (() => void)[] = [];
  #request = 0;
  #hasStopped = false;

  constructor(
    private readonly store: Store,
    private readonly preview: Preview,
  ) {
    const tick = (): void => this.#tick();
    for (const type of ["play", "pause", "ready"]) preview.tag.addEventListener(type, tick);
    // Once the rest of the page has caught up with the scene.
    preview.onSeek = () => queueMicrotask(tick);
    store.watch(preview.onSeek);
  }

  get paused(): boolean {
    return this.preview.tag.paused;
  }

  /** From 0 to the length. An effect that never comes round plays on past that, while this starts again. */
  get timeS(): number {
    const { scene } = this.store;
    const { currentTime } = this.preview.tag;
    const lengthS = lengthOf(scene);
    return currentTime <= lengthS || !scene.loops ? Math.min(currentTime, lengthS) : currentTime % lengthS;
  }

  /** Calls `watcher` now, and whenever the time or the scene has changed. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  play(): void {
    const { tag } = this.preview;
    if (!this.store.scene.loops && this.timeS === lengthOf(this.store.scene)) tag.currentTime = 0;
    tag.play();
  }

  /** If it is playing, it plays on from there. */
  goTo(timeS: number): void {
    this.preview.tag.currentTime = timeS;
    this.#tick();
  }

  /** Pauses at a time that a key can have, which it returns. */
  stopAt(timeS = this.timeS): number {
    const { tag } = this.preview;
    const lengthS = lengthOf(this.store.scene);
    const placeS = Math.min(Math.max(snap(timeS), 0), lengthS);
    // Under reduced motion a sequence shows only whole steps, until it has been played.
    const isFirst = !this.#hasStopped;
    if (isFirst) tag.play();
    tag.pause();
    this.#hasStopped = true;
    if (isFirst || tag.currentTime !== placeS) tag.currentTime = placeS;
    this.#tick();
    return snap(placeS);
  }

  #tick(): void {
    const { scene } = this.store;
    const { tag } = this.preview;
    if (isClip(scene) && tag.currentTime > lengthOf(scene)) {
      // What cannot come back to its start is put there, as it is when a file of it repeats.
      if (!scene.loops || timingOf(scene).seam || tag.paused) tag.currentTime = this.timeS;
      if (!scene.loops) tag.pause();
    }
    for (const watcher of this.#watchers) watcher();
    cancelAnimationFrame(this.#request);
    if (!tag.paused) this.#request = requestAnimationFrame(() => this.#tick());
  }
}
