// A widget's effects from the bottom up: its own, if it has one, and then its layers.

import { attachingEffects } from "../../generated/catalogue.js";
import { MAX_LAYERS } from "../../generated/constants.js";
import { LAYER_ATTRIBUTES } from "../common/attributes.js";
import { failure, type MoteFxError } from "../common/errors.js";
import { MAX_WIDGET_IMPORTS } from "../common/limits.js";
import type { LayerOptions } from "../common/types.js";
import type { Effect } from "../engine/effect.js";
import { confiningAttributes } from "./confinement.js";
import { LayerState } from "./layer-state.js";

export class LayerList {
  readonly own: LayerState;
  /** As given to `layers`, which wins over child elements. */
  described: readonly LayerOptions[] | null = null;
  /** A scene file's, above its bottom one. Child elements lie over them. */
  inherited: readonly LayerState[] = [];
  #describedLayers: LayerState[] = [];
  #layers: LayerState[] = [];

  constructor(
    private readonly onChange: () => void,
    styled: Element,
    element?: Element,
  ) {
    this.own = new LayerState(onChange, styled, element);
  }

  /** Takes layers as plain objects. Each carries on from one that had its effect, so a reorder restarts nothing. */
  describe(layers: readonly LayerOptions[] | null): void {
    if (layers && !(Array.isArray(layers) && layers.every(Boolean))) {
      throw failure("invalid-value", 'layers is a list, such as [{ effect: "haze" }].');
    }
    const spare = [...this.#describedLayers];
    this.#describedLayers = (layers ?? []).map((layer) => {
      const index = spare.findIndex((old) => (layer.shader ? old.url : old.name === layer.effect));
      const layerState = (index >= 0 && spare.splice(index, 1)[0]) || new LayerState(this.onChange, this.own.styled);
      for (const name of LAYER_ATTRIBUTES)
        layerState.setAttribute(name, [layer[name as "effect"]].flat().join(" ") || null);
      layerState.motion.keyframes = layer.keyframes;
      // Its `params` are apart from these, so no input of a shader can take them.
      layerState.inherited.motion = confiningAttributes(layer);
      layerState.confinement.slot.retry();
      const values = { ...(layer.colors && { colors: layer.colors }), ...layer.params };
      if (layerState.info || layerState.slot.loading) layerState.set(values, true);
      return layerState;
    });
    this.described = layers;
  }

  /** Returns whether the list, or the clip of one in it, is now another. */
  refresh(children: LayerState[]): boolean {
    const before = this.#layers;
    const layers = this.described ? this.#describedLayers : [...this.inherited, ...children];
    this.#layers = layers;
    for (const layerState of before) if (!layers.includes(layerState)) layerState.suspend();
    for (const layerState of this.all) {
      layerState.slot.resume(false);
      layerState.setOverlaid(this.own.has("overlay"));
    }
    for (const { confinement } of layers) confinement.ofTag = this.own.isBlank ? this.own.confinement : undefined;
    const hasNewClip = this.all.map(({ confinement }) => confinement.refreshClip()).includes(true);
    return (
      hasNewClip || layers.length !== before.length || layers.some((layerState, index) => layerState !== before[index])
    );
  }

  get all(): LayerState[] {
    return [this.own, ...this.#layers];
  }

  /** Those that can be drawn. */
  get drawableLayers(): LayerState[] {
    return [this.own, ...this.#layers.slice(0, MAX_LAYERS)].filter(
      (layerState) => layerState.info && !layerState.slot.stop,
    );
  }

  /** Whether one of them can follow an outline. That is known before its effect has loaded. */
  get attaches(): boolean {
    return this.all.some(({ name }) => attachingEffects.includes(name));
  }

  /** The lowest effect. While that is on its way there is none, so the one above is not found to lack a picture. */
  get bottom(): Effect | undefined {
    return this.all.find(({ slot }) => slot.loading || (slot.effect && !slot.stop))?.slot.effect;
  }

  get isClipped(): boolean {
    return this.all.some(({ confinement }) => confinement.clip);
  }

  get isClippedToSource(): boolean {
    return this.all.some(({ confinement }) => confinement.isClippedToSource);
  }

  /** An effect or a clip that is on its way. Never rejects. */
  get loading(): Promise<void> | undefined {
    return this.all.map(({ slot, confinement }) => slot.loading ?? confinement.slot.loading).find(Boolean);
  }

  /** Why none of it can be drawn. */
  excess(): MoteFxError | undefined {
    const count = this.drawableLayers.flatMap((layerState) => layerState.slot.effect?.pictures ?? []).length;
    if (count > MAX_WIDGET_IMPORTS)
      return failure("limit", `Its shaders import ${count} pictures, past the limit of ${MAX_WIDGET_IMPORTS}.`);
  }

  problem(): MoteFxError | undefined {
    if (this.#layers.length > MAX_LAYERS)
      return failure("limit", `There are more layers than the limit of ${MAX_LAYERS}.`);
    const asked = this.#layers.length && this.own.isBlank ? this.#layers : this.all;
    return asked.map((layerState) => layerState.problem()).find(Boolean);
  }

  takeRejected(): MoteFxError[] {
    return this.all.flatMap((layerState) => layerState.takeRejected());
  }
}
