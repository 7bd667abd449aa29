// Gives the engine a widget's layers: all of a new one, and of any other only what has changed.

import { toEngineValue } from "../common/color.js";
import type { ParamValue } from "../common/types.js";
import type { Drawing } from "../engine/drawing.js";
import type { Effect } from "../engine/effect.js";
import type { LayerState } from "./layer-state.js";

/** What the motion controller adds to a layer. */
export interface LayerMotion {
  /** Seconds over which its changes glide, or 0. */
  tweenOf(layerState: LayerState): number;
  sendKeyframes(drawing: Drawing, layerState: LayerState, index: number): void;
}

export interface Destination {
  readonly drawing: Drawing;
  /** It is the widget's own drawing. Any other shows where glides end. */
  readonly isLive: boolean;
  readonly motion: LayerMotion | undefined;
}

export function sendLayers(layers: readonly LayerState[], destination: Destination): void {
  const { drawing, isLive, motion } = destination;
  drawing.keepLayers(layers.map(({ id }) => id));
  for (const [index, layerState] of layers.entries()) {
    const isNew = drawing.placeLayer(layerState.id, layerState.slot.effect as Effect, index);
    const tweenS = (isLive && motion?.tweenOf(layerState)) || 0;
    // What a layer starts with is no change, so it does not glide.
    if (!isNew) drawing.setTween(index, tweenS);
    sendSettings(layerState, index, isNew, drawing);
    sendParams(layerState, index, isNew, destination);
    drawing.setTween(index, tweenS);
    motion?.sendKeyframes(drawing, layerState, index);
    if (isLive) layerState.markSent();
  }
}

function sendSettings(layerState: LayerState, index: number, isNew: boolean, drawing: Drawing): void {
  const { changedSettings, presetName, isOverlaid, mixing, confinement } = layerState;
  if (isNew || changedSettings.has("preset")) drawing.call((widget) => widget.setPreset(index, presetName));
  if (isNew || changedSettings.has("overlay")) drawing.call((widget) => widget.setOverlay(index, isOverlaid));
  if (isNew || changedSettings.has("mixing"))
    drawing.call((widget) => widget.setMixing(index, mixing.blend, mixing.opacity));
  drawing.setLayerBox(index, confinement.box);
  drawing.setClip(index, confinement.clip, confinement.isInverted);
}

function sendParams(layerState: LayerState, index: number, isNew: boolean, destination: Destination): void {
  const { drawing, isLive } = destination;
  const { changedParams, glides, glideStarts, info } = layerState;
  const explicit = { ...layerState.inherited.values, ...layerState.explicit };
  const resolved = (name: string, value: ParamValue | undefined): ParamValue | undefined =>
    value && toEngineValue(info?.params[name], value);
  const set = (name: string, value: ParamValue | undefined): void =>
    drawing.call((widget) => widget.setParam(index, name, resolved(name, value)));

  for (const name of new Set([...(isNew ? Object.keys(explicit) : []), ...changedParams])) {
    const glide = isLive ? glides.get(name) : undefined;
    if (!glide) {
      const waitsAt = isLive ? glideStarts[name] : undefined;
      if (waitsAt === undefined || isNew) set(name, waitsAt ?? explicit[name]);
      continue;
    }
    if (isNew) set(name, glide.from);
    const { durationS, easing, startMs } = glide;
    const goal = resolved(name, explicit[name]);
    if (!drawing.call((widget) => widget.glideParam(index, name, goal, durationS, easing, startMs))) glide.end();
  }
}
