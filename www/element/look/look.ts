// An effect with its preset and explicit values: defaults, then the preset, then what the user set.

import { effects } from "../../generated/catalogue.js";
import { failure, type MoteFxError, notOneOf } from "../errors.js";
import type { EffectInfo, EffectName, ParamValue, Values } from "../types.js";
import { toRgba } from "./color.js";
import { keyword, readValue, toAttributeName } from "./values.js";

const EFFECT_NAMES = Object.keys(effects) as EffectName[];

export const PARAM_ATTRIBUTES: string[] = [
  ...new Set(Object.values(effects).flatMap(({ params }) => Object.keys(params).map(toAttributeName))),
];

export class Look {
  /** The last valid one: a misspelt name loses nothing. */
  effect: EffectName | undefined;
  #preset: Values = {};
  #explicit: Values = {};
  #attributes = new Map<string, string>();
  /** Kept until asked for, since an attribute may suit the effect that is set a moment after it. */
  #rejected = new Map<string, MoteFxError>();

  get info(): EffectInfo | undefined {
    return this.effect && effects[this.effect];
  }

  get effectIndex(): number {
    return EFFECT_NAMES.indexOf(this.effect as EffectName);
  }

  /** Takes `effect`, `preset` or a parameter's attribute. */
  setAttribute(name: string, value: string | null): void {
    if (value === null) this.#attributes.delete(name);
    else this.#attributes.set(name, value);
    const effect = EFFECT_NAMES.find((known) => known === this.#keyword("effect"));
    const isNewEffect = effect && effect !== this.effect;
    if (isNewEffect) {
      this.effect = effect;
      this.#preset = {};
      this.#explicit = {};
      this.#rejected.clear();
    }
    if (!this.problem()) this.#preset = this.info?.presets[this.#keyword("preset")] ?? {};
    for (const param of Object.keys(this.info?.params ?? {})) {
      if (isNewEffect || toAttributeName(param) === name) this.#readAttribute(param);
    }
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

  /** Four floats for each parameter, as the engine takes them. */
  pack(colorProbe: HTMLElement): Float32Array {
    const values = this.values(Number.NaN);
    const vectors = Object.entries(this.info?.params ?? {}).flatMap(([name, { type, options }]) => {
      const value = values[name];
      if (type === "color") return toRgba(value as string, colorProbe);
      return [options ? options.indexOf(value as string) : (value as number), 0, 0, 0];
    });
    return new Float32Array(vectors);
  }

  #keyword(name: string): string {
    return keyword(this.#attributes.get(name));
  }

  #readAttribute(param: string): void {
    this.#rejected.delete(param);
    try {
      this.set({ [param]: this.#attributes.get(toAttributeName(param)) });
    } catch (error) {
      this.#rejected.set(param, error as MoteFxError);
    }
  }
}
