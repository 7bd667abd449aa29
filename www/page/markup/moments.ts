// Times at which a still of a scene tells something.

import { hasProgress, type Layer } from "../scene/layer.js";
import type { Scene } from "../scene/scene.js";

/** The effect is well under way, and any picture can still be made out. */
export function actionMoment(layer: Layer): number {
  const { duration = 1.5, period } = layer.effect === "shader" ? ({} as Layer["params"]) : layer.params;
  if (hasProgress(layer)) return 0.44 * (Number(period) / 2 || Number(duration));
  return layer.effect === "bounce" ? 4.2 : 2;
}

export function sceneMoment({ layers }: Scene): number {
  const running = layers.find(hasProgress);
  return running ? actionMoment(running) : Math.max(...layers.map(actionMoment));
}
