// An effect or a shader, with its values: the defaults, then the preset, then what the user set.

import { type Mixing, mixing } from "../../generated/catalogue.js";
import { toRgba } from "../common/color.js";
import { failure, type MoteFxError, notOneOf } from "../common/errors.js";
import type { EffectInfo, ParamInfo, ParamValue, Values } from "../common/types.js";
import { defaultsOf, keyword, readValue, toAttributeName, toVector } from "../common/values.js";
import { newId } from "../engine/id.js";
import type { Effect, SceneLayer } from "../engine/scene.js";
import { EffectSlot } from "./effect-slot.js";
import { EFFECT_NAMES, findEffect } from "./effects.js";
import { withSprites } from "./sprites.js";
import { loadUserShader } from "./user-shader.js";

/** The key under which a `<mote-layer>` keeps its state. */
export const layerStateOf: unique symbol = Symbol();

/** What takes the place of a preset's values over a page. */
const OVERLAID: Values = { background: "#0000", top: "#0000", bottom: "#0000", shade: 1 };

export class LayerState {
  readonly slot = new EffectSlot(() => {
    this.#adopt();
    this.onLoad();
  });
  /** The last valid `effect`, since a misspelt one loses nothing. Empty for a user's shader. */
  name = "";
  /** Of a user's shader. */
  url = "";
  /** The engine's name for the layer. */
  id = 0;
  /** What it has been given under `YIELDING_ATTRIBUTES`, and `sources`. The motion controller checks its own. */
  readonly motion: Record<string, unknown> = {};
  /** Where values are gliding from, until the motion controller has taken them up. */
  glideStarts: Partial<Values> = {};
  /** Its widget lies over the whole page. */
  isOverlaid = false;
  #adopted: Effect | undefined;
  #asked: Record<string, string> = {};
  #mixing = defaultsOf<Mixing>(mixing);
  #preset: Values = {};
  #explicit: Values = {};
  /** Values for an effect that is still on its way. */
  #early: object = {};
  /** Each parameter's attribute, as it was last read. */
  #seen = new Map<string, string | null>();
  #hasNewAttributes = false;
  /** Kept until asked for, since an attribute may suit the effect that is set a moment after it. */
  #rejected = new Map<string, MoteFxError>();

  /** `onLoad` hears when an effect has arrived or failed. `element` has the parameters' attributes. */
  constructor(
    private readonly onLoad: () => void,
    readonly element?: Element,
  ) {}

  get isBlank(): boolean {
    return !this.#asked.effect && !this.url;
  }

  get info(): EffectInfo | undefined {
    return this.slot.effect?.info;
  }

