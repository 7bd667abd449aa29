// Puts pictures into a scene so that they show. Placing one returns a word on anything else that it changed.

import { presetLook, switchEffect } from "./layer.js";
import {
  isClipSlot,
  isSequence,
  layerOf,
  newStep,
  type Picture,
  putIn,
  type Scene,
  type Slot,
  type Step,
  shownWords,
} from "./scene.js";
import { hasModel, showsModel } from "./shown.js";

/** Whoever gives a picture expects to see it, whatever the effect. */
export function placePicture(scene: Scene, slot: Slot, picture: Picture): string[] {
  putIn(scene, slot, picture);
  if (isClipSlot(slot)) return [`${layerOf(scene, slot).effect} now shows only where that picture is opaque.`];
  if (typeof slot !== "number") return [];
  (scene.steps[slot] as Step).words.isShown = false;
  scene.behind = true;
  if (!hasModel(scene) || showsModel(scene)) return [];
  const [bottom] = scene.layers;
  const { effect, earlier } = bottom;
  switchEffect(bottom, "explode", earlier.explode ?? presetLook("explode"));
  return [`Only explode and swarm show a model. Your ${effect} is kept: choose it again to have it back.`];
}

/** As a new step, held for as long as the one before it. */
export function insertPicture(scene: Scene, index: number, picture: Picture): string[] {
  scene.steps.splice(index, 0, { ...newStep(), hold: (scene.steps[index - 1] as Step).hold });
  return placePicture(scene, index, picture);
}

/** The last step gives way to the sample. */
export function removeStep(scene: Scene, index: number): void {
  if (!isSequence(scene)) {
    scene.steps = [newStep()];
    return;
  }
  scene.steps.splice(index, 1);
  // Several steps show under any effect, and one that is left alone must not vanish.
  scene.behind = true;
}

/** The picture that a new step starts with, which is there to be replaced. */
export function isPlaceholder(picture: Picture): boolean {
  return picture.kind === "sample" && !picture.art;
}

export function hasOnlySample(scene: Scene): boolean {
  const [step] = scene.steps;
  return !isSequence(scene) && isPlaceholder(step.picture) && !shownWords(step);
}
