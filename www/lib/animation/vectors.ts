// Values as the engine takes them, up to four numbers each, and what lies between two of them.

import type { Reading } from "../../generated/catalogue.js";
import { toRgba } from "../common/color.js";
import type { ParamInfo, ParamValue } from "../common/types.js";
import { toVector } from "../common/values.js";
import type { LayerState } from "../layers/layer-state.js";
import { mixColors } from "./oklab.js";

export type Vector = readonly number[];

const OPACITY: ParamInfo = { type: "number", default: 1, min: 0, max: 1 };

/** What each of a layer's values in a scene is. */
export function tableOf(layerState: LayerState): [name: string, info: ParamInfo][] {
  return [...Object.entries(layerState.info?.params ?? {}), ["opacity", OPACITY]];
}

export function readingOf({ type, options, values }: ParamInfo): Reading {
  return options || values || type === "boolean" ? "choice" : type === "integer" ? "whole" : "smooth";
}

/** `probe` is an element in the widget's cascade. */
export function vectorOf(info: ParamInfo, value: ParamValue, probe: HTMLElement): Vector {
  return info.type === "color" ? toRgba(value as string, probe) : toVector(info, value);
}

/** An amount may overshoot, and the result stays in range. For a choice it is both options and the amount. */
export function mix(info: ParamInfo, from: Vector, to: Vector, amount: number): Vector {
  if (readingOf(info) === "choice") return [from[0] ?? 0, to[0] ?? 0, clamp(amount, 0, 1)];
  if (amount === 0 || amount === 1) return amount ? to : from;
  if (info.type === "color") return mixColors(from, to, amount);
  const { min, max } = info.type === "vector" ? {} : info;
  return from.map((start, index) => clamp(start + ((to[index] ?? 0) - start) * amount, min, max));
}

/** What `params` shows for a result of `mix`. */
export function describeMix(info: ParamInfo, vector: Vector): ParamValue {
  const [first = 0, second = 0, amount = 0] = vector;
  if (readingOf(info) === "choice") {
    const option = amount < 0.5 ? first : second;
    return info.options?.[option] ?? (info.type === "boolean" ? !!option : option);
  }
  if (info.type === "vector") return vector.slice(0, (info.default as Vector).length);
  if (info.type !== "color") return info.type === "integer" ? Math.round(first) : first;
  const bytes = vector.map((part) =>
    Math.round(part * 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${bytes.join("").replace(/(?<=.{6})ff$/, "")}`;
}

export function clamp(value: number, min = -Infinity, max = Infinity): number {
  return Math.min(Math.max(value, min), max);
}
