// The pictures that stand for shaders' inputs of sound.

import { FITTED_PICTURES } from "../../generated/catalogue.js";
import type { SceneLayer } from "../engine/scene.js";
import { paint } from "./analysis.js";

/** Paints them, and gives `refresh` the slot of each. */
export function feedShaders(
  layers: readonly SceneLayer[],
  samples: Float32Array,
  refresh: (slot: number) => void,
): void {
  for (const [index, picture] of layers.flatMap(({ effect }) => effect.pictures ?? []).entries()) {
    if (!picture.audioKind) continue;
    paint(picture, samples);
    refresh(FITTED_PICTURES + index);
  }
}
