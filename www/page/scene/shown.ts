// Which of a scene's pictures take part in it.

import { infoOf } from "./layer.js";
import { type Picture, type Scene, type Slot, shownWords, type Words } from "./scene.js";
import { compiledOf } from "./shaders.js";
import { natureOf } from "./uploads.js";

export function hasModel(scene: Scene): boolean {
  return !shownWords(scene) && natureOf(scene.steps[0].picture).medium === "model";
}

export function showsModel(scene: Scene): boolean {
  return hasModel(scene) && scene.layers.some((layer) => infoOf(layer).takesModel);
}

export function needsSource(scene: Scene): boolean {
  return infoOf(scene.layers[0]).needsPicture || showsModel(scene);
}

export function shownSource(scene: Scene): { words?: Words; picture?: Picture } {
  const words = shownWords(scene);
  if (words) return { words };
  return needsSource(scene) || (scene.behind && !hasModel(scene)) ? { picture: scene.steps[0].picture } : {};
}

export function shownPicture(scene: Scene, slot: Slot): Picture | undefined {
  if (slot === "picture") return shownSource(scene).picture;
  const readers = slot === "mask" ? ["haze"] : hasModel(scene) ? [] : ["explode", "swarm"];
  return (
    (scene.layers.some((layer) => readers.includes(layer.effect) || compiledOf(layer)) && scene[slot]) || undefined
  );
}