  /** The attributes that set its parameters, each with that parameter. */
  get attributes(): [attribute: string, param: string][] {
    const spellings = this.slot.effect?.spellings;
    return this.#params().flatMap(([param]) =>
      (spellings?.[param] ?? [toAttributeName(param)]).map((attribute): [string, string] => [attribute, param]),
    );
  }

  /** What it has been given under a name in `motion`. A shader's input of that name keeps the attribute. */
  motionOf(name: string): unknown {
    const given = this.motion[name];
    const mayBeInput = this.url && (!this.info || this.attributes.some(([attribute]) => attribute === name));
    return typeof given === "string" && mayBeInput ? undefined : given;
  }

  has(name: string): boolean {
    return this.motionOf(name) !== undefined;
  }

  /** Takes one of `LAYER_ATTRIBUTES`. */
  setAttribute(attribute: string, value: string | null): void {
    const info = mixing[attribute as keyof Mixing];
    if (info) {
      const read = (): ParamValue => readValue(attribute, info, value ?? info.default);
      this.#attempt(attribute, () => Object.assign(this.#mixing, { [attribute]: read() }));
      return;
    }
    const hadSprites = this.#asked.sprites;
    this.#asked[attribute] = attribute === "shader" || attribute === "sprites" ? (value?.trim() ?? "") : keyword(value);
    if (attribute === "shader") this.slot.restart();
    const { effect = "", shader: url = "", sprites } = this.#asked;
    const name = url || !effect ? "" : EFFECT_NAMES.includes(effect) ? effect : this.name;
    const isNew = name !== this.name || url !== this.url;
    const takesSprites = name === "bounce" || name === "bokeh";
    if (isNew || (takesSprites && sprites !== hadSprites)) {
      // One shader keeps running until the next is ready, and hands on its values, so editing resets nothing.
      if (isNew && !(url && this.url)) {
        this.slot.effect = undefined;
        this.#explicit = {};
        this.#early = {};
      }
      this.name = name;
      this.url = url;
      this.slot.want((signal) => (url ? loadUserShader(url, signal) : name ? findEffect(name) : undefined));
      // The plain effect is there at once, and stays if they fail to load.
      const plain = this.slot.effect as Effect;
      if (takesSprites && sprites) this.slot.want((signal) => withSprites(plain, sprites, signal));
    }
    this.#adopt();
  }

  /** Applies all of the changes, or throws and applies none. With `isWhole`, no earlier value is kept. */
  set(changes: unknown, isWhole = false): void {
    if (!changes || typeof changes !== "object") {
      throw failure("invalid-value", "set() takes an object of parameters, such as { size: 2 }.");
    }
    this.#readAttributes();
    if (this.slot.loading) this.#early = { ...(!isWhole && this.#early), ...changes };
    else this.#apply(changes, isWhole);
  }

  /** Returns whether a parameter's attribute has changed since the last call. */
  refresh(): boolean {
    this.#readAttributes();
    const hasChanged = this.#hasNewAttributes;
    this.#hasNewAttributes = false;
    return hasChanged;
  }

  /** Why what is asked for cannot be shown. */
  problem(): MoteFxError | undefined {
    const { effect = "", preset } = this.#asked;
    if (!this.url && (!effect || effect !== this.name)) {
      return notOneOf("unknown-effect", "an effect", effect, EFFECT_NAMES);
    }
    const presets = Object.keys(this.info?.presets ?? {});
    if (preset && presets.length && !presets.includes(preset) && !this.slot.loading) {
      return notOneOf("unknown-preset", `a preset of ${this.name || "the shader"}`, preset, presets);
    }
    return this.slot.failure ?? this.slot.stop;
  }

  takeRejected(): MoteFxError[] {
    const rejected = [...this.#rejected.values()];
    this.#rejected.clear();
    return rejected;
  }

  /** Every parameter's value. `driven` stands for one that the effect animates. */
  values(driven: number): Values {
    this.#readAttributes();
    return Object.fromEntries(
      this.#params().map(([name, info]) => [name, this.glideStarts[name] ?? this.#valueOf(name, info) ?? driven]),
    );
  }

  /** Call only while it has an effect. `colorProbe` is an element in the widget's cascade. */
  toLayer(colorProbe: HTMLElement): SceneLayer {
    const values = this.#params().map(([name, info]) => {
      const value = this.#valueOf(name, info);
      if (value === undefined) return undefined;
      return info.type === "color" ? toRgba(value as string, colorProbe) : toVector(info, value);
    });
    const { blend, opacity } = this.#mixing;
    return { id: this.id, effect: this.slot.effect as Effect, values: [...values, [opacity]], blend };
  }

  #params(): [string, ParamInfo][] {
    return Object.entries(this.info?.params ?? {});
  }

  #valueOf(name: string, info: ParamInfo): ParamValue | undefined {
    const overlaid = this.isOverlaid && this.name ? OVERLAID[name] : undefined;
    return this.#explicit[name] ?? overlaid ?? this.#preset[name] ?? (info.driven ? undefined : info.default);
  }

  #apply(changes: object, isWhole = false): void {
    if (!this.info) throw this.problem();
    const { params } = this.info;
    const explicit = isWhole ? {} : { ...this.#explicit };
    for (const [name, value] of Object.entries(changes)) {
      const info = Object.hasOwn(params, name) && params[name];
      if (!info)
        throw notOneOf("unknown-parameter", `a parameter of ${this.name || "the shader"}`, name, Object.keys(params));
      if (value === null || value === undefined) delete explicit[name];
      else explicit[name] = readValue(name, info, value);
    }
    this.#explicit = explicit;
  }

  /** Takes up the slot's effect. The values that still fit come first, then attributes, then those set meanwhile. */
  #adopt(): void {
    const { effect, loading } = this.slot;
    if (effect !== this.#adopted) {
      const kept = this.#explicit;
      this.#adopted = effect;
      this.id = newId();
      this.#preset = {};
      this.#explicit = {};
      for (const [name, value] of Object.entries(kept)) this.#attempt(name, () => this.#apply({ [name]: value }));
      this.#rejected.clear();
      this.#seen.clear();
      this.#readAttributes();
    }
    if (!loading && effect) {
      const early = this.#early;
      this.#early = {};
      if (!this.slot.failure && Object.keys(early).length) this.#attempt("", () => this.#apply(early));
    }
    if (!this.problem()) this.#preset = effect?.info.presets[this.#asked.preset ?? ""] ?? {};
  }

  /** An element can name the attributes that it observes only in advance, so these are compared instead. */
  #readAttributes(): void {
    for (const [attribute, param] of this.element ? this.attributes : []) {
      const value = this.element?.getAttribute(attribute) ?? null;
      if (value === (this.#seen.get(attribute) ?? null)) continue;
      this.#seen.set(attribute, value);
      this.#hasNewAttributes = true;
      this.#attempt(param, () => this.#apply({ [param]: value }));
    }
  }

  #attempt(name: string, apply: () => void): void {
    this.#rejected.delete(name);
    try {
      apply();
    } catch (error) {
      this.#rejected.set(name, error as MoteFxError);
    }
  }
}
