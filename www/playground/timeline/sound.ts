// Plays the scene's sound and its videos' own at the preview's time.

import type { Store } from "../document/store.js";
import type { Clock } from "../preview/clock.js";
import type { Preview } from "../preview/preview.js";
import { type Playing, VideoSounds } from "./video-sounds.js";

/** A seek can be heard, so a smaller gap is left. */
const DRIFT_S = 0.25;
/** Browsers play no slower. */
const MIN_RATE = 0.0625;

export function setUpSound(store: Store, { tag }: Preview, clock: Clock): void {
  const videoSounds = new VideoSounds();
  let playing: Playing[] = [];
  /** A browser allows sound only once the user has done something on the page. */
  let isAllowed = true;
  const wanted = (): Playing[] => {
    const { scene } = store;
    if (clock.paused || document.hidden || scene.speed < MIN_RATE) return [];
    const own = tag.audio ? [{ element: tag.audio as HTMLAudioElement, timeS: clock.timeS, volume: 1 }] : [];
    return [...own, ...videoSounds.at(scene, tag.currentTime)].filter(({ element, timeS }) => timeS < element.duration);
  };
  const play = ({ element, timeS, volume }: Playing): void => {
    // As in an export, speed changes the pitch.
    Object.assign(element, { playbackRate: store.scene.speed, preservesPitch: false, volume });
    if (!isAllowed || element.seeking) return;
    if (Math.abs(element.currentTime - timeS) > DRIFT_S) element.currentTime = timeS;
    if (element.paused && !element.ended)
      element.play().catch(({ name }: Error) => {
        isAllowed = name !== "NotAllowedError";
      });
  };
  const follow = (): void => {
    const before = playing;
    playing = wanted();
    for (const { element } of before) if (!playing.some((each) => each.element === element)) element.pause();
    for (const each of playing) play(each);
  };
  for (const type of ["click", "keydown", "visibilitychange"])
    document.addEventListener(type, () => {
      isAllowed = true;
      follow();
    });
  clock.watch(follow);
}
