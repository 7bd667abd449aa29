// The timeline: the scene's length, its steps and its sound along that, and the selected layer's keys.

import { byId, make, resize, setText } from "../common/dom.js";
import { say } from "../common/messages.js";
import { labelled, numberBox } from "../controls/number-box.js";
import { countKeys, hasKeys } from "../document/keys.js";
import type { Layer } from "../document/layer.js";
import { isSequence, LENGTH, type Scene, soundFile } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { lengthOf, setLength, setSound, snap, timingOf } from "../document/timing.js";
import type { Clock } from "../preview/clock.js";
import { showStep } from "../sources/thumbnail.js";
import { KeyEditor } from "./key-editor.js";
import type { KeyedValues } from "./keyed-values.js";
import { percentOf, setUpTracks, timeUnder } from "./tracks.js";

const MOST_MARKS = 7;
const MARK_GAPS_S = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60, 120];

export function setUpTimeline(store: Store, clock: Clock, keyedValues: KeyedValues): void {
  const timeline = byId<HTMLDetailsElement>("timeline");
  const editor = new KeyEditor(store, clock, keyedValues);
  setUpTracks(store, editor);
  setUpLength(store);
  let hasOpened = false;
  keyedValues.onKey = (name, time) => {
    editor.select({ name, time });
    // Once, to show where keys go. On a phone it would take the room of the controls.
    timeline.open ||= !hasOpened && matchMedia("(min-width: 760px) and (min-height: 600px)").matches;
    hasOpened = true;
  };

  const lanes = byId("lanes");
  const scrub = (event: PointerEvent): unknown => clock.stopAt(timeUnder(event, store.scene));
  lanes.onpointerdown = (event) => {
    if (!(event.target as Element).matches(".lane, .lane span")) return;
    lanes.setPointerCapture(event.pointerId);
    scrub(event);
  };
  lanes.onpointermove = (event) => lanes.hasPointerCapture(event.pointerId) && scrub(event);
  const showTime = (): void => {
    if (timeline.open) byId("playhead").style.left = percentOf(clock.timeS, store.scene);
    setText(byId("timeline-time"), byId("clock").textContent ?? "");
  };
  clock.watch(showTime);
  timeline.ontoggle = showTime;

  byId("remove-sound").onclick = () => store.edit((scene) => setSound(scene, null));
  store.watch(() => {
    const { scene } = store;
    showRuler(scene);
    showSteps(scene);
    setText(byId("timeline-facts"), factsOf(scene, store.layer));
    setText(byId("sound-name"), soundFile(scene)?.name);
    byId("sound").hidden = !scene.sound;
    byId("add-sound").hidden = !!scene.sound;
  });
}

function setUpLength(store: Store): void {
  const take = (typed: number | null): void => {
    const wantedS = typed === null ? null : snap(Math.min(Math.max(typed, LENGTH.min), LENGTH.max));
    const { shortestS } = timingOf(store.scene);
    if (wantedS === null || wantedS >= shortestS) store.edit((scene) => setLength(scene, wantedS), "length");
    else
      say("input", `The changes between steps alone take ${shortestS} s. For less, lower duration or remove a step.`);
  };
  const length = numberBox({ ...LENGTH, isWhole: false, logarithmic: true }, take, (message) => say("input", message));
  byId("length").append(labelled("length", length, "seconds"));
  const loops = byId<HTMLInputElement>("loops");
  loops.onchange = () => store.edit((scene) => Object.assign(scene, { loops: loops.checked }));
  store.watch(() => {
    length.show(lengthOf(store.scene));
    loops.checked = store.scene.loops;
  });
}

function factsOf(scene: Scene, selected: Layer): string {
  const keys = countKeys(selected);
  const hasOthers = scene.layers.some((layer) => layer !== selected && hasKeys(layer));
  const facts = [isSequence(scene) && `${scene.steps.length} steps`, keys && `${keys} key${keys > 1 ? "s" : ""}`];
  return [...facts, hasOthers && "keys on other layers", scene.sound && "sound"].filter(Boolean).join(", ");
}

function showRuler(scene: Scene): void {
  const lengthS = lengthOf(scene);
  const gapS = MARK_GAPS_S.find((each) => lengthS / each <= MOST_MARKS) as number;
  // The last mark needs room for its number.
  for (const [index, mark] of resize(byId("ruler"), Math.ceil((0.93 * lengthS) / gapS), () => make("span")).entries()) {
    setText(mark, `${snap(index * gapS)}`);
    mark.style.left = percentOf(index * gapS, scene);
  }
}

function showSteps(scene: Scene): void {
  const timing = timingOf(scene);
  const starts = timing.startsS;
  byId("step-row").hidden = !isSequence(scene);
  const blocks = resize(byId("step-lane"), scene.steps.length, () => make("span", { className: "thumbnail" }));
  for (const [index, step] of scene.steps.entries()) {
    const block = blocks[index] as HTMLElement;
    Object.assign(block.style, {
      left: percentOf(starts[index] as number, scene),
      width: percentOf(timing.holdsS[index] as number, scene),
    });
    showStep(block, step);
  }
}
