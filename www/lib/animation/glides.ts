// Values on their way to what they were set to. They go by the wall clock, so they also arrive in a paused player.

import type { ParamInfo, Values } from "../common/types.js";
import type { SceneLayer, Value } from "../engine/scene.js";
import type { LayerState } from "../layers/layer-state.js";
import { constant } from "./curve.js";
import { type Easing, ease } from "./easing.js";
import { describeMix, mix, readingOf, tableOf, type Vector } from "./vectors.js";

/** On the way between two values, these would shake the whole picture. */
const SUDDEN = ["period", "bleed"];

export interface Pace {
  durationS: number;
  easing: Easing;
}

interface Glide extends Pace {
  /** As `mix` gives it. */
  from: Vector;
  startMs: number;
  end(): void;
}

interface LayerGlides {
  /** The values that were last asked for. */
  goals: readonly Value[];
  /** By index among those. */
  glides: Map<number, Glide>;
}

export class Glides {
  /** By the layer's id, which changes with its effect. */
  readonly #byLayer = new Map<number, LayerGlides>();

  /** `shown` is what was on the screen until now. */
  constructor(
    shown: readonly SceneLayer[],
    private readonly onEnd: () => void,
  ) {
    for (const { id, values } of shown) this.#byLayer.set(id, { goals: values, glides: new Map() });
  }

  get isActive(): boolean {
    return [...this.#byLayer.values()].some(({ glides }) => glides.size);
  }

  /**
   * Takes up a layer's new values. Each that has changed, or is in `starts`, glides if it has a pace. `starts` gives
   * where from, for a value that is not gliding already, and `driven` for one that the effect was animating. Resolves
   * when all of those have arrived or been overtaken.
   */
  async retarget(
    layerState: LayerState,
    layer: SceneLayer,
    paceOf: (index: number) => Pace | undefined,
    starts?: Map<number, Vector>,
    driven?: () => Vector,
  ): Promise<void> {
    const layerGlides = this.#byLayer.get(layer.id) ?? { goals: layer.values, glides: new Map<number, Glide>() };
    const before = layerGlides.goals;
    const ends: Promise<void>[] = [];
    for (const [index, [name, info]] of tableOf(layerState).entries()) {
      const goal = layer.values[index];
      const old = layerGlides.glides.get(index);
      if (`${goal}` === `${before[index]}` && !starts?.has(index)) continue;
      const rest = starts?.get(index) ?? (before[index] as Vector | undefined) ?? driven?.();
      const from = old ? placeOf(info, old, before[index] as Vector) : rest && mix(info, rest, rest, 0);
      old?.end();
      const pace = paceOf(index);
      if (from && goal && pace?.durationS && !SUDDEN.includes(name))
        ends.push(this.#start(layerGlides, index, from, pace));
    }
    this.#byLayer.set(layer.id, Object.assign(layerGlides, { goals: layer.values }));
    await Promise.all(ends);
  }

  /** The layer as it is at this moment. */
  apply(layerState: LayerState, layer: SceneLayer): SceneLayer {
    const values = [...layer.values];
    for (const [index, , info, place] of this.#places(layerState))
      values[index] = readingOf(info) === "smooth" ? place : constant(place, readingOf(info));
    return { ...layer, values };
  }

  values(layerState: LayerState): Values {
    const params = this.#places(layerState).filter(([, name]) => layerState.info?.params[name]);
    return Object.fromEntries(params.map(([, name, info, place]) => [name, describeMix(info, place)]));
  }

  /** Ends the glides of every other layer. */
  keep(layers: readonly LayerState[]): void {
    for (const [id, { glides }] of this.#byLayer) {
      if (layers.some((layerState) => layerState.id === id)) continue;
      for (const glide of glides.values()) glide.end();
      this.#byLayer.delete(id);
    }
  }

  #places(layerState: LayerState): [index: number, name: string, info: ParamInfo, place: Vector][] {
    const layerGlides = this.#byLayer.get(layerState.id);
    const table = tableOf(layerState);
    return [...(layerGlides?.glides ?? [])].map(([index, glide]) => {
      const [name, info] = table[index] as [string, ParamInfo];
      return [index, name, info, placeOf(info, glide, layerGlides?.goals[index] as Vector)];
    });
  }

  #start({ glides }: LayerGlides, index: number, from: Vector, pace: Pace): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        glides.delete(index);
        this.onEnd();
        resolve();
      };
      // A timer, since a hidden tab has no frames.
      const timer = setTimeout(end, pace.durationS * 1000);
      glides.set(index, { ...pace, from, startMs: performance.now(), end });
    });
  }
}

function placeOf(info: ParamInfo, { from, startMs, durationS, easing }: Glide, goal: Vector): Vector {
  const amount = ease(easing, (performance.now() - startMs) / 1000 / durationS);
  if (readingOf(info) !== "choice") return mix(info, from, goal, amount);
  // A choice that was between two options first finishes with one of them: the goal, or else the nearer.
  const [left = 0, right = 0, between = 0] = from;
  const via = goal[0] === left || (goal[0] !== right && between < 0.5) ? 0 : 1;
  const option = via ? right : left;
  const detour = Math.abs(via - between);
  const gone = amount * (detour + Number(option !== goal[0]));
  if (gone < detour) return mix(info, [left], [right], between + (via ? gone : -gone));
  return mix(info, [option], goal, gone - detour);
}
