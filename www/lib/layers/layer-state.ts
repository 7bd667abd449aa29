// An effect or a shader as the page has asked for it, with its preset and the values that were set.

import { type Mixing, mixing, overlayValues } from "../../generated/catalogue.js";
import { failure, type MoteFxError, notOneOf } from "../common/errors.js";
import { GivenValues } from "../common/given-values.js";
import { COLOR_NAMES, paletteNames } from "../common/palette.js";
import type { EffectInfo, ParamInfo, ParamValue, Values } from "../common/types.js";
import { defaultsOf, keyword, readValue, toAttributeName } from "../common/values.js";
import type { Effect } from "../engine/effect.js";
import { newId } from "../engine/id.js";
import { Confinement } from "./confinement.js";
import { EffectSlot } from "./effect-slot.js";
import { EFFECT_NAMES, findEffect } from "./effects.js";
import { ParamValues } from "./param-values.js";
import { SPRITE_EFFECTS, withSprites } from "./sprites.js";
import { loadUserShader } from "./user-shader.js";

/** The key under which a `<mote-layer>` keeps its state. */
export const layerStateOf: unique symbol = Symbol();

/** A value on its way to what it was set to. */
export interface Glide {
  readonly from: ParamValue;
  readonly durationS: number;
  /** As `packEasing` gives it. */
  readonly easing: Uint8Array;
  /** By `performance.now()`. */
  readonly startMs: number;
  /** Keeps its promise. */
  end(): void;
}

/** What a scene file gives a layer. Whatever the page gives wins over it. */
export interface Inherited {
  values?: Readonly<Values>;
  /** As a layer's own `motion`. */
  motion?: Readonly<Record<string, unknown>>;
  /** The place in the file of that `audio`. The effect goes by it, whether or not the browser lets the sound play. */
  soundClock?: () => number;
  /** Those that are ready, by what `shader` calls them. */
  shaders?: ReadonlyMap<string, Effect>;
}

type Attributes = readonly (readonly [attribute: string, param: string])[];

const knownAttributes = new WeakMap<Effect, Attributes>();

function attributesOf(effect: Effect): Attributes {
  const known = knownAttributes.get(effect);
  if (known) return known;
  const spelt = (param: string): Attributes =>
    (effect.spellings?.[param] ?? [toAttributeName(param)]).map((attribute) => [attribute, param]);
  const own = Object.keys(effect.info.params).flatMap(spelt);
  const takesColors = paletteNames(effect.info).length && !own.some(([attribute]) => attribute === "colors");
  const attributes = takesColors ? [...spelt("colors"), ...own] : own;
  knownAttributes.set(effect, attributes);
  return attributes;
}

export class LayerState {
  readonly slot = new EffectSlot(() => {
    this.#adopt();
    this.onLoad();
  });
  /** The last valid `effect`, since a misspelt one loses nothing. Empty for a user's shader. */
  name = "";
  /** Of a user's shader. */
  url = "";
  /** Another whenever its effect is, since the engine's layer must then be made afresh. */
  id = 0;
  /** What it has been given under `YIELDING_ATTRIBUTES`, and `sources`. The motion controller checks its own. */
  readonly motion: Record<string, unknown> = {};
  /** Where values are gliding from, until the motion controller has taken them up. */
  glideStarts: Partial<Values> = {};
  /** By parameter. */
  readonly glides = new Map<string, Glide>();
  /** The last valid preset, or none. */
  presetName = "";
  readonly inherited: Inherited = {};
  /** What the engine has yet to be told of. */
  readonly changedParams = new Set<string>();
  readonly changedSettings = new Set<"preset" | "mixing" | "overlay">();
  readonly confinement: Confinement;
  readonly #mixing: GivenValues;
  /** There are some once there is an effect. */
  #params: ParamValues | undefined;
  #isOverlaid = false;
  #adopted: Effect | undefined;
  #asked: Record<string, string> = {};
  /** Values for an effect that is still on its way. */
  #early: Record<string, unknown> = {};
  /** Each parameter's attribute, as it was last read. */
  #seen = new Map<string, string | null>();
  /** It is kept here since a mounted canvas takes it too, and has no element. */
  #colors: string | null = null;
  #hasNewAttributes = false;
  /** Kept until asked for, since an attribute may suit the effect that is set a moment after it. */
  #rejected = new Map<string, MoteFxError>();

