// Which of a scene's pictures take part in it.

import { hasProgress, infoOf, type Layer } from "./layer.js";
import {
  isSequence,
  type Picture,
  type Scene,
  type Slot,
  type Step,
  shownWords,
  slotsOf,
  type Words,
} from "./scene.js";
import { compiledOf } from "./shaders.js";
import { mediaTraitsOf, uploadOf } from "./uploads.js";

export function isModel(step: Step): boolean {
  return !shownWords(step) && mediaTraitsOf(step.picture).medium === "model";
}

export function hasModel({ steps }: Scene): boolean {
  return steps.some(isModel);
}

export function showsModel(scene: Scene): boolean {
  return hasModel(scene) && scene.layers.some((layer) => infoOf(layer).takesModel);
}

/** Whether none of its own work shows at either end of its run. A swarm and a model are particles all along. */
export function vanishesAtEnds(scene: Scene, layer: Layer): boolean {
  return hasProgress(layer) && layer.effect !== "swarm" && !(infoOf(layer).takesModel && hasModel(scene));
}

export function needsSource(scene: Scene): boolean {
  const [bottom] = scene.layers;
  // bloom does run with no picture, but has then only its light leak to show.
  return isSequence(scene) || infoOf(bottom).needsPicture || bottom.effect === "bloom" || showsModel(scene);
}

export function shownSource(scene: Scene, index = 0): { words?: Words; picture?: Picture } {
  const step = scene.steps[index] as Step;
  const words = shownWords(step);
  if (words) return { words };
  return needsSource(scene) || (scene.behind && !hasModel(scene)) ? { picture: step.picture } : {};
}

/** The address of the video that a step shows, if it shows one. */
export function shownVideo(scene: Scene, index: number): string | undefined {
  const { picture } = shownSource(scene, index);
  if (!picture || picture.kind === "sample" || mediaTraitsOf(picture).medium !== "video") return undefined;
  return picture.kind === "url" ? picture.url : uploadOf(picture.id)?.url;
}

export function shownPicture(scene: Scene, slot: Slot): Picture | undefined {
  if (typeof slot === "number") return shownSource(scene, slot).picture;
  const readers = slot === "mask" ? ["haze"] : hasModel(scene) ? [] : ["explode", "swarm"];
  const isRead = scene.layers.some((layer) => readers.includes(layer.effect) || compiledOf(layer));
  return (isRead && !(slot === "to" && isSequence(scene)) && scene[slot]) || undefined;
}

export function shownSlots(scene: Scene): Slot[] {
  return slotsOf(scene).filter((slot) => shownPicture(scene, slot));
}

export function shownPictures(scene: Scene): Picture[] {
  return slotsOf(scene).flatMap((slot) => shownPicture(scene, slot) ?? []);
}
