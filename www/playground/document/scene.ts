// The scene document, as docs/scene.md describes it.

import { type Attributes, type BlendMode, mixing, settings } from "motefx";
import { type Layer, newLayer } from "./layer.js";
import type { Art } from "./sample.js";

export const VERSION = 3;
export const MAX_LAYERS = 8;
export const MAX_STEPS = 100;
/** Seconds, for a scene and for the hold of a step. */
export const LENGTH = { min: 0.1, max: 600 };
export const HOLD = { min: 0, max: 600, default: 2 };
export const MAX_CODE = 500_000;
export const MAX_TEXT = 500;
export const MAX_FILES = 1000;
/** In hundredths of the frame's width. */
export const WORD_SIZE = { min: 0.5, max: 150 };

export const CHOICES = {
  aspect: ["16:9", "3:2", "1:1", "4:5", "9:16", "3:1"],
  backdrop: ["dark", "light", "checked"],
  fit: settings.fit.options as readonly Attributes["fit"][],
  trigger: settings.trigger.options as readonly Attributes["trigger"][],
  blend: mixing.blend.options as readonly BlendMode[],
} as const;

/** Checks stand for no backdrop at all. */
export const BACKDROPS = { dark: "#060609", light: "#ffffff", checked: undefined };

/** Where a picture can be: in a step, by its number, or apart from the steps. */
export type Slot = number | "to" | "mask";

export type Medium = "picture" | "video" | "model" | "sound";

export type Picture =
  { kind: "sample"; art?: Art } | { kind: "file"; id: string } | { kind: "url"; url: string; medium?: Medium };

export interface Words {
  text: string;
  size: number;
  color: string;
  /** They take the picture's place, unless they are blank. */
  isShown: boolean;
}

export interface Step {
  picture: Picture;
  words: Words;
  /** Seconds before it begins to become the next. */
  hold: number;
  /** A video's own sound is left out. */
  isMuted?: boolean;
}

export interface SceneFile {
  /** Finds its bytes in this browser. */
  id: string;
  name: string;
  /** How long it is, if it was given as a sound. */
  seconds?: number;
  /** A data URL. Only a saved file has it. */
  data?: string;
}

export interface Scene extends Pick<Attributes, "fit" | "seed" | "speed" | "trigger"> {
  motefx: typeof VERSION;
  aspect: (typeof CHOICES.aspect)[number];
  backdrop: (typeof CHOICES.backdrop)[number];
  steps: [Step, ...Step[]];
  /** Seconds, or null for as long as its effect takes. Several steps have a length of their own. */
  length: number | null;
  loops: boolean;
  /** The id of a file. */
  sound: string | null;
  to: Picture | null;
  mask: Picture | null;
  /** Whether the picture shows behind effects that do not need one. */
  behind: boolean;
  /** Every upload that the user has not deleted, in a slot or not. */
  files: SceneFile[];
  layers: [Layer, ...Layer[]];
}

export const NO_WORDS: Words = { text: "", size: 12, color: "#ff7aa5", isShown: true };

export function newStep(): Step {
  return { picture: { kind: "sample" }, words: { ...NO_WORDS }, hold: HOLD.default };
}

export function newScene(): Scene {
  const layout = { aspect: "3:2", backdrop: "dark", fit: "cover", seed: 0, speed: 1, trigger: "loop" } as const;
  return {
    motefx: VERSION,
    ...layout,
    steps: [newStep()],
    length: null,
    loops: true,
    sound: null,
    to: null,
    mask: null,
    behind: false,
    files: [],
    layers: [newLayer("explode")],
  };
}

/** For a scene or a file. */
export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).reduce((id, part) => id + part.toString(36), "");
}

export function slotsOf({ steps }: Scene): Slot[] {
  return [...steps.keys(), "to", "mask"];
}

export function pictureIn(scene: Scene, slot: Slot): Picture | null {
  return typeof slot === "number" ? (scene.steps[slot]?.picture ?? null) : scene[slot];
}

/** A step is never empty: it goes back to the sample. */
export function putIn(scene: Scene, slot: Slot, picture: Picture | null): void {
  if (typeof slot === "number") (scene.steps[slot] as Step).picture = picture ?? { kind: "sample" };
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
  return BACKDROPS[backdrop] ?? BACKDROPS.dark;
}

/** In the preview. Steps follow the timeline there, whatever the trigger. */
export function waitsForPointer(scene: Scene): boolean {
  return (scene.trigger === "hover" || scene.trigger === "click") && !isSequence(scene);
}

export function ratioOf({ aspect }: Pick<Scene, "aspect">): number {
  const [width = 1, height = 1] = aspect.split(":").map(Number);
  return width / height;
}
