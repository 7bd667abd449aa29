// Plays the scene's sound at the preview's time.

import type { Store } from "../document/store.js";
import type { Clock } from "../preview/clock.js";
import type { Preview } from "../preview/preview.js";

/** A seek can be heard, so a smaller gap is left. */
const DRIFT_S = 0.25;
/** Browsers play no slower. */
const MIN_RATE = 0.0625;

export function setUpSound(store: Store, { tag }: Preview, clock: Clock): void {
  let element: HTMLAudioElement | undefined;
  /** A browser allows sound only once the user has done something on the page. */
  let isAllowed = true;
  const follow = (): void => {
    if (tag.audio !== element) element?.pause();
    element = (tag.audio ?? undefined) as HTMLAudioElement | undefined;
    if (!element) return;
    const { timeS } = clock;
    const { speed } = store.scene;
    if (clock.paused || document.hidden || speed < MIN_RATE || !(timeS < element.duration)) return void element.pause();
    // As in an export, speed changes the pitch.
    Object.assign(element, { playbackRate: speed, preservesPitch: false });
    if (!isAllowed || element.seeking) return;
    if (Math.abs(element.currentTime - timeS) > DRIFT_S) element.currentTime = timeS;
    if (element.paused && !element.ended)
      element.play().catch(({ name }: Error) => {
        isAllowed = name !== "NotAllowedError";
      });
  };
  for (const type of ["click", "keydown", "visibilitychange"])
    document.addEventListener(type, () => {
      isAllowed = true;
      follow();
    });
  clock.watch(follow);
}
