// The switch for the sound of the selected step's video.

import { byId } from "../common/dom.js";
import { shownVideo } from "../document/shown.js";
import type { Store } from "../document/store.js";

export function setUpStepSound(store: Store): void {
  const box = byId<HTMLInputElement>("step-sound");
  /** By a video's address, once it has been asked about. */
  const hasSound = new Map<string, boolean>();
  const inspect = async (url: string): Promise<void> => {
    hasSound.set(url, false);
    const answer = import("../common/video-tracks.js").then((tracks) => tracks.hasSound(url));
    // A video that cannot be read here may still be heard.
    hasSound.set(url, await answer.catch(() => true));
    show();
  };
  const show = (): void => {
    const url = shownVideo(store.scene, store.selectedStep);
    if (url && !hasSound.has(url)) inspect(url);
    byId("step-sound-choice").hidden = !url || !hasSound.get(url);
    box.checked = !store.step.isMuted;
  };
  box.onchange = () => store.edit((_, __, step) => Object.assign(step, { isMuted: box.checked ? undefined : true }));
  store.watch(show);
}
