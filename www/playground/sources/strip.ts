// The strip of steps, and what can be done to the selected one.

import { MAX_SCENE_STEPS } from "../../generated/constants.js";
import { byId, setText } from "../common/dom.js";
import { say } from "../common/messages.js";
import { labelled, numberBox } from "../controls/number-box.js";
import { hasOnlySample, removeStep } from "../document/pictures.js";
import { HOLD, isSequence, newStep, type Scene, shownWords } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { snap, timingOf } from "../document/timing.js";
import type { Clock } from "../preview/clock.js";
import { focusSelectedTile, setUpStepTiles } from "./step-tiles.js";

/** The first time that a key can have at which the step is whole. */
function startOf(scene: Scene, index: number): number {
  return Math.ceil((timingOf(scene).startsS[index] as number) * 100 - 1e-6) / 100;
}

/** Takes the preview to a step that is new or shows something new, however that came about. */
function followNewSources(store: Store, clock: Clock): void {
  let opening = 0;
  let before = new Map<object, string>();
  store.watch(() => {
    const { scene } = store;
    const sources = new Map(
      scene.steps.map((step) => [store.identityOf(step), JSON.stringify(shownWords(step) ?? step.picture)]),
    );
    const changed = [...sources].findIndex(([step, source]) => before.get(step) !== source);
    if (opening === store.opening && changed >= 0 && isSequence(scene)) clock.goTo(startOf(scene, changed));
    opening = store.opening;
    before = sources;
  });
}

export function setUpStrip(store: Store, clock: Clock): void {
  /** The preview goes there, so that what is done to the step can be seen. */
  const visit = (index: number): void => {
    store.selectStep(index);
    if (isSequence(store.scene)) clock.stopAt(startOf(store.scene, index));
  };
  const move = (from: number, to: number): void => {
    if (from === to || !store.scene.steps[to]) return;
    store.edit(({ steps }) => steps.splice(to, 0, ...steps.splice(from, 1)));
    visit(to);
  };
  const remove = (): void => {
    store.edit((scene) => removeStep(scene, store.selectedStep));
    if (!isSequence(store.scene)) focusSelectedTile();
  };
  setUpStepTiles(store, { visit, move, remove });
  followNewSources(store, clock);
  byId("step-earlier").onclick = () => move(store.selectedStep, store.selectedStep - 1);
  byId("step-later").onclick = () => move(store.selectedStep, store.selectedStep + 1);
  byId("remove-step").onclick = remove;
  byId("add-words").onclick = () => {
    store.edit((scene, _, { hold, words }) => {
      const step = { ...newStep(), hold, words: { ...words, text: "Your words", isShown: true } };
      if (hasOnlySample(scene)) scene.steps[0] = step;
      else scene.steps.push(step);
    });
    visit(store.scene.steps.length - 1);
    byId("words").focus();
    byId<HTMLInputElement>("words").select();
  };

  const setHold = (typed: number | null): void => {
    const hold = snap(Math.min(Math.max(typed ?? HOLD.default, HOLD.min), HOLD.max));
    store.edit((_, __, step) => Object.assign(step, { hold }), "hold");
  };
  const hold = numberBox({ min: 0, max: 10, isWhole: false }, setHold, (message) => say("input", message));
  byId("hold").append(labelled("hold", hold, "seconds"));

  store.watch(() => {
    const { scene, selectedStep, step } = store;
    const { steps } = scene;
    hold.show(step.hold);
    byId("step-tools").hidden = hasOnlySample(scene);
    for (const id of ["hold", "step-earlier", "step-later"]) byId(id).hidden = !isSequence(scene);
    // Not `disabled`, which would take the keyboard's place away at the end of the strip.
    byId("step-earlier").ariaDisabled = selectedStep === 0 ? "true" : null;
    byId("step-later").ariaDisabled = selectedStep === steps.length - 1 ? "true" : null;
    byId("replace-step").dataset.slot = `${selectedStep}`;
    byId<HTMLButtonElement>("add-words").disabled = steps.length >= MAX_SCENE_STEPS;
    setText(byId("file-label"), isSequence(scene) ? "Add pictures" : "Choose a picture");
  });
}
