// The keyframes of all a widget's layers, as curves and as values.

import type { Values } from "../common/types.js";
import type { Curve, Scene, SceneLayer } from "../engine/scene.js";
import type { LayerState } from "../layers/layer-state.js";
import type { MotionHost } from "../playback/motion-controller.js";
import { cornersOf, valueAt } from "./curve.js";
import { type Keyframes, readKeyframes } from "./keyframes.js";
import { MAX_SECONDS, type ParsedAttributes } from "./parsed-attributes.js";
import { clamp, describeMix, tableOf, type Vector } from "./vectors.js";

export class KeyframeTracks {
  constructor(
    private readonly widget: MotionHost,
    private readonly parsed: ParsedAttributes,
  ) {}

  get #layerList(): MotionHost["content"]["layerList"] {
    return this.widget.content.layerList;
  }

  /** The tag's `step` over time. */
  get stepCurve(): Curve | undefined {
    const { own } = this.#layerList;
    return this.of(own)?.tracks.get(tableOf(own).length)?.curve([0], this.periodOf(own), this.widget.view.frame);
  }

  /** Seconds until all have ended, or have come round. */
  get lengthS(): number {
    return Math.max(
      ...this.#layerList.all.map(
        (layerState) =>
          (this.of(layerState)?.tracks.size ? this.periodOf(layerState) || this.of(layerState)?.lengthS : 0) ?? 0,
      ),
    );
  }

  /** They cannot be checked while their effect is on its way. */
  of(layerState: LayerState): Keyframes | undefined {
    const isTag = layerState === this.#layerList.own;
    if (layerState.info || (isTag && layerState.isBlank))
      return this.parsed.read(layerState, "keyframes", (raw) => readKeyframes(raw, layerState, isTag), layerState.info);
  }

  /** An effect that has no such parameter still takes the attribute, and a layer with none has the tag's. */
  periodOf(layerState: LayerState): number {
    const own = Number(
      layerState.info?.params.period ? layerState.values(0).period : layerState.element?.getAttribute("period"),
    );
    return (
      clamp(own || 0, 0, MAX_SECONDS) || (layerState === this.#layerList.own ? 0 : this.periodOf(this.#layerList.own))
    );
  }

  /** `plain` is the layer with no glides, whose values a first key that comes later starts from. */
  apply(layerState: LayerState, layer: SceneLayer, plain: SceneLayer = layer): SceneLayer {
    const values = [...layer.values];
    const table = tableOf(layerState);
    for (const [index, curve] of this.#curves(layerState, plain)) {
      // The canvas cannot change size with every frame, so it has room for the most.
      const most = (): number => Math.max(...cornersOf(curve).map((timeS) => valueAt(curve, timeS)[0] ?? 0));
      values[index] = table[index]?.[0] === "bleed" && layerState.name ? [most()] : curve;
    }
    return { ...layer, values };
  }

  applyKeyframes(scene: Scene): Scene {
    const { drawableLayers } = this.#layerList;
    return {
      ...scene,
      layers: scene.layers.map((layer, index) => this.apply(drawableLayers[index] as LayerState, layer)),
    };
  }

  values(layerState: LayerState, timeS: number): Values {
    if (!layerState.info || !this.of(layerState)) return {};
    const params = Object.entries(layerState.info.params);
    const curves = new Map(this.#curves(layerState, layerState.toLayer(this.widget.view.frame)));
    return Object.fromEntries(
      params.flatMap(([name, info], index) =>
        curves.has(index) ? [[name, describeMix(info, valueAt(curves.get(index) as Curve, timeS))]] : [],
      ),
    );
  }

  /** For reduced motion: the latest keyframe at which a picture is most whole. */
  get posterS(): number | undefined {
    const keyed = this.#layerList.drawableLayers.filter((layerState) => this.of(layerState)?.tracks.size);
    const times = keyed.flatMap((layerState) =>
      [...(this.of(layerState)?.tracks.values() ?? [])].flatMap(({ keys }) => keys.map(({ timeS }) => timeS)),
    );
    const broken = (timeS: number): number =>
      keyed.reduce(
        (sum, layerState) =>
          sum + (layerState.info?.params.progress?.driven ? Number(this.values(layerState, timeS).progress ?? 0) : 0),
        0,
      );
    return [...new Set(times)]
      .sort((a, b) => b - a)
      .map((timeS) => [timeS, broken(timeS)] as const)
      .sort((a, b) => a[1] - b[1])[0]?.[0];
  }

  #curves(layerState: LayerState, { values }: SceneLayer): [index: number, curve: Curve][] {
    const tracks = [...(this.of(layerState)?.tracks ?? [])].filter(([index]) => index < values.length);
    const periodS = tracks.length ? this.periodOf(layerState) : 0;
    return tracks.map(([index, track]) => [
      index,
      track.curve((values[index] as Vector | undefined) ?? [0], periodS, this.widget.view.frame),
    ]);
  }
}
