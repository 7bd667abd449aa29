// Plays the scene's sound and its videos' own at the preview's time.

import { type Heard, SoundPlayer } from "../../lib/scene/sound.js";
import { heardAt } from "../document/resolved.js";
import { shownVideo } from "../document/shown.js";
import type { Store } from "../document/store.js";
import type { Clock } from "../preview/clock.js";
import type { Preview } from "../preview/preview.js";

export function setUpSound(store: Store, { tag }: Preview, clock: Clock): void {
  const soundPlayer = new SoundPlayer();
  const heard = (): Heard => {
    const { scene } = store;
    const timeS = tag.currentTime;
    const steps = heardAt(scene, timeS).map((each) => ({ ...each, url: shownVideo(scene, each.step) as string }));
    const sound = (tag.audio as HTMLAudioElement | null) ?? undefined;
    return { speed: scene.speed, sound, soundS: clock.timeS, timeS, steps };
  };
  const follow = (): void => soundPlayer.follow(clock.paused || document.hidden ? undefined : heard());
  document.addEventListener("visibilitychange", follow);
  clock.watch(follow);
}
