// Warns of an attribute that does nothing, and was probably meant to. Any other unknown one is the page's own affair.

import { effectsByAttribute } from "../../generated/catalogue.js";
import { FIXED_ATTRIBUTES, GLOBAL_ATTRIBUTES, LAYER_ATTRIBUTES, YIELDING_ATTRIBUTES } from "../common/attributes.js";
import { logError } from "../common/errors.js";
import type { Drawing } from "../engine/drawing.js";
import type { LayerState } from "../layers/layer-state.js";
import type { Sources } from "../sources/sources.js";

/** Every effect takes `period`, for its keyframes. `colors` counts only where the effect has colours. */
const GENERAL = [...FIXED_ATTRIBUTES, ...YIELDING_ATTRIBUTES, ...LAYER_ATTRIBUTES, "period"].filter(
  (name) => name !== "colors",
);
const USE_CLIP = "Use clip to show any effect inside a picture.";
/** Any shorter name is a letter away from too many others. */
const SHORTEST_SLIP = 4;

/** Those that have been looked at, and the effect that it had then. */
const checked = new WeakMap<LayerState, { id: number; names: Set<string> }>();

export function warnOfAttributes(layerState: LayerState): void {
  const { element, id, info, slot } = layerState;
  if (!element || !info || slot.loading) return;
  const known = checked.get(layerState);
  const { names } = known?.id === id ? known : { names: new Set<string>() };
  checked.set(layerState, { id, names });
  for (const name of element.getAttributeNames().filter((name) => !names.has(name))) {
    names.add(name);
    const advice = adviceOn(name, layerState);
    if (advice)
      logError(new Error(`The attribute ${name} does nothing in ${layerState.name || "this shader"}. ${advice}`));
  }
}

/** The mask that each was last warned of. */
const idleMasks = new WeakMap<Sources, unknown>();

export function warnOfMask(sources: Sources, drawing: Drawing | undefined): void {
  const mask = sources.given.mask ?? sources.named.mask;
  if (!mask || idleMasks.get(sources) === mask || drawing?.call((widget) => widget.readsMask) !== false) return;
  idleMasks.set(sources, mask);
  logError(new Error(`The mask does nothing, since only haze and a shader's third picture read it. ${USE_CLIP}`));
}

function adviceOn(name: string, layerState: LayerState): string | undefined {
  if (name === "mask" && layerState.element?.localName === "mote-layer") return `It belongs on the tag. ${USE_CLIP}`;
  const valid = [...layerState.attributes.map(([attribute]) => attribute), ...GENERAL];
  // Frameworks mark their own with a sign, as in :count and @error.
  if (valid.includes(name) || GLOBAL_ATTRIBUTES.includes(name) || !/^[a-z][\w-]*$/.test(name)) return;
  if (name === "background" && valid.includes("top")) return "Use top and bottom.";
  const others = layerState.name && Object.hasOwn(effectsByAttribute, name) && effectsByAttribute[name];
  if (others) return `It is a parameter of ${others}.`;
  const isSame = (other: string): boolean => plain(other) === plain(name);
  const isClose = (other: string): boolean => name.length >= SHORTEST_SLIP && isSlip(plain(name), plain(other));
  const meant = valid.find(isSame) ?? valid.find(isClose);
  return meant && `Did you mean ${meant}?`;
}

function plain(name: string): string {
  return name.replace(/[-_]/g, "").replace("colour", "color");
}

/** Whether one letter was added, left out, changed or swapped with its neighbour. */
function isSlip(one: string, other: string): boolean {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  const agrees = (skipped: number, othersSkipped: number): boolean =>
    one.slice(at + skipped) === other.slice(at + othersSkipped);
  const isSwap = one[at] === other[at + 1] && one[at + 1] === other[at] && agrees(2, 2);
  return agrees(1, 0) || agrees(0, 1) || agrees(1, 1) || isSwap;
}
