import { FIXED_ATTRIBUTES, isLoaded, isRepeatable, YIELDING_ATTRIBUTES } from "../common/attributes.js";
import { TagView } from "../layout/tag-view.js";
import { defineLayerTag } from "./layer-tag.js";
import { addPlayerMembers, adoptEarlyProperties, allowHiddenParams, WRITABLE_MEMBERS, widgetOf } from "./members.js";
import { Widget } from "./widget.js";

/** Does nothing on a server, in a browser too old to run effects, or if another copy got there first. */
export function defineTag(): void {
  if (!globalThis.document?.adoptedStyleSheets || !globalThis.CSS?.supports("scale:1") || customElements.get("mote-fx"))
    return;

  let isDefined = false;

  class MoteFx extends HTMLElement {
    static observedAttributes = [...FIXED_ATTRIBUTES, ...YIELDING_ATTRIBUTES];
    readonly [widgetOf] = new Widget(this, (owner) => new TagView(this, owner));

    constructor() {
      super();
      if (!isDefined) this[widgetOf].entrance.noteFirstPaint();
    }

    connectedCallback(): void {
      adoptEarlyProperties(this, WRITABLE_MEMBERS);
      if (this.isConnected) this[widgetOf].attach();
    }

    disconnectedCallback(): void {
      // A move is a removal and an insertion, and should cost nothing.
      queueMicrotask(() => this.isConnected || this[widgetOf].detach());
    }

    attributeChangedCallback(name: string, old: string | null, value: string | null): void {
      if (old !== value || isRepeatable(name)) this[widgetOf].setAttribute(name, value);
      else if (isLoaded(name)) this[widgetOf].retry();
    }
  }

  defineLayerTag();
  addPlayerMembers(MoteFx.prototype);
  allowHiddenParams(MoteFx.prototype);
  customElements.define("mote-fx", MoteFx);
  isDefined = true;
}
