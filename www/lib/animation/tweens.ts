// Decides which changes glide, and how: by the options of `set`, or by `tween`.

import type { GlideOptions, Values } from "../common/types.js";
import { readNumber } from "../common/values.js";
import type { SceneLayer } from "../engine/scene.js";
import type { LayerState } from "../layers/layer-state.js";
import type { MotionHost } from "../playback/motion-controller.js";
import { type Easing, readEasing } from "./easing.js";
import { Glides, type Pace } from "./glides.js";
import { MAX_SECONDS, type ParsedAttributes } from "./parsed-attributes.js";
import { tableOf, type Vector, vectorOf } from "./vectors.js";

let ease: Easing | undefined;

export class Tweens {
  readonly glides: Glides;

  constructor(
    private readonly widget: MotionHost,
    private readonly parsed: ParsedAttributes,
  ) {
    this.glides = new Glides(widget.drawing?.sent?.layers ?? [], () => widget.sceneChanged());
  }

  /** A layer has the tag's unless it has its own. */
  of(layerState: LayerState): Pace | undefined {
    return this.#pace(
      this.parsed.seconds(layerState, "tween") ?? this.parsed.seconds(this.widget.content.layerList.own, "tween"),
    );
  }

  /** The layer as it is at this moment, once what has changed in it has set out. */
  apply(layerState: LayerState, layer: SceneLayer): SceneLayer {
    const { drawing } = this.widget;
    // What changes before the first frame is part of setting it up.
    const tween = drawing?.sent?.layers.some(({ id }) => id === layer.id) ? this.of(layerState) : undefined;
    const driven = (): Vector => [drawing?.progress(layer.id) ?? 0];
    this.glides.retarget(layerState, layer, () => tween, undefined, driven);
    return this.glides.apply(layerState, layer);
  }

  values(layerState: LayerState): Values {
    if (this.of(layerState) || this.glides.isActive) this.apply(layerState, layerState.toLayer(this.widget.view.frame));
    return this.glides.values(layerState);
  }

  /** These have just been set. Resolves when they have arrived or been overtaken. */
  async start(layerState: LayerState, names: readonly string[], { duration, easing }: GlideOptions): Promise<void> {
    const { frame } = this.widget.view;
    const starts = new Map<number, Vector>();
    const tween = this.of(layerState);
    for (const [index, [name, info]] of tableOf(layerState).slice(0, -1).entries()) {
      const start = layerState.glideStarts[name];
      if (names.includes(name) && start !== undefined) starts.set(index, vectorOf(info, start, frame));
    }
    for (const name of names) delete layerState.glideStarts[name];
    this.widget.sceneChanged();
    if (!layerState.info) return;
    const durationS = duration === undefined ? tween?.durationS : readNumber("duration", duration, 0, MAX_SECONDS);
    const pace = this.parsed.attempt(() => this.#pace(durationS, easing));
    await this.glides.retarget(
      layerState,
      layerState.toLayer(frame),
      (index) => (starts.has(index) ? pace : tween),
      starts,
    );
  }

  #pace(durationS: number | undefined, easing?: string): Pace | undefined {
    if (!durationS || this.widget.playback.isHeldStill) return;
    ease ??= readEasing("ease");
    return { durationS, easing: easing === undefined ? ease : readEasing(easing) };
  }
}
