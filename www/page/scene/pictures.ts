import { presetLook, switchEffect } from "./layer.js";
import { type Picture, putIn, type Scene, type Slot } from "./scene.js";
import { hasModel, showsModel } from "./shown.js";

/** Whoever gives a picture expects to see it, whatever the effect. Returns a word on anything else that this changed. */
export function placePicture(scene: Scene, slot: Slot, picture: Picture): string[] {
  putIn(scene, slot, picture);
  if (slot !== "picture") return [];
  scene.steps[0].words.isShown = false;
  scene.behind = true;
  if (!hasModel(scene) || showsModel(scene)) return [];
  const [bottom] = scene.layers;
  const { effect, earlier } = bottom;
  switchEffect(bottom, "explode", earlier.explode ?? presetLook("explode"));
  return [`Only explode and swarm show a model. Your ${effect} is kept: choose it again to have it back.`];
}
