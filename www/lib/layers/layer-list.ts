// A widget's effects from the bottom up: its own, if it has one, and then its layers.

import { IMPORTED_PICTURES } from "../../generated/catalogue.js";
import { LAYER_ATTRIBUTES } from "../common/attributes.js";
import { failure, type MoteFxError } from "../common/errors.js";
import { MAX_LAYERS } from "../common/limits.js";
import type { LayerOptions } from "../common/types.js";
import type { Effect } from "../engine/scene.js";
import { Look } from "./layer-state.js";

export class Stack {
  readonly own: Look;
  /** As given to `layers`, which wins over child elements. */
  described: readonly LayerOptions[] | null = null;
  #describedLooks: Look[] = [];
  #layers: Look[] = [];

  constructor(
    private readonly onChange: () => void,
    element?: Element,
  ) {
    this.own = new Look(onChange, element);
  }

  /** Takes layers as plain objects. Each carries on from one that had its effect, so a reorder restarts nothing. */
  describe(layers: readonly LayerOptions[] | null): void {
    if (layers && !(Array.isArray(layers) && layers.every(Boolean))) {
      throw failure("invalid-value", 'layers is a list, such as [{ effect: "haze" }].');
    }
    const spare = [...this.#describedLooks];
    this.#describedLooks = (layers ?? []).map((layer) => {
      const index = spare.findIndex((old) => (layer.shader ? old.url : old.name === layer.effect));
      const look = (index >= 0 && spare.splice(index, 1)[0]) || new Look(this.onChange);
      for (const name of LAYER_ATTRIBUTES) look.setAttribute(name, [layer[name as "effect"]].flat().join(" ") || null);
      look.motion.keyframes = layer.keyframes;
      if (look.info || look.slot.loading) look.set(layer.params ?? {}, true);
      return look;
    });
    this.described = layers;
  }

  /** Returns whether the list is now another. */
  refresh(children: Look[]): boolean {
    const [before, layers] = [this.#layers, this.described ? this.#describedLooks : children];
    this.#layers = layers;
    for (const look of before) if (!layers.includes(look)) look.slot.suspend();
    for (const look of this.all) {
      look.slot.resume(false);
      look.isOverlaid = this.own.has("overlay");
    }
    return layers.length !== before.length || layers.some((look, index) => look !== before[index]);
  }

  get all(): Look[] {
    return [this.own, ...this.#layers];
  }

  /** Those that can be drawn. */
  get looks(): Look[] {
    return [this.own, ...this.#layers.slice(0, MAX_LAYERS)].filter((look) => look.info && !look.slot.stop);
  }

  /** The lowest effect. While that is on its way there is none, so the one above is not found to lack a picture. */
  get bottom(): Effect | undefined {
    return this.all.find(({ slot }) => slot.loading || (slot.effect && !slot.stop))?.slot.effect;
  }

  /** An effect that is on its way. Never rejects. */
  get loading(): Promise<void> | undefined {
    return this.all.find((look) => look.slot.loading)?.slot.loading;
  }

  /** Why none of it can be drawn. */
  excess(): MoteFxError | undefined {
    const count = this.looks.flatMap((look) => look.slot.effect?.pictures ?? []).length;
    if (count > IMPORTED_PICTURES)
      return failure("limit", `Its shaders import ${count} pictures, past the limit of ${IMPORTED_PICTURES}.`);
  }

  problem(): MoteFxError | undefined {
    if (this.#layers.length > MAX_LAYERS)
      return failure("limit", `There are more layers than the limit of ${MAX_LAYERS}.`);
    const asked = this.#layers.length && this.own.isBlank ? this.#layers : this.all;
    return asked.map((look) => look.problem()).find(Boolean);
  }

  takeRejected(): MoteFxError[] {
    return this.all.flatMap((look) => look.takeRejected());
  }
}
