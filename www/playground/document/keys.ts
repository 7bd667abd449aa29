// A layer's keys: for each keyed value, what it is at some times.

import type { EffectInfo, ParamValue } from "motefx";
import type { Key, KeyEasing, Layer, Look } from "../../generated/document.js";
import { Keyframes } from "../../generated/motion.js";
import type { EffectInfo as EngineInfo } from "../../generated/types.js";
import { fixedValue, setFixedValue } from "./layer-values.js";

export type { Key };

/** Their names, and their CSS. */
export const EASINGS = {
  smooth: "ease-in-out",
  linear: "linear",
  "speed up": "ease-in",
  "slow down": "ease-out",
  overshoot: "cubic-bezier(0.3, 1.6, 0.6, 1)",
  hold: "step-end",
} as const satisfies Record<string, KeyEasing>;

/** By the name of a parameter, or `opacity` or `box`. Each list is in order of time, and none is empty. */
export type Keys = Look["keys"];

interface Keyed {
  keys: Keys;
}

export function trackOf({ keys }: Keyed, name: string): Key[] {
  return Object.hasOwn(keys, name) ? (keys[name] as Key[]) : [];
}

export function hasKeys({ keys }: Keyed): boolean {
  return Object.keys(keys).length > 0;
}

export function countKeys({ keys }: Keyed): number {
  return Object.values(keys).flat().length;
}

export function keyAt(layer: Keyed, name: string, timeS: number): Key | undefined {
  return trackOf(layer, name).find(({ time }) => time === timeS);
}

/** It takes the place of any at its time. */
export function putKey(layer: Keyed, name: string, key: Key): void {
  layer.keys[name] = inserted(trackOf(layer, name), key);
}

/** The track with this value at this time. A key that was there keeps its easing. */
export function withKey(track: Key[], time: number, value: ParamValue): Key[] {
  return inserted(track, { easing: EASINGS.smooth, ...track.find((key) => key.time === time), time, value });
}

function inserted(track: Key[], key: Key): Key[] {
  return [...track.filter(({ time }) => time !== key.time), key].sort((a, b) => a.time - b.time);
}

/** The last to go leaves its value behind, so that nothing jumps. */
export function removeKey(layer: Layer, name: string, timeS: number): void {
  const key = keyAt(layer, name, timeS);
  const others = trackOf(layer, name).filter(({ time }) => time !== timeS);
  if (others.length) layer.keys[name] = others;
  else if (key) {
    delete layer.keys[name];
    // A progress that stayed set would stop the effect.
    if (fixedValue(layer, name) !== undefined) setFixedValue(layer, name, key.value);
  }
}

/** As the engine has it, for a track as it plays. Numbers are rounded, since they are shown. */
export function valueAt({ params }: EffectInfo, name: string, track: Key[], timeS: number): ParamValue {
  const keyed = track.findLast(({ time }) => time <= timeS);
  if (keyed && (keyed.time === timeS || keyed === track.at(-1))) return keyed.value;
  const keyframes = new Keyframes({ params, presets: {}, needsPicture: false } as EngineInfo, false);
  for (const { time, easing, value } of track) keyframes.push(time, easing, [name], [value]);
  const value = keyframes.valuesAt(timeS)[name] as ParamValue;
  keyframes.free();
  const rounded = (number: number): number => Number(number.toPrecision(4));
  if (typeof value === "number") return rounded(value);
  return typeof value === "object" ? value.map(rounded) : value;
}
