// Play, pause and the scrubber, with a word wherever those would seem dead.

import { byId, setText } from "../dom.js";
import { say } from "../messages.js";
import { holdsProgress } from "../scene/layer.js";
import { waitsForPointer } from "../scene/scene.js";
import type { Store } from "../scene/store.js";
import { GONE, type Preview } from "./preview.js";

/** The scrubber starts at zero, and grows by this much when the clock runs off its end. */
const STRETCH_S = 20;

function noteOn({ scene, layer, selected }: Store, preview: Preview): string {
  const [{ trigger, speed }, { paused, currentTime }] = [scene, preview.tag];
  if (holdsProgress(layer)) return "progress is set, so time leaves this layer still.";
  if (waitsForPointer(scene)) {
    const gesture = trigger === "click" ? "click" : "point at";
    return paused ? `Press Play, then ${gesture} the preview.` : `To run it, ${gesture} the preview.`;
  }
  if (!paused) return speed ? "" : "speed is 0, so the clock stands still.";
  const progress = preview.progressOf(selected);
  if (progress === 0) return "It is at rest here. Move the time to see edits.";
  if ((progress ?? 0) > GONE) return "It has run its course here. Move the time.";
  return layer.effect === "bounce" && currentTime < 0.2 ? "Nothing is in the air yet. Move the time." : "";
}

/** `onTick` is called whenever the clock has moved. */
export function setUpTransport(store: Store, preview: Preview, onTick: () => void): void {
  const [player, button, scrubber] = [preview.tag, byId("play"), byId<HTMLInputElement>("time")];
  let request = 0;

  const show = (): void => {
    cancelAnimationFrame(request);
    const time = player.currentTime;
    // While paused, a shorter range would move the handle from under the finger.
    if (!player.paused || time > Number(scrubber.max))
      scrubber.max = `${Math.max(Math.ceil(time / STRETCH_S), 1) * STRETCH_S}`;
    scrubber.valueAsNumber = time;
    setText(byId("clock"), `${time.toFixed(1)} s`);
    setText(button, player.paused ? "Play" : "Pause");
    setText(byId("time-note"), noteOn(store, preview));
    onTick();
    if (!player.paused) request = requestAnimationFrame(show);
  };

  button.onclick = () => (player.paused ? player.play() : player.pause());
  scrubber.oninput = () => {
    say("input", "");
    player.pause();
    player.currentTime = scrubber.valueAsNumber;
    show();
  };
  for (const type of ["play", "pause", "ready"]) player.addEventListener(type, show);
  preview.onSeek = show;
  store.watch(show);
}
