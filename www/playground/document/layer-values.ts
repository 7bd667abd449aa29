// The values that are a layer's own and not its effect's. They take keys as parameters do, and outlast a change of effect.

import type { ParamValue } from "motefx";
import { boxInfo } from "../../generated/catalogue.js";
import type { Layer } from "../../generated/document.js";

/** Left, top, width and height, as shares of the frame. */
export type Box = NonNullable<Layer["box"]>;

export const WHOLE_BOX = boxInfo.default as Readonly<Box>;

type Values = Pick<Layer, "params" | "opacity" | "box">;

/** A shader's input that is called `box` keeps that name. */
export function isLayerValue({ params }: Pick<Layer, "params">, name: string): boolean {
  return name === "opacity" || (name === "box" && !Object.hasOwn(params, name));
}

/** Apart from its keys. Nothing for one that the effect animates. */
export function fixedValue(layer: Values, name: string): ParamValue | undefined {
  if (!isLayerValue(layer, name)) return layer.params[name];
  return name === "box" ? (layer.box ?? WHOLE_BOX) : layer.opacity;
}

export function setFixedValue(layer: Values, name: string, value: ParamValue): void {
  Object.assign(isLayerValue(layer, name) ? layer : layer.params, { [name]: value });
  if (`${layer.box}` === `${WHOLE_BOX}`) delete layer.box;
}

export function hasBox(layer: Layer): boolean {
  return isLayerValue(layer, "box") && !!(layer.box ?? layer.keys.box);
}

/** Whether it leaves some of the frame untouched. */
export function isConfined(layer: Layer): boolean {
  return hasBox(layer) || !!layer.clip;
}

/** Its keys, as those of the layer's own values and those of its effect's. */
export function splitKeys(layer: Pick<Layer, "params" | "keys">): Record<"own" | "ofEffect", Layer["keys"]> {
  const among = (isOwn: boolean): Layer["keys"] =>
    Object.fromEntries(Object.entries(layer.keys).filter(([name]) => isLayerValue(layer, name) === isOwn));
  return { own: among(true), ofEffect: among(false) };
}
