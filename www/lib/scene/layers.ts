// Gives a scene's layers to a widget's, under whatever the page has set.

import { overlayValues } from "../../generated/catalogue.js";
import type { ResolvedKeyframe, ResolvedLayer } from "../../generated/document.js";
import type { Values } from "../common/types.js";
import type { Effect } from "../engine/effect.js";
import { newId } from "../engine/id.js";
import { confiningAttributes } from "../layers/confinement.js";
import type { LayerState } from "../layers/layer-state.js";
import type { SceneMedia } from "./media.js";

const shaderNames = new WeakMap<Effect, string>();

/** Makes the shader ready for the layer, and returns the attributes that choose it or the effect. */
export function chooseEffect(
  layerState: LayerState,
  { effect, preset }: ResolvedLayer,
  shader: Effect | undefined,
): Record<"effect" | "shader" | "preset", string | undefined> {
  if (effect !== "shader") return { effect, shader: undefined, preset: preset ?? undefined };
  if (!shader) return { effect: undefined, shader: undefined, preset: undefined };
  const name = shaderNames.get(shader) ?? `scene:${newId()}`;
  shaderNames.set(shader, name);
  layerState.inherited.shaders = new Map([[name, shader]]);
  return { effect: undefined, shader: name, preset: undefined };
}

/** With no layer, it has only what the page gives. Over a page, one of our effects has no background. */
export function inheritValues(layerState: LayerState, layer: ResolvedLayer | undefined, isOverlaid: boolean): void {
  const { inherited, changedParams } = layerState;
  const isKept = ([name]: [string, unknown]): boolean =>
    !(isOverlaid && layer?.effect !== "shader" && name in overlayValues);
  const before = inherited.values;
  inherited.values = Object.fromEntries(Object.entries(layer?.params ?? {}).filter(isKept)) as Values;
  for (const name in { ...before, ...inherited.values }) if (layerState.info?.params[name]) changedParams.add(name);
  layerState.setAttribute("blend", layer?.blend ?? null);
  layerState.setAttribute("opacity", layer ? `${layer.opacity}` : null);
}

/** `others` go with the layer's own keyframes. */
export function motionOf(
  layer: ResolvedLayer,
  media: SceneMedia,
  others: readonly ResolvedKeyframe[] = [],
): Record<string, unknown> {
  const all = [...layer.keyframes, ...others].sort((one, other) => one.time - other.time);
  const keyframes = all.map(({ time, easing, values }) => ({ ...values, time, easing }));
  const clip = layer.clip === "source" ? layer.clip : layer.clip && media.locate(layer.clip).src;
  return {
    ...confiningAttributes({ ...layer, clip }),
    keyframes: keyframes.length ? keyframes : undefined,
    period: layer.periodS,
  };
}
