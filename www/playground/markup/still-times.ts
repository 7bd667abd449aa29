// Times at which a still of a scene tells something.

import { type Effect, hasProgress, type Layer } from "../document/layer.js";
import { isSequence, type Scene } from "../document/scene.js";
import { isClip, lengthOf, timingOf } from "../document/timing.js";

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
  if (isSequence(scene)) {
    const { holdsS, runS } = timingOf(scene);
    return (holdsS[0] as number) + 0.35 * runS;
  }
  if (isClip(scene)) return 0.3 * lengthOf(scene);
  const running = layers.find(hasProgress);
  return running ? actionMoment(running) : Math.max(...layers.map(actionMoment));
}
