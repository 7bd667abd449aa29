// The keyframes of all a widget's looks, as curves and as values.

import type { Values } from "../common/types.js";
import type { Curve, Scene, SceneLayer } from "../engine/scene.js";
import type { Look } from "../layers/layer-state.js";
import type { Directed } from "../playback/motion-controller.js";
import { cornersOf, valueAt } from "./curve.js";
import { type Keyframes, readKeyframes } from "./keyframes.js";
import { type Given, MAX_SECONDS } from "./parsed-attributes.js";
import { clamp, describeMix, tableOf, type Vector } from "./vectors.js";

export class Score {
  constructor(
    private readonly widget: Directed,
    private readonly given: Given,
  ) {}

  get #stack(): Directed["content"]["stack"] {
    return this.widget.content.stack;
  }

  /** The tag's `step` over time. */
  get stepCurve(): Curve | undefined {
    const { own } = this.#stack;
    return this.of(own)?.tracks.get(tableOf(own).length)?.curve([0], this.periodOf(own), this.widget.view.frame);
  }

  /** Seconds until all have ended, or have come round. */
  get lengthS(): number {
    return Math.max(
      ...this.#stack.all.map(
        (look) => (this.of(look)?.tracks.size ? this.periodOf(look) || this.of(look)?.lengthS : 0) ?? 0,
      ),
    );
  }

  /** They cannot be checked while their effect is on its way. */
  of(look: Look): Keyframes | undefined {
    const isTag = look === this.#stack.own;
    if (look.info || (isTag && look.isBlank))
      return this.given.read(look, "keyframes", (raw) => readKeyframes(raw, look, isTag), look.info);
  }

  /** An effect that has no such parameter still takes the attribute, and a layer with none has the tag's. */
  periodOf(look: Look): number {
    const own = Number(look.info?.params.period ? look.values(0).period : look.element?.getAttribute("period"));
    return clamp(own || 0, 0, MAX_SECONDS) || (look === this.#stack.own ? 0 : this.periodOf(this.#stack.own));
  }

  /** `plain` is the layer with no glides, whose values a first key that comes later starts from. */
  apply(look: Look, layer: SceneLayer, plain: SceneLayer = layer): SceneLayer {
    const [values, table] = [[...layer.values], tableOf(look)];
    for (const [index, curve] of this.#curves(look, plain)) {
      // The canvas cannot change size with every frame, so it has room for the most.
      const most = (): number => Math.max(...cornersOf(curve).map((timeS) => valueAt(curve, timeS)[0] ?? 0));
      values[index] = table[index]?.[0] === "bleed" && look.name ? [most()] : curve;
    }
    return { ...layer, values };
  }

  key(scene: Scene): Scene {
    const { looks } = this.#stack;
    return { ...scene, layers: scene.layers.map((layer, index) => this.apply(looks[index] as Look, layer)) };
  }

  values(look: Look, timeS: number): Values {
    if (!look.info || !this.of(look)) return {};
    const params = Object.entries(look.info.params);
    const curves = new Map(this.#curves(look, look.toLayer(this.widget.view.frame)));
    return Object.fromEntries(
      params.flatMap(([name, info], index) =>
        curves.has(index) ? [[name, describeMix(info, valueAt(curves.get(index) as Curve, timeS))]] : [],
      ),
    );
  }

  /** For reduced motion: the latest keyframe at which a picture is most whole. */
  get posterS(): number | undefined {
    const keyed = this.#stack.looks.filter((look) => this.of(look)?.tracks.size);
    const times = keyed.flatMap((look) =>
      [...(this.of(look)?.tracks.values() ?? [])].flatMap(({ keys }) => keys.map(({ timeS }) => timeS)),
    );
    const broken = (timeS: number): number =>
      keyed.reduce(
        (sum, look) => sum + (look.info?.params.progress?.driven ? Number(this.values(look, timeS).progress ?? 0) : 0),
        0,
      );
    return [...new Set(times)]
      .sort((a, b) => b - a)
      .map((timeS) => [timeS, broken(timeS)] as const)
      .sort((a, b) => a[1] - b[1])[0]?.[0];
  }

  #curves(look: Look, { values }: SceneLayer): [index: number, curve: Curve][] {
    const tracks = [...(this.of(look)?.tracks ?? [])].filter(([index]) => index < values.length);
    const periodS = tracks.length ? this.periodOf(look) : 0;
    return tracks.map(([index, track]) => [
      index,
      track.curve((values[index] as Vector | undefined) ?? [0], periodS, this.widget.view.frame),
    ]);
  }
}
