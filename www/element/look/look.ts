// An effect with its preset and explicit values: defaults, then the preset, then what the user set.

import { effects } from "../../generated/catalogue.js";
import { newId } from "../engine/runtime.js";
import { failure, type MoteFxError, notOneOf } from "../errors.js";
import type { EffectInfo, EffectName, ParamInfo, ParamValue, Values } from "../types.js";
import { toRgba } from "./color.js";
import { keyword, readValue, toAttributeName } from "./values.js";

const EFFECT_NAMES = Object.keys(effects) as EffectName[];

export const PARAM_ATTRIBUTES: string[] = [
  ...new Set(Object.values(effects).flatMap(({ params }) => Object.keys(params).map(toAttributeName))),
];

const BLENDS = ["normal", "screen", "add", "multiply", "overlay", "lighten", "darken", "difference"];

const MIXING: Record<string, ParamInfo> = {
  blend: { type: "choice", default: "normal", options: BLENDS },
  opacity: { type: "number", default: 1, min: 0, max: 1 },
};

export const LAYER_ATTRIBUTES: readonly string[] = ["effect", "preset", ...Object.keys(MIXING)];

/** The key under which a `<mote-layer>` keeps its look. */
export const lookOf: unique symbol = Symbol();

/** A layer as the engine takes it: its key, its effect, and four floats for each parameter, then blend and opacity. */
export type PackedLayer = [key: number, effect: number, values: Float32Array];

export class Look {
  /** The last valid one: a misspelt name loses nothing. */
  effect: EffectName | undefined;
  #preset: Values = {};
  #explicit: Values = {};
  #attributes = new Map<string, string>();
  /** Kept until asked for, since an attribute may suit the effect that is set a moment after it. */
  #rejected = new Map<string, MoteFxError>();

  #mixing: Values = { blend: "normal", opacity: 1 };

  constructor(readonly key: number = newId()) {}

  get isBlank(): boolean {
    return !this.#keyword("effect");
  }

  /** How far it may draw outside its box, in short sides. */
  get bleed(): number {
    const { bleed = 0, motion } = this.values(0);
    return motion === "cloud" ? 0 : (bleed as number);
  }

  get info(): EffectInfo | undefined {
    return this.effect && effects[this.effect];
  }

  /** Takes one of `LAYER_ATTRIBUTES` or a parameter's attribute. */
  setAttribute(name: string, value: string | null): void {
    if (value === null) this.#attributes.delete(name);
    else this.#attributes.set(name, value);
    const effect = EFFECT_NAMES.find((known) => known === this.#keyword("effect"));
    const isNewEffect = (effect || this.isBlank) && effect !== this.effect;
    if (isNewEffect) {
      this.effect = effect;
      this.#preset = {};
      this.#explicit = {};
      this.#rejected.clear();
    }
    if (!this.problem()) this.#preset = this.info?.presets[this.#keyword("preset")] ?? {};
    for (const param of Object.keys(this.info?.params ?? {})) {
      const attribute = toAttributeName(param);
      if (isNewEffect || attribute === name)
        this.#read(param, () => this.set({ [param]: this.#attributes.get(attribute) }));
    }
    const info = MIXING[name];
    if (info)
      this.#read(name, () => Object.assign(this.#mixing, { [name]: readValue(name, info, value ?? info.default) }));
  }

  /** Applies all of the changes, or throws and applies none. */
  set(changes: unknown): void {
    if (!this.info) throw this.problem();
    if (!changes || typeof changes !== "object") {
      throw failure("invalid-value", "set() takes an object of parameters, such as { size: 2 }.");
    }
    const { params } = this.info;
    const explicit = { ...this.#explicit };
    for (const [name, value] of Object.entries(changes)) {
      const info = Object.hasOwn(params, name) && params[name];
      if (!info) throw notOneOf("unknown-parameter", `a parameter of ${this.effect}`, name, Object.keys(params));
      if (value === null || value === undefined) delete explicit[name];
      else explicit[name] = readValue(name, info, value);
    }
    this.#explicit = explicit;
  }

  /** Why the effect or preset that is asked for cannot be shown. */
  problem(): MoteFxError | undefined {
    if (!this.info || this.effect !== this.#keyword("effect")) {
      return notOneOf("unknown-effect", "an effect", this.#attributes.get("effect") ?? "", EFFECT_NAMES);
    }
    const presets = Object.keys(this.info.presets);
    const preset = this.#keyword("preset");
    if (preset && !presets.includes(preset))
      return notOneOf("unknown-preset", `a preset of ${this.effect}`, preset, presets);
  }

  takeRejected(): MoteFxError[] {
    const rejected = [...this.#rejected.values()];
    this.#rejected.clear();
    return rejected;
  }

  /** Every parameter's value. `driven` stands for one that the effect animates. */
  values(driven: number): Values {
    const entries = Object.entries(this.info?.params ?? {}).map(([name, info]): [string, ParamValue] => [
      name,
      this.#explicit[name] ?? this.#preset[name] ?? (info.driven ? driven : info.default),
    ]);
    return Object.fromEntries(entries);
  }

  pack(colorProbe: HTMLElement): PackedLayer {
    const values = this.values(Number.NaN);
    const vectors = Object.entries(this.info?.params ?? {}).flatMap(([name, { type, options }]) => {
      const value = values[name];
      if (type === "color") return toRgba(value as string, colorProbe);
      return [options ? options.indexOf(value as string) : (value as number), 0, 0, 0];
    });
    vectors.push(BLENDS.indexOf(this.#mixing.blend as string), this.#mixing.opacity as number);
    return [this.key, EFFECT_NAMES.indexOf(this.effect as EffectName), new Float32Array(vectors)];
  }

  #keyword(name: string): string {
    return keyword(this.#attributes.get(name));
  }

  #read(name: string, apply: () => void): void {
    this.#rejected.delete(name);
    try {
      apply();
    } catch (error) {
      this.#rejected.set(name, error as MoteFxError);
    }
  }
}
