// The scene document, whose types and limits come from src/document, and what an editor does with its parts.

import { type Attributes, type BlendMode, mixing, settings } from "motefx";
import { MAX_LENGTH_S, MIN_LENGTH_S } from "../../generated/constants.js";
import {
  ASPECTS,
  BACKDROPS,
  type Layer,
  NEW_SCENE,
  type Picture,
  type Scene,
  type SceneFile,
  type Step,
  type Words,
} from "../../generated/document.js";

export type { Medium, Picture, Scene, SceneFile, Step, Words } from "../../generated/document.js";

const [NEW_STEP] = NEW_SCENE.steps;

export const NO_WORDS: Readonly<Words> = NEW_STEP.words;
/** Seconds, for a scene and for the hold of a step. */
export const LENGTH = { min: MIN_LENGTH_S, max: MAX_LENGTH_S };
export const HOLD = { min: 0, max: MAX_LENGTH_S, default: NEW_STEP.hold };

export const CHOICES = {
  aspect: Object.keys(ASPECTS),
  backdrop: Object.keys(BACKDROPS),
  fit: settings.fit.options as readonly Attributes["fit"][],
  trigger: settings.trigger.options as readonly Attributes["trigger"][],
  blend: mixing.blend.options as readonly BlendMode[],
} as const;

/** Where a picture can be: in a step, by its number, apart from the steps, or as a layer's clip. */
export type Slot = number | "to" | "mask" | ClipSlot;
export type ClipSlot = `clip-${number}`;

export function clipSlot(layerIndex: number): ClipSlot {
  return `clip-${layerIndex}`;
}

export function isClipSlot(slot: unknown): slot is ClipSlot {
  return `${slot}`.startsWith("clip-");
}

export function layerOf({ layers }: Scene, slot: ClipSlot): Layer {
  return layers[Number(slot.slice("clip-".length))] as Layer;
}

export function newStep(): Step {
  return structuredClone(NEW_STEP);
}

export function newScene(): Scene {
  return structuredClone(NEW_SCENE);
}

/** For a scene or a file. */
export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).reduce((id, part) => id + part.toString(36), "");
}

export function slotsOf({ steps, layers }: Scene): Slot[] {
  return [...steps.keys(), "to", "mask", ...[...layers.keys()].map(clipSlot)];
}

export function pictureIn(scene: Scene, slot: Slot): Picture | null {
  if (typeof slot === "number") return scene.steps[slot]?.picture ?? null;
  if (!isClipSlot(slot)) return scene[slot];
  const { clip } = layerOf(scene, slot);
  return typeof clip === "object" ? clip : null;
}

/** A step is never empty: it goes back to the sample. */
export function putIn(scene: Scene, slot: Slot, picture: Picture | null): void {
  if (typeof slot === "number") (scene.steps[slot] as Step).picture = picture ?? { kind: "sample" };
  else if (isClipSlot(slot)) layerOf(scene, slot).clip = picture ?? undefined;
  else scene[slot] = picture;
}

export function fileIn(scene: Scene, slot: Slot): SceneFile | undefined {
  const picture = pictureIn(scene, slot);
  return picture?.kind === "file" ? scene.files.find(({ id }) => id === picture.id) : undefined;
}

export function soundFile({ files, sound }: Scene): SceneFile | undefined {
  return files.find(({ id }) => id === sound);
}

export function filesInUse(scene: Scene): SceneFile[] {
  return [
    ...new Set([...slotsOf(scene).map((slot) => fileIn(scene, slot)), soundFile(scene)].flatMap((file) => file ?? [])),
  ];
}

export function shownWords({ words }: Step): Words | undefined {
  return words.isShown && words.text.trim() ? words : undefined;
}

export function isSequence({ steps }: Scene): boolean {
  return steps.length > 1;
}

/** For what cannot be transparent. */
export function solidBackdrop({ backdrop }: Scene): string {
  return (BACKDROPS[backdrop] ?? BACKDROPS.dark) as string;
}

/** In the preview. Steps follow the timeline there, whatever the trigger. */
export function waitsForPointer(scene: Scene): boolean {
  return (scene.trigger === "hover" || scene.trigger === "click") && !isSequence(scene);
}

export function ratioOf({ aspect }: Pick<Scene, "aspect">): number {
  return ASPECTS[aspect];
}
