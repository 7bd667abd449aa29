// Which of a scene's pictures take part in it.

import { hasProgress, infoOf, type Layer } from "./layer.js";
import { resolved } from "./resolved.js";
import {
  fileIn,
  isClipSlot,
  type Picture,
  pictureIn,
  type Scene,
  type SceneFile,
  type Slot,
  type Step,
  shownWords,
  slotsOf,
  soundFile,
  type Words,
} from "./scene.js";
import { mediaTraitsOf, uploadOf } from "./uploads.js";

export function isModel(step: Step): boolean {
  return !shownWords(step) && mediaTraitsOf(step.picture).medium === "model";
}

export function hasModel(scene: Scene): boolean {
  return resolved(scene).hasModel;
}

export function showsModel(scene: Scene): boolean {
  return resolved(scene).showsModel;
}

/** Whether none of its own work shows at either end of its run. A swarm and a model are particles all along. */
export function vanishesAtEnds(scene: Scene, layer: Layer): boolean {
  return hasProgress(layer) && layer.effect !== "swarm" && !(infoOf(layer).takesModel && hasModel(scene));
}

export function shownSource(scene: Scene): { words?: Words; picture?: Picture } {
  return { words: shownWords(scene.steps[0]), picture: shownPicture(scene, 0) };
}

/** The address of the video that a step shows, if it shows one. */
export function shownVideo(scene: Scene, index: number): string | undefined {
  const { picture, medium } = resolved(scene).steps[index] ?? {};
  if (!picture || picture.kind === "sample" || medium !== "video") return undefined;
  return picture.kind === "url" ? picture.url : uploadOf(picture.id)?.url;
}

export function shownPicture(scene: Scene, slot: Slot): Picture | undefined {
  if (isClipSlot(slot)) return pictureIn(scene, slot) ?? undefined;
  const played = resolved(scene);
  return (typeof slot === "number" ? played.steps[slot]?.picture : played[slot]) ?? undefined;
}

export function shownSlots(scene: Scene): Slot[] {
  return slotsOf(scene).filter((slot) => shownPicture(scene, slot));
}

/** Those that would be seen or heard, but are not on this device. */
export function missingFiles(scene: Scene): SceneFile[] {
  const used = new Set([...shownSlots(scene).map((slot) => fileIn(scene, slot)), soundFile(scene)]);
  return [...used].flatMap((file) => (file && !uploadOf(file.id) ? file : []));
}

export function shownPictures(scene: Scene): Picture[] {
  return slotsOf(scene).flatMap((slot) => shownPicture(scene, slot) ?? []);
}
