// The keyframes of all a widget's layers.

import { MAX_DURATION_S } from "../../generated/constants.js";
import type { Drawing } from "../engine/drawing.js";
import type { LayerList } from "../layers/layer-list.js";
import type { LayerState } from "../layers/layer-state.js";
import type { MotionHost } from "../playback/motion-controller.js";
import { KeyframeList } from "./keyframes.js";
import type { ParsedAttributes } from "./parsed-attributes.js";

export class KeyframeTracks {
  constructor(
    private readonly widget: MotionHost,
    private readonly parsed: ParsedAttributes,
  ) {}

  get #layerList(): LayerList {
    return this.widget.content.layerList;
  }

  /** Seconds until all have ended, or have come round. */
  get lengthS(): number {
    const keyed = this.#layerList.all.filter((layerState) => this.#keysAnything(layerState));
    return Math.max(0, ...keyed.map((layerState) => this.periodOf(layerState) || this.#ownLength(layerState)));
  }

  /** Whether a layer that is drawn has any. */
  get areDrawn(): boolean {
    return this.#layerList.drawableLayers.some((layerState) => this.#keysAnything(layerState));
  }

  /** They cannot be checked while their effect is on its way. */
  of(layerState: LayerState): KeyframeList | undefined {
    const isTag = layerState === this.#layerList.own;
    const read = (raw: unknown): KeyframeList =>
      new KeyframeList(raw, layerState, isTag, (error) => this.parsed.report(error));
    if (layerState.info || (isTag && layerState.isBlank && !layerState.has("scene")))
      return this.parsed.read(layerState, "keyframes", read, layerState.info);
  }

  /** An effect that has no such parameter still takes the attribute, and a layer with none has the tag's. */
  periodOf(layerState: LayerState): number {
    const { own } = this.#layerList;
    const given = layerState.info?.params.period
      ? layerState.values().period
      : (layerState.element?.getAttribute("period") ?? layerState.motionOf("period"));
    const periodS = Math.min(Number(given), MAX_DURATION_S);
    return periodS > 0 ? periodS : layerState === own ? 0 : this.periodOf(own);
  }

  send(drawing: Drawing, layerState: LayerState, index: number): void {
    const keyframes = this.of(layerState)?.checked;
    drawing.setKeyframes(index, keyframes, keyframes ? this.periodOf(layerState) : 0);
  }

  #keysAnything(layerState: LayerState): boolean {
    return this.of(layerState)?.checked.isEmpty === false;
  }

  #ownLength(layerState: LayerState): number {
    return this.of(layerState)?.checked.lengthS ?? 0;
  }
}
