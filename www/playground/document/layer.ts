// One layer of a scene: its effect, its values, and what it remembers of the effects that it has had.

import type { EffectInfo, EffectName, Values } from "motefx";
import tables from "motefx/parameters.json" with { type: "json" };
import type { Effect, Layer, Look } from "../../generated/document.js";
import { splitKeys } from "./layer-values.js";
import { compiledOf } from "./shaders.js";

/** Also those that load on first use. */
export const effects = tables as Record<EffectName, EffectInfo>;

export type { Effect, Layer, Look } from "../../generated/document.js";

export type Tuning = Pick<Look, "preset" | "params">;

type Chosen = Pick<Layer, "effect" | "code" | "isHeld">;

/** A shader that is not running lets its picture through. */
const NOT_RUNNING: EffectInfo = { needsPicture: true, params: {}, presets: {} };

export function infoOf(layer: Chosen): EffectInfo {
  return layer.effect === "shader" ? (compiledOf(layer)?.info ?? NOT_RUNNING) : effects[layer.effect];
}

/** Whether its shader has an input that this attribute sets. */
export function takesAttribute(layer: Chosen, name: string): boolean {
  return Object.values(infoOf(layer).params).some(({ attribute }) => attribute === name);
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

/** The parameters in which one set of values differs from another. */
export function differingNames(one: Values, other: Values): string[] {
  return Object.keys({ ...one, ...other }).filter((name) => `${one[name]}` !== `${other[name]}`);
}

/** Every set of values that has been put aside, the newest first. */
export function tuningsOf({ tuned }: Look): Tuning[] {
  return tuned ? [{ preset: tuned.preset, params: tuned.params }, ...(tuned.older ?? [])] : [];
}

/** Values that the user has moved are put aside, with all that were before. Keys stay. */
export function applyPreset(layer: Layer, { preset, params }: Tuning): void {
  const differs = (one: Values, other: Values): boolean => differingNames(one, other).length > 0;
  const tunings = tuningsOf(layer).filter((each) => differs(each.params, layer.params));
  if (differs(layer.params, presetValues(layer))) tunings.unshift({ preset: layer.preset, params: layer.params });
  const [newest, ...older] = tunings.filter((each) => differs(each.params, params));
  const tuned = newest && { ...newest, older: older.length ? older : undefined };
  Object.assign(layer, { preset, params, tuned });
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

/** The look that it had is put aside, for when that effect is chosen again. Its opacity and its box are the layer's, keys and all. */
export function switchEffect(layer: Layer, effect: Effect, look: Look): void {
  const { preset, params, code, draft, isHeld, spare, tuned } = layer;
  const { own, ofEffect: keys } = splitKeys(layer);
  layer.earlier[layer.effect] = { preset, params, keys, code, draft, isHeld, spare, tuned };
  delete layer.earlier[effect];
  const cleared = { code: undefined, draft: undefined, isHeld: undefined, spare: undefined, tuned: undefined };
  Object.assign(layer, { effect }, cleared, look);
  layer.keys = { ...look.keys, ...splitKeys({ params: look.params, keys: own }).own };
}
