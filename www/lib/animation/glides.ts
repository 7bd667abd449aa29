// Decides which changes glide, by the options of `set` or by `tween`, and keeps their promises. The engine moves the values.

import { MAX_DURATION_S } from "../../generated/constants.js";
import { packEasing } from "../../generated/motion.js";
import type { GlideOptions } from "../common/types.js";
import { readNumber } from "../common/values.js";
import type { LayerState } from "../layers/layer-state.js";
import type { MotionHost } from "../playback/motion-controller.js";
import { readEasing } from "./easing.js";
import type { ParsedAttributes } from "./parsed-attributes.js";

export class Glides {
  /** Those that may have a glide under way. */
  readonly #layers = new Set<LayerState>();

  constructor(
    private readonly widget: MotionHost,
    private readonly parsed: ParsedAttributes,
  ) {}

  /** In seconds. A layer has the tag's unless it has its own. */
  tweenOf(layerState: LayerState): number {
    const { parsed, widget } = this;
    const tweenS = parsed.seconds(layerState, "tween") ?? parsed.seconds(widget.content.layerList.own, "tween");
    return (tweenS && !widget.playback.isHeldStill && tweenS) || 0;
  }

  /** These have just been set. Resolves when they have arrived or been overtaken. */
  async start(layerState: LayerState, names: readonly string[], { duration, easing }: GlideOptions): Promise<void> {
    const packed = this.parsed.attempt(() => packEasing(readEasing(easing ?? "ease")));
    const askedS =
      duration === undefined ? this.tweenOf(layerState) : readNumber("duration", duration, 0, MAX_DURATION_S);
    const durationS = packed && !this.widget.playback.isHeldStill ? askedS : 0;
    this.#layers.add(layerState);
    this.widget.sceneChanged();
    await Promise.all(names.map((name) => this.#glide(layerState, name, durationS, packed ?? packEasing("linear"))));
  }

  /** Ends the glides of every other layer. */
  keep(layers: readonly LayerState[]): void {
    for (const layerState of this.#layers) {
      if (layers.includes(layerState)) continue;
      layerState.endGlides();
      this.#layers.delete(layerState);
    }
  }

  #glide(layerState: LayerState, name: string, durationS: number, easing: Uint8Array): Promise<void> | undefined {
    const { widget } = this;
    const from = layerState.glideStarts[name];
    delete layerState.glideStarts[name];
    if (from === undefined || !layerState.info?.params[name]) return;
    layerState.glides.get(name)?.end();
    layerState.changedParams.add(name);
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        layerState.glides.delete(name);
        resolve();
      };
      const arrive = (): void => {
        const index = widget.drawing?.indexOf(layerState.id) ?? -1;
        if (index >= 0) widget.drawing?.call((drawn) => drawn.finishGlide(index, name));
        end();
      };
      // A timer, since a hidden tab has no frames.
      const timer = setTimeout(arrive, durationS * 1000);
      layerState.glides.set(name, { from, durationS, easing, startMs: performance.now(), end });
    });
  }
}
