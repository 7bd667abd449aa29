// Whether a layer's shader draws what its code says, and what shows if it does not.

import { hasProgress, type Layer } from "./layer.js";
import { isSequence, type Scene } from "./scene.js";
import { compiledOf } from "./shaders.js";
import { shownPicture } from "./shown.js";

/** Only the bottom layer takes the steps on. */
export function lacksSecondPicture(scene: Scene, layer: Layer): boolean {
  const hasSecond = isSequence(scene) ? layer === scene.layers[0] : shownPicture(scene, "to");
  return layer.effect === "shader" && hasProgress(layer) && !hasSecond;
}

/** For whoever sends the scene on. */
export function shaderWarning({ layers }: Scene): string {
  if (layers.some(({ isHeld }) => isHeld)) return "A shader has not been run, so it will not run for others either.";
  const broken = layers.find(({ draft }) => draft !== undefined);
  if (!broken) return "";
  const shown = compiledOf(broken) ? "the last version that did" : "the picture without it";
  return `A shader's code does not compile. Others will get that code, and see ${shown}.`;
}
