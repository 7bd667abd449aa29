// Play, pause and the scrubber, with a word wherever those would seem dead.

import { byId, setText } from "../common/dom.js";
import { say } from "../common/messages.js";
import { holdsProgress } from "../document/layer.js";
import { isSequence, waitsForPointer } from "../document/scene.js";
import { vanishesAtEnds } from "../document/shown.js";
import type { Store } from "../document/store.js";
import { lengthOf, snap } from "../document/timing.js";
import type { Clock } from "../preview/clock.js";
import { NEARLY_DONE, type Preview } from "../preview/preview.js";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, PageDown: -10, PageUp: 10 };

/** Seconds by which a press moves the playhead or a key. */
export function nudgeOf({ key, shiftKey }: KeyboardEvent): number {
  return (ARROWS[key] ?? 0) * (shiftKey ? 1 : 0.1);
}

function noteOn({ scene, layer, selected }: Store, preview: Preview): string {
  const { trigger, speed } = scene;
  const { paused, currentTime } = preview.tag;
  if (holdsProgress(layer)) return "progress is set, so time does not move it on.";
  if (waitsForPointer(scene)) {
    const gesture = trigger === "click" ? "click" : "point at";
    return paused ? `Press Play, then ${gesture} the preview.` : `To run it, ${gesture} the preview.`;
  }
  if (!paused) return speed ? "" : "speed is 0, so the clock stands still.";
  const progress = vanishesAtEnds(scene, layer) ? preview.progressOf(selected) : undefined;
  if (progress === 0) return "It is at rest here. Move the time to see edits.";
  if ((progress ?? 0) > NEARLY_DONE && !isSequence(scene)) return "It has run its course here. Move the time.";
  return layer.effect === "bounce" && currentTime < 0.2 ? "Nothing is in the air yet. Move the time." : "";
}

export function setUpTransport(store: Store, preview: Preview, clock: Clock): void {
  const button = byId("play");
  const scrubber = byId<HTMLInputElement>("time");
  const scrubTo = (timeS: number): void => {
    say("input", "");
    clock.stopAt(timeS);
  };
  button.onclick = () => (clock.paused ? clock.play() : preview.tag.pause());
  scrubber.oninput = () => scrubTo(scrubber.valueAsNumber);
  scrubber.onkeydown = (event) => {
    if (!nudgeOf(event)) return;
    event.preventDefault();
    scrubTo(clock.timeS + nudgeOf(event));
  };
  clock.watch(() => {
    const { timeS, paused } = clock;
    const lengthS = lengthOf(store.scene);
    scrubber.max = `${lengthS}`;
    scrubber.valueAsNumber = timeS;
    setText(byId("clock"), `${timeS.toFixed(1)} / ${snap(lengthS)} s`);
    setText(button, paused ? "Play" : "Pause");
    setText(byId("time-note"), noteOn(store, preview));
  });
}
