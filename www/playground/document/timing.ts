// How long a scene is, and the edits that change that.

import type { Timing } from "../../generated/document.js";
import { hasKeys } from "./keys.js";
import { resolved } from "./resolved.js";
import { isSequence, LENGTH, type Scene, type SceneFile, soundFile } from "./scene.js";

/** Times are kept in hundredths of a second. */
export function snap(timeS: number): number {
  return Math.round(timeS * 100) / 100;
}

export function timingOf(scene: Scene): Timing {
  return resolved(scene).timing;
}

export function isClip(scene: Scene): boolean {
  return timingOf(scene).isClip;
}

export function lengthOf(scene: Scene): number {
  return timingOf(scene).lengthS;
}

function heldFor({ steps }: Scene): number {
  return steps.reduce((sum, { hold }) => sum + hold, 0);
}

/** Steps take up the difference in their holds. It must be no less than the shortest. */
export function setLength(scene: Scene, lengthS: number | null): void {
  if (!isSequence(scene)) scene.length = lengthS;
  else if (lengthS !== null) {
    const heldS = heldFor(scene);
    const wantedS = lengthS - timingOf(scene).shortestS;
    let sumS = 0;
    let givenS = 0;
    // Each end is rounded, and not each hold, so that the sum is right.
    for (const step of scene.steps) {
      sumS += wantedS * (heldS ? step.hold / heldS : 1 / scene.steps.length);
      step.hold = snap(snap(sumS) - givenS);
      givenS = snap(sumS);
    }
  }
}

function lengthFor(sound: SceneFile | undefined): number | null {
  return sound?.seconds === undefined ? null : snap(Math.min(Math.max(sound.seconds, LENGTH.min), LENGTH.max));
}

/** The length goes with the sound, unless the user has set another. With no sound, keys keep the length that they have. */
export function setSound(scene: Scene, id: string | null): void {
  const follows = scene.length === null || scene.length === lengthFor(soundFile(scene));
  scene.sound = id;
  if (follows && (id || !scene.layers.some(hasKeys))) scene.length = lengthFor(soundFile(scene));
}
