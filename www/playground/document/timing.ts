// How long a scene is, and when its steps show.

import { runsPerLap } from "../../generated/catalogue.js";
import { runLength, stepStarts } from "../../generated/motion.js";
import { hasKeys } from "./keys.js";
import { hasProgress, infoOf, type Layer } from "./layer.js";
import { isSequence, LENGTH, type Scene, type SceneFile, soundFile } from "./scene.js";
import { shownPicture, shownPictures } from "./shown.js";
import { mediaTraitsOf } from "./uploads.js";

export interface Timing {
  /** How long each step is held. */
  holdsS: number[];
  /** How long each takes to become the next. */
  runS: number;
}

/** For effects that never come round. */
const USUAL_LENGTH_S = 10;

/** Times are kept in hundredths of a second. */
export function snap(timeS: number): number {
  return Math.round(timeS * 100) / 100;
}

/** Whether anything in it is timed. It then starts again, or stops, at its length; otherwise the effects just run on. */
export function isClip(scene: Scene): boolean {
  return isSequence(scene) || scene.length !== null || !scene.loops || scene.layers.some(hasKeys);
}

function ownTiming({ steps, layers: [bottom] }: Scene): Timing {
  const durationS = infoOf(bottom).params.duration && Number(bottom.params.duration);
  return { holdsS: steps.map(({ hold }) => hold), runS: runLength(durationS, hasProgress(bottom)) };
}

/** When each step's hold begins, and then when the round ends. */
export function startsOf({ holdsS, runS }: Timing): number[] {
  return [...stepStarts(Float64Array.from(holdsS), runS)];
}

/** One that does not loop ends on its last step, with no way back to the first. */
function sequenceLength(scene: Scene): number {
  const timing = ownTiming(scene);
  const roundS = startsOf(timing).at(-1) as number;
  return roundS - (scene.loops ? 0 : timing.runS);
}

/** Steps that would be past the limit of a scene's length all go quicker. */
export function stepTiming(scene: Scene): Timing {
  const { holdsS, runS } = ownTiming(scene);
  const scale = Math.min(LENGTH.max / sequenceLength(scene), 1);
  return { holdsS: holdsS.map((holdS) => holdS * scale), runS: runS * scale };
}

/** Seconds after which a layer comes round by itself, or 0. */
function cycleOf(scene: Scene, { effect, params }: Layer): number {
  const runs = runsPerLap[effect]?.[shownPicture(scene, "to") ? 1 : 0] ?? 0;
  return Number(params.period) || (runs && runs * Number(params.duration));
}

export function lengthOf(scene: Scene): number {
  const ownS = isSequence(scene)
    ? sequenceLength(scene)
    : (scene.length ?? (Math.max(...scene.layers.map((layer) => cycleOf(scene, layer))) || USUAL_LENGTH_S));
  return Number(Math.min(Math.max(ownS, LENGTH.min), LENGTH.max).toFixed(4));
}

/** Whether the layer has keys or takes the steps on, and so comes round only with the whole scene. */
export function followsLength(scene: Scene, layer: Layer): boolean {
  return hasKeys(layer) || (isSequence(scene) && layer === scene.layers[0]);
}

/** In a clip. Any other layer keeps its own pace, as nearly as a whole number of cycles allows. */
export function periodOf(scene: Scene, layer: Layer): number {
  const lengthS = lengthOf(scene);
  const isBound = followsLength(scene, layer);
  if (!scene.loops || !(isBound || infoOf(layer).params.period)) return 0;
  const cycleS = (!isBound && cycleOf(scene, layer)) || lengthS;
  return Number((lengthS / Math.max(Math.round(lengthS / cycleS), 1)).toPrecision(7));
}

/** With no holds at all. */
export function shortestLength(scene: Scene): number {
  return isSequence(scene) ? snap(sequenceLength(scene) - heldFor(scene)) : LENGTH.min;
}

function heldFor({ steps }: Scene): number {
  return steps.reduce((sum, { hold }) => sum + hold, 0);
}

/** Steps take up the difference in their holds. It must be no less than the shortest. */
export function setLength(scene: Scene, lengthS: number | null): void {
  if (!isSequence(scene)) scene.length = lengthS;
  else if (lengthS !== null) {
    const heldS = heldFor(scene);
    const wantedS = lengthS - shortestLength(scene);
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

/** Why the scene cannot be made to loop with no seam, if that is so. */
export function seamOf(scene: Scene): string | undefined {
  const nonLooping = scene.layers.find((layer) => !infoOf(layer).params.period);
  if (nonLooping) return `${nonLooping.effect} cannot be made to come back to its start.`;
  // A step's video starts afresh each time that it comes in, but the first has then begun before the loop ends.
  const pictures = isSequence(scene) ? [shownPicture(scene, 0), shownPicture(scene, "mask")] : shownPictures(scene);
  if (pictures.some((picture) => picture && mediaTraitsOf(picture).moves))
    return "A moving picture has a length of its own, and would jump.";
}
