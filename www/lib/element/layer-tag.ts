import { CONFINING_ATTRIBUTES, EFFECT_ATTRIBUTES, LAYER_ATTRIBUTES, MOTION_ATTRIBUTES } from "../common/attributes.js";
import { emitError, type MoteFxError } from "../common/errors.js";
import type { GlideOptions } from "../common/types.js";
import { toCamelCase } from "../common/values.js";
import { LayerState, layerStateOf } from "../layers/layer-state.js";
import { addLayerMembers, adoptEarlyProperties, allowHiddenParams, type Host, reflect, widgetOf } from "./members.js";

const REFLECTED = [...LAYER_ATTRIBUTES, "colors"];
const YIELDING = [...MOTION_ATTRIBUTES.slice(0, 2), ...CONFINING_ATTRIBUTES];
const YIELDING_MEMBERS = YIELDING.map(toCamelCase);

export function defineLayerTag(): void {
  class MoteLayer extends HTMLElement {
    static observedAttributes = [...REFLECTED, ...YIELDING];
    readonly [layerStateOf]: LayerState = new LayerState(() => this[widgetOf]?.sceneChanged(), this, this);

    get [widgetOf](): Host[typeof widgetOf] | undefined {
      return (this.parentElement as Partial<Host> | null)?.[widgetOf];
    }

    set(changes: unknown, options?: GlideOptions): Promise<void> | undefined {
      const widget = this[widgetOf];
      if (widget) return widget.set(this[layerStateOf], this, changes, options);
      try {
        this[layerStateOf].set(changes);
      } catch (error) {
        emitError(this, error as MoteFxError);
      }
    }

    connectedCallback(): void {
      adoptEarlyProperties(this, [...REFLECTED, ...YIELDING_MEMBERS]);
      this[widgetOf]?.layerChanged(false);
    }

    attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
      if (YIELDING.includes(name)) this[layerStateOf].motion[name] = value ?? undefined;
      else this[layerStateOf].setAttribute(name, value);
      if (EFFECT_ATTRIBUTES.includes(name)) this[layerStateOf].slot.resume(true);
      if (name === "clip") this[layerStateOf].confinement.slot.retry();
      this[widgetOf]?.layerChanged(EFFECT_ATTRIBUTES.includes(name));
    }
  }

  reflect(MoteLayer.prototype, REFLECTED);
  allowHiddenParams(MoteLayer.prototype);
  addLayerMembers(MoteLayer.prototype, YIELDING_MEMBERS);
  customElements.define("mote-layer", MoteLayer);
}
