// What differs between two scenes, so that a change of one value sends one value.

import { FITTED_PICTURES } from "../../generated/catalogue.js";
import type { Picture, PointCloud } from "../pictures/picture.js";
import type { Scene, SceneLayer, Value } from "./scene.js";

export type Change =
  | [kind: "layer", layer: SceneLayer]
  | [kind: "code", layer: SceneLayer]
  | [kind: "value", layer: SceneLayer, index: number]
  | [kind: "mixing", layer: SceneLayer, firstImport: number]
  | [kind: "order" | "seed" | "framing" | "steps"]
  | [kind: "picture", slot: number, picture: Picture | undefined];

/** In the order that the engine takes them. With no scene before, it is everything. */
export function* changesBetween(before: Scene | undefined, scene: Scene): Generator<Change> {
  const old = before && slotsOf(before);
  const next = slotsOf(scene);
  for (const layer of scene.layers) {
    const was = before?.layers.find(({ id }) => id === layer.id);
    const first = next.firstImports.get(layer.id) as number;
    if (!was) yield ["layer", layer];
    if (!was || modelOf(scene) !== modelOf(before)) yield ["code", layer];
    for (const [index, value] of layer.values.entries()) {
      if (identityOf(value) !== identityOf(was?.values[index])) yield ["value", layer, index];
    }
    if (layer.blend !== was?.blend || first !== old?.firstImports.get(layer.id)) yield ["mixing", layer, first];
  }
  if (`${scene.layers.map(({ id }) => id)}` !== `${before?.layers.map(({ id }) => id)}`) yield ["order"];
  if (scene.seed !== before?.seed) yield ["seed"];
  if (JSON.stringify(scene.framing) !== JSON.stringify(before?.framing)) yield ["framing"];
  if (scene.steps !== before?.steps) yield ["steps"];
  for (let slot = 0; slot < Math.max(next.pictures.length, old?.pictures.length ?? 0); slot++) {
    if (next.pictures[slot] !== old?.pictures[slot]) yield ["picture", slot, next.pictures[slot]];
  }
}

export function modelOf(scene: Scene | undefined): PointCloud | undefined {
  return scene?.pictures.find((picture) => picture?.pointCloud)?.pointCloud;
}

function identityOf(value: Value): unknown {
  return Array.isArray(value) ? `${value}` : value;
}

/** The pictures that layers import come after those that are fitted to the widget. */
function slotsOf(scene: Scene): { pictures: (Picture | undefined)[]; firstImports: Map<number, number> } {
  const pictures = [...scene.pictures];
  const firstImports = new Map<number, number>();
  let slot = FITTED_PICTURES;
  for (const { id, effect } of scene.layers) {
    firstImports.set(id, effect.pictures?.length ? slot : 0);
    for (const picture of effect.pictures ?? []) pictures[slot++] = picture;
  }
  return { pictures, firstImports };
}
