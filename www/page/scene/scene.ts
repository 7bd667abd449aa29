// The scene document, as docs/studio.md describes it.

import { type Attributes, type BlendMode, type EffectName, effects, type Values } from "motefx";

export const VERSION = 1;
export const MAX_LAYERS = 8;
export const MAX_TEXT = 500;

export const CHOICES = {
  aspect: ["16:9", "3:2", "1:1", "4:5", "9:16", "3:1"],
  backdrop: ["dark", "light", "checked"],
  fit: ["cover", "contain", "fill"],
  trigger: ["loop", "hover", "click", "visible", "scroll"],
  blend: ["normal", "screen", "add", "multiply", "overlay", "lighten", "darken", "difference"],
} as const;

export type Picture =
  | { kind: "sample" }
  /** `id` finds it in this browser's store. Only a saved file has `data`. */
  | { kind: "file"; id: string; name: string; data?: string }
  | { kind: "url"; url: string }
  | { kind: "text"; text: string; size: number; color: string };

export interface Layer {
  effect: EffectName;
  /** Only a label, and the base that copied code starts from: `params` holds every value. */
  preset: string | null;
  blend: BlendMode;
  opacity: number;
  params: Values;
}

export interface Scene extends Pick<Attributes, "fit" | "seed" | "speed" | "trigger"> {
  motefx: typeof VERSION;
  aspect: (typeof CHOICES.aspect)[number];
  backdrop: (typeof CHOICES.backdrop)[number];
  picture: Picture;
  /** Whether the picture shows behind effects that do not need one. */
  behind: boolean;
  layers: [Layer, ...Layer[]];
}

/** Every value that a preset gives. One that the effect animates is left out. */
export function presetValues(effect: EffectName, preset: string | null): Values {
  const { params, presets } = effects[effect];
  const fixed = Object.entries(params).filter(([, info]) => !info.driven);
  return { ...Object.fromEntries(fixed.map(([name, info]) => [name, info.default])), ...presets[preset ?? ""] };
}

export function newLayer(effect: EffectName, preset: string | null = null): Layer {
  return { effect, preset, blend: "normal", opacity: 1, params: presetValues(effect, preset) };
}

export function newScene(): Scene {
  const layout = { aspect: "3:2", backdrop: "dark", fit: "cover", seed: 0, speed: 1, trigger: "loop" } as const;
  return { motefx: VERSION, ...layout, picture: { kind: "sample" }, behind: false, layers: [newLayer("explode")] };
}

/** The picture, if the scene shows one. */
export function shownPicture({ layers, behind, picture }: Scene): Picture | undefined {
  return behind || effects[layers[0].effect].needsPicture ? picture : undefined;
}

/** The bottom layer is the tag's own effect, unless it needs a blend or an opacity, which only a layer has. */
export function splitLayers({ layers }: Scene): [own: Layer | undefined, stacked: Layer[]] {
  const [bottom, ...rest] = layers;
  return bottom.blend === "normal" && bottom.opacity === 1 ? [bottom, rest] : [undefined, layers];
}

export function ratioOf({ aspect }: Scene): number {
  const [width = 1, height = 1] = aspect.split(":").map(Number);
  return width / height;
}

export function textStyle({ size, color }: Picture & { kind: "text" }): { font: string; color: string } {
  return { font: `700 ${size}px system-ui`, color };
}
