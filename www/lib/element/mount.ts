import { checkOptions } from "../common/arguments.js";
import { isLoaded, isRepeatable } from "../common/attributes.js";
import { failure, quote } from "../common/errors.js";
import type { EffectName, MountedPlayer, MountOptions } from "../common/types.js";
import { CanvasView } from "../layout/canvas-view.js";
import { addPlayerMembers, WRITABLE_MEMBERS, widgetOf } from "./members.js";
import { Widget } from "./widget.js";

const mounted = new WeakMap<HTMLCanvasElement, Mounted>();

class Mounted extends EventTarget {
  readonly [widgetOf]: Widget;
  readonly #attributes = new Map<string, string>();

  constructor(canvas: HTMLCanvasElement) {
    super();
    this[widgetOf] = new Widget(this, (owner) => new CanvasView(canvas, owner));
  }

  getAttribute(name: string): string | null {
    return this.#attributes.get(name) ?? null;
  }

  setAttribute(name: string, value: string): void {
    const isNew = value !== this.getAttribute(name);
    this.#attributes.set(name, value);
    if (isNew || isRepeatable(name)) this[widgetOf].setAttribute(name, value);
    else if (isLoaded(name)) this[widgetOf].retry();
  }

  removeAttribute(name: string): void {
    if (this.#attributes.delete(name)) this[widgetOf].setAttribute(name, null);
  }

  destroy(): void {
    this[widgetOf].destroy();
  }
}

addPlayerMembers(Mounted.prototype);

/** Runs an effect on your own canvas, which gets a context of its own. It replaces any effect already there. */
export function mount<E extends EffectName>(canvas: HTMLCanvasElement, given?: MountOptions<E>): MountedPlayer<E> {
  if (canvas?.localName !== "canvas") throw failure("invalid-value", `mount() needs a <canvas>, not ${quote(canvas)}.`);
  const options = checkOptions("mount", given);
  mounted.get(canvas)?.destroy();
  const player = new Mounted(canvas);
  mounted.set(canvas, player);
  for (const name of WRITABLE_MEMBERS) {
    if (name in options) Object.assign(player, { [name]: options[name as keyof MountOptions] });
  }
  if (options.params && (options.effect || options.shader || options.scene))
    player[widgetOf].set(player[widgetOf].content.layerList.own, undefined, options.params);
  player[widgetOf].attach();
  return player as unknown as MountedPlayer<E>;
}
