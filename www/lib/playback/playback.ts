// Whether a widget is paused, by its user or by reduced motion, and the seek that the engine has yet to hear of.

import { prefersReducedMotion } from "../dom/page-state.js";
import type { Drawing } from "../engine/drawing.js";

export class Playback {
  /** The time while the engine does not hold the widget, or the time to seek to. */
  time = 0;
  isSeekDue = false;
  /** Only the end of its scene has paused it. */
  isPausedByEnd = false;
  #wantsPoster = true;
  #isPaused = false;
  /** The user pressed play, which overrides reduced motion. */
  #motionAllowed = false;
  #announced: boolean | undefined;

  get isHeldStill(): boolean {
    return !this.#motionAllowed && prefersReducedMotion();
  }

  get paused(): boolean {
    return this.#isPaused || this.isHeldStill;
  }

  setPaused(paused: boolean, byUser: boolean): void {
    // The state that a widget starts in is not an event.
    if (byUser) this.#announced ??= this.paused;
    this.#isPaused = paused;
    this.isPausedByEnd = false;
    this.#motionAllowed ||= byUser && !paused && prefersReducedMotion();
  }

  preferenceChanged(): void {
    if (prefersReducedMotion()) return;
    this.#motionAllowed = false;
    this.#wantsPoster = true;
  }

  /** A restart, unlike a seek by the user, gives way to the still that reduced motion asks for. */
  seek(seconds: number, isRestart: boolean): void {
    this.time = seconds;
    this.isSeekDue = true;
    this.#wantsPoster = isRestart;
  }

  /** Throws if a seek that was asked for is past the limit. */
  send(drawing: Drawing, isNew: boolean): void {
    const isDue = this.isSeekDue;
    this.isSeekDue = false;
    if (this.#wantsPoster && !this.#isPaused && this.isHeldStill) {
      this.#wantsPoster = false;
      drawing.seek();
    } else if (isDue) {
      drawing.seek(this.time);
    } else if (isNew) {
      // A time that it has played to is its own, even if no seek could reach it.
      drawing.runTo(this.time);
    }
  }

  /** The event that is owed since the last call, if any. */
  takeEvent(): "play" | "pause" | undefined {
    const wasPaused = this.#announced ?? this.paused;
    this.#announced = this.paused;
    if (wasPaused !== this.paused) return wasPaused ? "play" : "pause";
  }
}
