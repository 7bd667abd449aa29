// The scene document, as docs/studio.md describes it.

import {
  type Attributes,
  type BlendMode,
  type EffectInfo,
  type EffectName,
  mixing,
  type ParamValue,
  settings,
  type Values,
} from "motefx";
import tables from "motefx/parameters.json" with { type: "json" };
import type { Picture } from "./files.js";
import { compiledOf, hasCompiled } from "./shaders.js";

export const VERSION = 1;
export const MAX_LAYERS = 8;
export const MAX_CODE = 500_000;
export const MAX_TEXT = 500;

/** Also those that load on first use. */
export const effects = tables as Record<EffectName, EffectInfo>;

export const CHOICES = {
  aspect: ["16:9", "3:2", "1:1", "4:5", "9:16", "3:1"],
  backdrop: ["dark", "light", "checked"],
  fit: settings.fit.options as readonly Attributes["fit"][],
  trigger: settings.trigger.options as readonly Attributes["trigger"][],
  blend: mixing.blend.options as readonly BlendMode[],
} as const;

export interface Layer {
  effect: EffectName | "shader";
  /** For a shader: the last code that compiled, and any later text that has not. */
  code?: string;
  draft?: string;
  /** Both came from elsewhere, and wait for a click. */
  isHeld?: boolean;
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

export function infoOf(layer: Pick<Layer, "effect" | "code" | "isHeld">): EffectInfo {
  return layer.effect === "shader" ? compiledOf(layer).info : effects[layer.effect];
}

/** Every value that a preset gives. One that the effect animates is left out. */
export function presetValues(layer: Pick<Layer, "effect" | "preset" | "code" | "isHeld">): Values {
  const { params, presets } = infoOf(layer);
  const fixed = Object.entries(params).filter(([, info]) => !info.driven);
  return { ...Object.fromEntries(fixed.map(([name, info]) => [name, info.default])), ...presets[layer.preset ?? ""] };
}

export function newLayer(effect: EffectName, preset: string | null = null): Layer {
  return {
    effect,
    preset,
    blend: "normal",
    opacity: 1,
    params: presetValues({ effect, preset }),
    code: undefined,
    draft: undefined,
    isHeld: undefined,
  };
}

export function shaderLayer(code: string): Layer {
  return {
    ...newLayer("haze"),
    effect: "shader",
    code,
    params: presetValues({ effect: "shader", preset: null, code }),
  };
}

/** Every value for this code: those given where it has an input that takes them, and its defaults for the rest. */
function valuesFor(code: string, given: [string, ParamValue][]): Values {
  const layer = shaderLayer(code);
  const shapeOf = (value: unknown): unknown => (Array.isArray(value) ? value.length : typeof value);
  const fitting = given.filter(([name, value]) => shapeOf(value) === shapeOf(infoOf(layer).params[name]?.default));
  return { ...layer.params, ...Object.fromEntries(fitting) };
}

/** Gives a shader layer new code. Values that the user has moved stay, if their inputs do. */
export function adoptCode(layer: Layer, code: string): void {
  const [before, old, next] = [presetValues(layer), infoOf(layer).params, compiledOf({ code }).info.params];
  // Code that never ran has no inputs to compare with.
  const keeps = (name: string): boolean => !old[name] || old[name].type === next[name]?.type;
  const moved = Object.entries(layer.params).filter(([name, value]) => keeps(name) && `${value}` !== `${before[name]}`);
  Object.assign(layer, { code, draft: undefined, params: valuesFor(code, moved) });
}

/** Lets a stored shader run, once its code has been tried. Code that failed becomes a draft, which shows why. */
export function releaseShader(layer: Layer): void {
  layer.isHeld = undefined;
  if (hasCompiled(layer.code)) layer.params = valuesFor(layer.code as string, Object.entries(layer.params));
  else layer.draft ??= layer.code;
}

export function newScene(): Scene {
  const layout = { aspect: "3:2", backdrop: "dark", fit: "cover", seed: 0, speed: 1, trigger: "loop" } as const;
  return { motefx: VERSION, ...layout, picture: { kind: "sample" }, behind: false, layers: [newLayer("explode")] };
}

/** The picture, if the scene shows one. */
export function shownPicture({ layers, behind, picture }: Scene): Picture | undefined {
  return behind || infoOf(layers[0]).needsPicture ? picture : undefined;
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
