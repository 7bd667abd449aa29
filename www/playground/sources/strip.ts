// The strip of steps, and what can be done to the selected one.

import { byId, make, resize, setText } from "../common/dom.js";
import { say } from "../common/messages.js";
import { labelled, numberBox } from "../controls/number-box.js";
import { hasOnlySample } from "../document/pictures.js";
import { sampleOf } from "../document/sample.js";
import { fileIn, HOLD, isSequence, MAX_STEPS, newStep, type Scene, type Step, shownWords } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { snap, startsOf, stepTiming } from "../document/timing.js";
import type { Clock } from "../preview/clock.js";
import { showStep } from "./thumbnail.js";

function nameOf(scene: Scene, index: number): string {
  const step = scene.steps[index] as Step;
  const { picture } = step;
  const file =
    picture.kind === "sample"
      ? sampleOf(picture.art).name
      : picture.kind === "url"
        ? picture.url
        : fileIn(scene, index)?.name;
  return (shownWords(step)?.text ?? file ?? "").slice(0, 100);
}

export function setUpStrip(store: Store, clock: Clock): void {
  /** The preview goes there, so that what is done to the step can be seen. */
  const visit = (index: number): void => {
    store.selectStep(index);
    if (isSequence(store.scene))
      clock.stopAt(Math.ceil((startsOf(stepTiming(store.scene))[index] as number) * 100 - 1e-6) / 100);
  };
  const move = (from: number, to: number): void => {
    if (from === to || !store.scene.steps[to]) return;
    store.edit(({ steps }) => steps.splice(to, 0, ...steps.splice(from, 1)));
    visit(to);
  };
  const focusStep = (): void => byId("steps").querySelector<HTMLElement>(":checked")?.focus();
  const remove = (): void => {
    store.edit(({ steps }) => steps.splice(store.selectedStep, 1, ...(steps.length > 1 ? [] : [newStep()])));
    if (!isSequence(store.scene)) focusStep();
  };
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

  let dragged: number | undefined;
  const makeTile = (index: number): HTMLElement => {
    const radio = make("input", { type: "radio", name: "step", onclick: () => visit(index) });
    radio.onkeydown = ({ key }) => {
      if (key !== "Delete" && key !== "Backspace") return;
      remove();
      focusStep();
    };
    const tile = make("label", { draggable: true }, radio, make("span", { className: "thumbnail" }), make("span"));
    tile.dataset.slot = `${index}`;
    tile.ondragstart = ({ dataTransfer }) => {
      dragged = index;
      // Firefox drags nothing that has no data.
      dataTransfer?.setData("application/x-step", "");
    };
    tile.ondragend = () => {
      dragged = undefined;
    };
    tile.ondrop = (event) => {
      if (dragged === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      move(dragged, index);
    };
    return tile;
  };

  store.watch(() => {
    const { scene, selectedStep, step } = store;
    const { steps } = scene;
    for (const [index, tile] of resize(byId("steps"), steps.length, makeTile).entries()) {
      const [radio, thumbnail, caption] = tile.children as unknown as [HTMLInputElement, HTMLElement, HTMLElement];
      tile.title = nameOf(scene, index);
      Object.assign(radio, { checked: index === selectedStep, ariaLabel: `Step ${index + 1}: ${tile.title}` });
      showStep(thumbnail, steps[index] as Step);
      setText(caption, isSequence(scene) ? `${steps[index]?.hold} s` : "");
    }
    hold.show(step.hold);
    byId("step-tools").hidden = hasOnlySample(scene);
    for (const id of ["hold", "step-earlier", "step-later"]) byId(id).hidden = !isSequence(scene);
    // Not `disabled`, which would take the keyboard's place away at the end of the strip.
    byId("step-earlier").ariaDisabled = selectedStep === 0 ? "true" : null;
    byId("step-later").ariaDisabled = selectedStep === steps.length - 1 ? "true" : null;
    byId("replace-step").dataset.slot = `${selectedStep}`;
    byId<HTMLButtonElement>("add-words").disabled = steps.length >= MAX_STEPS;
    setText(byId("file-label"), isSequence(scene) ? "Add pictures" : "Choose a picture");
  });
}
