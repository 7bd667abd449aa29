import { LAYER_ATTRIBUTES, LOOK_ATTRIBUTES } from "./attributes.js";
import { emitError, type MoteFxError } from "./errors.js";
import { Look, lookOf } from "./look/look.js";
import { adoptEarlyProperties, type Host, reflect, widgetOf } from "./player/members.js";
import type { EffectInfo, Values } from "./types.js";

export function defineLayerTag(): void {
  class MoteLayer extends HTMLElement {
    static observedAttributes = LAYER_ATTRIBUTES;
    readonly [lookOf]: Look = new Look(() => this.#widget?.sceneChanged(), this);

    get #widget(): Host[typeof widgetOf] | undefined {
      return (this.parentElement as Partial<Host> | null)?.[widgetOf];
    }

    get params(): Values {
      return this.#widget?.paramsOf(this[lookOf]) ?? this[lookOf].values(0);
    }

    get info(): EffectInfo | undefined {
      return this[lookOf].info;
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
      if (LOOK_ATTRIBUTES.includes(name)) this[lookOf].slot.resume(true);
      this.#widget?.layerChanged(LOOK_ATTRIBUTES.includes(name));
    }
  }

  reflect(MoteLayer.prototype, LAYER_ATTRIBUTES);
  customElements.define("mote-layer", MoteLayer);
}