  /** `onLoad` hears when an effect or a clip has arrived or failed. `var()` goes by `styled`. `element` has the parameters' attributes. */
  constructor(
    private readonly onLoad: () => void,
    readonly styled: Element,
    readonly element?: Element,
  ) {
    const read = (name: string, value: unknown): ParamValue => readValue(name, mixing[name as keyof Mixing], value);
    this.#mixing = new GivenValues(styled, read, () => this.changedSettings.add("mixing"));
    this.confinement = new Confinement((name) => this.motionOf(name), styled, onLoad);
  }

  get mixing(): Mixing {
    return { ...defaultsOf<Mixing>(mixing), ...this.#mixing.current };
  }

  /** What the user has set, as it is on the page now. */
  get explicit(): Readonly<Values> {
    return this.#params?.current ?? {};
  }

  get isBlank(): boolean {
    return !this.#asked.effect && !this.url;
  }

  get info(): EffectInfo | undefined {
    return this.slot.effect?.info;
  }

  /** It lies over the whole page, where one of our effects has no background. */
  get isOverlaid(): boolean {
    return this.#isOverlaid && !!this.name;
  }

  setOverlaid(isOverlaid: boolean): void {
    if (isOverlaid !== this.#isOverlaid) this.changedSettings.add("overlay");
    this.#isOverlaid = isOverlaid;
  }

  /** The attributes that set its parameters, each with that parameter. */
  get attributes(): Attributes {
    const { effect } = this.slot;
    return effect ? attributesOf(effect) : [];
  }

  /** What it has been given under a name in `motion`. A shader's input of that name keeps the attribute. */
  motionOf(name: string): unknown {
    const given = this.motion[name];
    const mayBeInput = this.url && (!this.info || this.attributes.some(([attribute]) => attribute === name));
    return (typeof given === "string" && mayBeInput ? undefined : given) ?? this.inherited.motion?.[name];
  }

  has(name: string): boolean {
    return this.motionOf(name) !== undefined;
  }

  /** What has been asked for under a name, as far as that is known while its effect is still on its way. */
  asked(name: string): unknown {
    if (name === "preset") return this.#asked.preset;
    const early = this.info ? undefined : (this.#early[name] ?? this.#attribute(toAttributeName(name)));
    return early ?? this.explicit[name] ?? this.inherited.values?.[name];
  }

  /** Takes one of `LAYER_ATTRIBUTES`, or `colors`. */
  setAttribute(attribute: string, value: string | null): void {
    if (attribute === "colors") {
      this.#colors = value;
      return;
    }
    if (attribute in mixing) {
      this.#attempt(attribute, () => this.#mixing.set({ [attribute]: value }));
      return;
    }
    const hadSprites = this.#asked.sprites;
    this.#asked[attribute] = attribute === "shader" || attribute === "sprites" ? (value?.trim() ?? "") : keyword(value);
    if (attribute === "shader") this.slot.restart();
    const { effect = "", shader: url = "", sprites } = this.#asked;
    const name = url || !effect ? "" : EFFECT_NAMES.includes(effect) ? effect : this.name;
    const isNew = name !== this.name || url !== this.url;
    const takesSprites = SPRITE_EFFECTS.includes(name);
    if (isNew || (takesSprites && sprites !== hadSprites)) {
      // One shader keeps running until the next is ready, and hands on its values, so editing resets nothing.
      if (isNew && !(url && this.url)) {
        this.slot.effect = undefined;
        this.#params = undefined;
        this.#early = {};
      }
      this.name = name;
      this.url = url;
      this.slot.want((signal) =>
        url ? (this.inherited.shaders?.get(url) ?? loadUserShader(url, signal)) : name ? findEffect(name) : undefined,
      );
      if (takesSprites && sprites)
        this.slot.want((signal) => withSprites(this.#showPlain(name, signal), sprites, signal));
    }
    this.#adopt();
  }

  /** Applies all of the changes, or throws and applies none. With `isWhole`, no earlier value is kept.
   * Returns the parameters that they were to. */
  set(changes: unknown, isWhole = false): string[] {
    if (!changes || typeof changes !== "object") {
      throw failure("invalid-value", "set() takes an object of parameters, such as { size: 2 }.");
    }
    this.#readAttributes();
    if ("colors" in changes) for (const name of COLOR_NAMES) delete this.#early[name];
    if (this.slot.loading) this.#early = { ...(!isWhole && this.#early), ...changes };
    else this.#replace(changes, isWhole);
    return this.#params?.namesOf(changes) ?? Object.keys(changes);
  }

  /** Returns whether a parameter's attribute, or a value that follows the page, has changed since the last call. */
  refresh(): boolean {
    this.#readAttributes();
    const refreshed = [this.#mixing, this.confinement, this.#params?.values].map((values) => values?.refresh());
    const hasChanged = this.#hasNewAttributes || refreshed.includes(true);
    this.#hasNewAttributes = false;
    return hasChanged;
  }

  /** Why what is asked for cannot be shown. */
  problem(): MoteFxError | undefined {
    return this.#effectProblem() ?? this.confinement.slot.failure;
  }

  takeRejected(): MoteFxError[] {
    const rejected = [
      ...this.#rejected.values(),
      ...this.#mixing.takeErrors(),
      ...this.confinement.takeErrors(),
      ...(this.#params?.values.takeErrors() ?? []),
    ];
    this.#rejected.clear();
    return rejected;
  }

  /** Gives up its downloads, until the next refresh. */
  suspend(): void {
    this.slot.suspend();
    this.confinement.slot.suspend();
  }

  /** Every parameter's value as it was set, with 0 for one that the effect animates. This answers without the engine. */
  values(): Values {
    this.#readAttributes();
    const preset = this.info?.presets[this.presetName];
    const overlay = this.isOverlaid ? overlayValues : undefined;
    const shownValue = (name: string, info: ParamInfo): ParamValue =>
      this.glideStarts[name] ??
      this.explicit[name] ??
      this.inherited.values?.[name] ??
      overlay?.[name] ??
      preset?.[name] ??
      (info.driven ? 0 : info.default);
    return Object.fromEntries(
      Object.entries(this.info?.params ?? {}).map(([name, info]) => [name, shownValue(name, info)]),
    );
  }

  /** The engine has been given all that has changed, but for what is about to glide. */
  markSent(): void {
    for (const name of this.changedParams) if (this.glideStarts[name] === undefined) this.changedParams.delete(name);
    this.changedSettings.clear();
  }

  endGlides(): void {
    for (const glide of this.glides.values()) glide.end();
  }

  #effectProblem(): MoteFxError | undefined {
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

  /** The plain effect shows while its sprites load, and stays if they fail to. */
  async #showPlain(name: string, signal: AbortSignal): Promise<Effect> {
    const plain = await findEffect(name);
    if (signal.aborted || this.slot.effect) return plain;
    this.slot.effect = plain;
    this.#adopt();
    return plain;
  }

  #paramsOf({ info }: Effect): ParamValues {
    return new ParamValues(this.styled, this.name || "the shader", info, (name) => {
      this.changedParams.add(name);
      this.glides.get(name)?.end();
    });
  }

  #replace(changes: object, isWhole: boolean): void {
    if (!this.#params) throw this.problem();
    this.#params.set(this.#params.withReplaced(changes, isWhole));
  }

  /** Takes up the slot's effect. The values that still fit come first, then attributes, then those set meanwhile. */
  #adopt(): void {
    const { effect, loading } = this.slot;
    if (effect !== this.#adopted) {
      const kept = this.#params?.values.given ?? {};
      this.#adopted = effect;
      this.id = newId();
      this.presetName = "";
      this.changedParams.clear();
      this.endGlides();
      this.#params = effect && this.#paramsOf(effect);
      for (const [name, value] of Object.entries(kept)) this.#attempt(name, () => this.#params?.set({ [name]: value }));
      this.#rejected.clear();
      this.#seen.clear();
      this.#readAttributes();
    }
    if (!loading && effect) {
      const early = this.#early;
      this.#early = {};
      if (!this.slot.failure && Object.keys(early).length) this.#attempt("", () => this.#replace(early, false));
    }
    if (this.#effectProblem()) return;
    const { preset = "" } = this.#asked;
    this.presetName = Object.hasOwn(effect?.info.presets ?? {}, preset) ? preset : "";
    this.changedSettings.add("preset");
  }

  /** An element can name the attributes that it observes only in advance, so these are compared instead. */
  #readAttributes(): void {
    for (const [attribute, param] of this.attributes) {
      const value = this.#attribute(attribute);
      if (value === (this.#seen.get(attribute) ?? null)) continue;
      this.#seen.set(attribute, value);
      this.#hasNewAttributes = true;
      this.#attempt(param, () => this.#params?.set({ [param]: value }));
    }
  }

  #attribute(name: string): string | null {
    return name === "colors" ? this.#colors : (this.element?.getAttribute(name) ?? null);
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
