// Times at which a still of a scene tells something.

import { type Effect, hasProgress, type Layer } from "../document/layer.js";
import type { Scene } from "../document/scene.js";
import { timingOf } from "../document/timing.js";

/** `fluid` starts stirred, and each second of it has to be stepped through. */
const MOMENTS: Partial<Record<Effect, number>> = { bounce: 4.2, fluid: 0.5 };

/** The effect is well under way, and any picture can still be made out. */
export function actionMoment(layer: Layer): number {
  const { effect, params } = layer;
  if (!hasProgress(layer)) return MOMENTS[effect] ?? 2;
  // A transition is halfway at this time.
  return effect === "shader" ? 1.5 : 0.44 * (Number(params.period) / 2 || Number(params.duration));
}

export function sceneMoment(scene: Scene): number {
  const { layers } = scene;
  const { stillS } = timingOf(scene);
  if (stillS !== null) return stillS;
  const running = layers.find(hasProgress);
  return running ? actionMoment(running) : Math.max(...layers.map(actionMoment));
}
