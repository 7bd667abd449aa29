// Decides which changes glide, and how: by the options of `set`, or by `tween`.

import type { GlideOptions, Values } from "../common/types.js";
import { readNumber } from "../common/values.js";
import type { SceneLayer } from "../engine/scene.js";
import type { Look } from "../layers/layer-state.js";
import type { Directed } from "../playback/motion-controller.js";
import { type Easing, readEasing } from "./easing.js";
import { Glides, type Pace } from "./glides.js";
import { type Given, MAX_SECONDS } from "./parsed-attributes.js";
import { tableOf, type Vector, vectorOf } from "./vectors.js";

let ease: Easing | undefined;

export class Tweens {
  readonly glides: Glides;

  constructor(
    private readonly widget: Directed,
    private readonly given: Given,
  ) {
    this.glides = new Glides(widget.drawing?.sent?.layers ?? [], () => widget.sceneChanged());
  }

  /** A layer has the tag's unless it has its own. */
  of(look: Look): Pace | undefined {
    return this.#pace(this.given.seconds(look, "tween") ?? this.given.seconds(this.widget.content.stack.own, "tween"));
  }

  /** The layer as it is at this moment, once what has changed in it has set out. */
  apply(look: Look, layer: SceneLayer): SceneLayer {
    const { drawing } = this.widget;
    // What changes before the first frame is part of setting it up.
    const tween = drawing?.sent?.layers.some(({ id }) => id === layer.id) ? this.of(look) : undefined;
    const driven = (): Vector => [drawing?.progress(layer.id) ?? 0];
    this.glides.aim(look, layer, () => tween, undefined, driven);
    return this.glides.apply(look, layer);
  }

  values(look: Look): Values {
    if (this.of(look) || this.glides.isActive) this.apply(look, look.toLayer(this.widget.view.frame));
    return this.glides.values(look);
  }

  /** These have just been set. Resolves when they have arrived or been overtaken. */
  async start(look: Look, names: readonly string[], { duration, easing }: GlideOptions): Promise<void> {
    const [{ frame }, starts, tween] = [this.widget.view, new Map<number, Vector>(), this.of(look)];
    for (const [index, [name, info]] of tableOf(look).slice(0, -1).entries()) {
      const departure = look.departures[name];
      if (names.includes(name) && departure !== undefined) starts.set(index, vectorOf(info, departure, frame));
    }
    for (const name of names) delete look.departures[name];
    this.widget.sceneChanged();
    if (!look.info) return;
    const durationS = duration === undefined ? tween?.durationS : readNumber("duration", duration, 0, MAX_SECONDS);
    const pace = this.given.attempt(() => this.#pace(durationS, easing));
    await this.glides.aim(look, look.toLayer(frame), (index) => (starts.has(index) ? pace : tween), starts);
  }

  #pace(durationS: number | undefined, easing?: string): Pace | undefined {
    if (!durationS || this.widget.playback.isHeldStill) return;
    ease ??= readEasing("ease");
    return { durationS, easing: easing === undefined ? ease : readEasing(easing) };
  }
}
