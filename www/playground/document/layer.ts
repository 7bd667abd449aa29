// One layer of a scene: its effect, its values, and what it remembers of the effects that it has had.

import {
  type BlendMode,
  type EffectInfo,
  type EffectName,
  mixing,
  type ParamInfo,
  type ParamValue,
  type Values,
} from "motefx";
import tables from "motefx/parameters.json" with { type: "json" };
import type { Key, Keys } from "./keys.js";
import { compile, compiledOf } from "./shaders.js";

/** Also those that load on first use. */
export const effects = tables as Record<EffectName, EffectInfo>;

export type Effect = EffectName | "shader";

export interface Look {
  /** Only a label, and the base that copied code starts from: `params` holds every value. */
  preset: string | null;
  params: Values;
  /** A keyed value wins over the one in `params`. */
  keys: Keys;
  /** For a shader: the last code that compiled, and any later text that has not. */
  code?: string;
  draft?: string;
  /** Both came from elsewhere, and wait for a click. */
  isHeld?: boolean;
  /** The user's own values, as they were when a preset last took their place. */
  tuned?: Pick<Look, "preset" | "params">;
}

export interface Layer extends Look {
  effect: Effect;
  blend: BlendMode;
  opacity: number;
  earlier: Partial<Record<Effect, Look>>;
}

type Chosen = Pick<Layer, "effect" | "code" | "isHeld">;

/** A shader that is not running lets its picture through. */
const NOT_RUNNING: EffectInfo = { needsPicture: true, params: {}, presets: {} };

export function infoOf(layer: Chosen): EffectInfo {
  return layer.effect === "shader" ? (compiledOf(layer)?.info ?? NOT_RUNNING) : effects[layer.effect];
}

/** Whether it runs from 0 to 1, by the clock or by the trigger. */
export function hasProgress(layer: Layer): boolean {
  return !!infoOf(layer).params.progress?.driven;
}

/** The user has set its progress, so it does not run. */
export function holdsProgress(layer: Layer): boolean {
  return hasProgress(layer) && layer.params.progress !== undefined && !layer.keys.progress;
}

/** Every value that a preset gives. One that the effect animates is left out. */
export function presetValues(layer: Chosen & Pick<Layer, "preset">): Values {
  const { params, presets } = infoOf(layer);
  const fixed = Object.entries(params).filter(([, info]) => !info.driven);
  return { ...Object.fromEntries(fixed.map(([name, info]) => [name, info.default])), ...presets[layer.preset ?? ""] };
}

export function presetLook(effect: EffectName, preset: string | null = null): Look {
  return { preset, params: presetValues({ effect, preset }), keys: {} };
}

/** Values that the user has moved are put aside. Keys stay. */
export function applyPreset(layer: Layer, look: Pick<Look, "preset" | "params">): void {
  const { preset, params } = layer;
  const usual = presetValues(layer);
  if (Object.entries(params).some(([name, value]) => `${value}` !== `${usual[name]}`)) layer.tuned = { preset, params };
  Object.assign(layer, { preset: look.preset, params: look.params });
}

export function shaderLook(code: string): Look {
  return { preset: null, params: presetValues({ effect: "shader", preset: null, code }), keys: {}, code };
}

export function newLayer(effect: EffectName, preset: string | null = null): Layer {
  return { effect, blend: "normal", opacity: 1, ...presetLook(effect, preset), earlier: {} };
}

/** The layer's shader, whether it is the present effect or an earlier one. */
export function shaderOf(layer: Layer): Look | undefined {
  return layer.effect === "shader" ? layer : layer.earlier.shader;
}

/** The look that it had is put aside, for when that effect is chosen again. Its opacity is the layer's, keys and all. */
export function switchEffect(layer: Layer, effect: Effect, look: Look): void {
  const { preset, params, code, draft, isHeld, tuned } = layer;
  const { opacity, ...keys } = layer.keys;
  layer.earlier[layer.effect] = { preset, params, keys, code, draft, isHeld, tuned };
  delete layer.earlier[effect];
  Object.assign(layer, { effect, code: undefined, draft: undefined, isHeld: undefined, tuned: undefined }, look);
  layer.keys = { ...look.keys, ...(opacity && { opacity }) };
}

/** The value as the input can take it, if it can. */
function fitted(
  { type, default: usual, min = -Infinity, max = Infinity, options, values }: ParamInfo,
  value: ParamValue,
): ParamValue | undefined {
  const menu: readonly ParamValue[] | undefined = options ?? values;
  if (menu) return menu.includes(value) ? value : undefined;
  const shapeOf = (each: ParamValue): unknown => (Array.isArray(each) ? each.length : typeof each);
  if (shapeOf(value) !== shapeOf(usual) || (type === "color" && !`${value}`.startsWith("#"))) return undefined;
  return typeof value === "number"
    ? Math.min(Math.max(type === "integer" ? Math.round(value) : value, min), max)
    : value;
}

/** Every value for code that has compiled: those given where it has an input that takes them, or else its defaults. */
function valuesFor(code: string, given: [string, ParamValue][]): Values {
  const inputs = infoOf({ effect: "shader", code }).params;
  const { params } = shaderLook(code);
  for (const [name, value] of given) {
    const taken = Object.hasOwn(inputs, name) ? fitted(inputs[name] as ParamInfo, value) : undefined;
    if (taken !== undefined) params[name] = taken;
  }
  return params;
}

/** The keys that code which has compiled has inputs for. */
function keysFor(code: string, given: Keys): Keys {
  const inputs: EffectInfo["params"] = { ...infoOf({ effect: "shader", code }).params, opacity: mixing.opacity };
  const tracks = Object.entries(given).map(([name, track]): [string, Key[]] => [
    name,
    track.flatMap((key) => {
      const value = Object.hasOwn(inputs, name) ? fitted(inputs[name] as ParamInfo, key.value) : undefined;
      return value === undefined ? [] : { ...key, value };
    }),
  ]);
  return Object.fromEntries(tracks.filter(([, track]) => track.length));
}

/** Gives a shader layer new code. A value that the user had moved in `from` stays, unless its input has become another. */
export function adoptCode(layer: Layer, code: string, from: Layer): void {
  const old = infoOf(from).params;
  const next = infoOf({ effect: "shader", code }).params;
  const stays = ([name, value]: [string, ParamValue]): boolean => {
    const before = old[name];
    const after = next[name];
    // Code that never ran has no inputs to compare with.
    if (!before) return true;
    const isMoved = before.driven || `${value}` !== `${before.default}`;
    return isMoved && before.type === after?.type && `${before.default}` === `${after.default}`;
  };
  const params = valuesFor(code, Object.entries(from.params).filter(stays));
  Object.assign(layer, { code, draft: undefined, params, keys: keysFor(code, from.keys) });
}

/** A stored shader, ready to run unless it is held. Code that fails becomes a draft, which shows why. */
export async function compiledLook<Shader extends Look>(look: Shader): Promise<Shader> {
  const { code, draft = code, params, keys, isHeld } = look;
  if (code === undefined || isHeld) return look;
  return compile(code).then(
    () => ({ ...look, params: valuesFor(code, Object.entries(params)), keys: keysFor(code, keys) }),
    () => ({ ...look, draft }),
  );
}
