import { emitError, type MoteFxError } from "./errors.js";
import { LAYER_ATTRIBUTES, Look, lookOf, PARAM_ATTRIBUTES } from "./look/look.js";
import { adoptEarlyProperties, type Host, reflect, widgetOf } from "./player/members.js";
import type { Values } from "./types.js";

export function defineLayerTag(): void {
  class MoteLayer extends HTMLElement {
    static observedAttributes = [...LAYER_ATTRIBUTES, ...PARAM_ATTRIBUTES];
    readonly [lookOf] = new Look();

    get #widget(): Host[typeof widgetOf] | undefined {
      return (this.parentElement as Partial<Host> | null)?.[widgetOf];
    }

    get params(): Values {
      return this.#widget?.paramsOf(this[lookOf]) ?? this[lookOf].values(0);
    }

    set(changes: unknown): void {
      try {
        this[lookOf].set(changes);
      } catch (error) {
        emitError(this, error as MoteFxError);
      }
      this.#widget?.layerChanged(false);
    }

    connectedCallback(): void {
      adoptEarlyProperties(this, LAYER_ATTRIBUTES);
      this.#widget?.layerChanged(false);
    }

    attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
      this[lookOf].setAttribute(name, value);
      this.#widget?.layerChanged(name === "effect" || name === "preset");
    }
  }

  reflect(MoteLayer.prototype, LAYER_ATTRIBUTES);
  customElements.define("mote-layer", MoteLayer);
}
