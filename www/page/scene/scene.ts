// The scene document, as docs/studio.md describes it.

import { type Attributes, type BlendMode, mixing, settings } from "motefx";
import { type Layer, newLayer } from "./layer.js";

export const VERSION = 2;
export const MAX_LAYERS = 8;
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

export const SLOTS = ["picture", "to", "mask"] as const;
export type Slot = (typeof SLOTS)[number];

export type Medium = "picture" | "video" | "model";

export type Picture = { kind: "sample" } | { kind: "file"; id: string } | { kind: "url"; url: string; medium?: Medium };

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
}

export interface SceneFile {
  /** Finds its bytes in this browser. */
  id: string;
  name: string;
  /** A data URL. Only a saved file has it. */
  data?: string;
}

export interface Scene extends Pick<Attributes, "fit" | "seed" | "speed" | "trigger"> {
  motefx: typeof VERSION;
  aspect: (typeof CHOICES.aspect)[number];
  backdrop: (typeof CHOICES.backdrop)[number];
  steps: [Step];
  to: Picture | null;
  mask: Picture | null;
  /** Whether the picture shows behind effects that do not need one. */
  behind: boolean;
  /** Every upload that the user has not deleted, in a slot or not. */
  files: SceneFile[];
  layers: [Layer, ...Layer[]];
}

export const NO_WORDS: Words = { text: "", size: 12, color: "#ff7aa5", isShown: true };

export function newScene(): Scene {
  const layout = { aspect: "3:2", backdrop: "dark", fit: "cover", seed: 0, speed: 1, trigger: "loop" } as const;
  const steps: [Step] = [{ picture: { kind: "sample" }, words: { ...NO_WORDS } }];
  return {
    motefx: VERSION,
    ...layout,
    steps,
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

export function pictureIn(scene: Scene, slot: Slot): Picture | null {
  return slot === "picture" ? scene.steps[0].picture : scene[slot];
}

/** The first slot is never empty: it goes back to the sample. */
export function putIn(scene: Scene, slot: Slot, picture: Picture | null): void {
  if (slot === "picture") scene.steps[0].picture = picture ?? { kind: "sample" };
  else scene[slot] = picture;
}

export function fileIn(scene: Scene, slot: Slot): SceneFile | undefined {
  const picture = pictureIn(scene, slot);
  return picture?.kind === "file" ? scene.files.find(({ id }) => id === picture.id) : undefined;
}

export function filesInUse(scene: Scene): SceneFile[] {
  return [...new Set(SLOTS.flatMap((slot) => fileIn(scene, slot) ?? []))];
}

export function shownWords({ steps: [{ words }] }: Scene): Words | undefined {
  return words.isShown && words.text.trim() ? words : undefined;
}

/** For what cannot be transparent. */
export function solidBackdrop({ backdrop }: Scene): string {
  return BACKDROPS[backdrop] ?? BACKDROPS.dark;
}

export function waitsForPointer({ trigger }: Scene): boolean {
  return trigger === "hover" || trigger === "click";
}

export function ratioOf({ aspect }: Pick<Scene, "aspect">): number {
  const [width = 1, height = 1] = aspect.split(":").map(Number);
  return width / height;
}
