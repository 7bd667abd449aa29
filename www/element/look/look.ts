// An effect or a shader, with its values: the defaults, then the preset, then what the user set.

import { effects } from "../../generated/catalogue.js";
import type { ImportedParam } from "../engine/importer.js";
import { newId } from "../engine/runtime.js";
import { failure, type MoteFxError, notOneOf } from "../errors.js";
import type { Picture } from "../source/picture.js";
import type { EffectInfo, EffectName, ParamInfo, ParamValue, Values } from "../types.js";
import { toRgba } from "./color.js";
import { ShaderSlot } from "./shader-slot.js";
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

export const LAYER_ATTRIBUTES: readonly string[] = ["effect", "shader", "preset", ...Object.keys(MIXING)];

/** The key under which a `<mote-layer>` keeps its look. */
export const lookOf: unique symbol = Symbol();

/** A layer as the engine takes it: its key, its effect, and four floats for each parameter, then blend and opacity. */
export type PackedLayer = [key: number, effect: number, values: Float32Array];

export class Look {
  /** The last valid one: a misspelt name loses nothing. */
  effect: EffectName | undefined;
  readonly custom = new ShaderSlot(() => this.#adoptShader());
  readonly #key = newId();
  #preset: Values = {};
  #explicit: Values = {};
  /** Values for a shader that is still on its way. */
  #early: object = {};
  #attributes = new Map<string, string>();
  /** Kept until asked for, since an attribute may suit the effect that is set a moment after it. */
  #rejected = new Map<string, MoteFxError>();
  #mixing: Values = { blend: "normal", opacity: 1 };
  #unfollow: (() => void) | undefined;

  /** `onChange` hears of changes that come later than a call. `element` has the attributes of a shader's inputs. */
  constructor(
    private readonly onChange: () => void,
    private readonly element?: Element,
  ) {}

  get isBlank(): boolean {
    return !this.#keyword("effect") && !this.custom.url;
  }

  /** How far it may draw outside its box, in short sides. */
  get bleed(): number {
    const { bleed, motion } = this.values(0);
    return this.effect === "explode" && motion !== "cloud" ? (bleed as number) : 0;
  }

  get info(): EffectInfo | undefined {
    return this.effect ? effects[this.effect] : this.custom.shader?.info;
  }

  /** Takes one of `LAYER_ATTRIBUTES` or a parameter's attribute. */
  setAttribute(name: string, value: string | null): void {
    if (value === null) this.#attributes.delete(name);
    else this.#attributes.set(name, value);
    if (name === "shader") this.custom.want(value?.trim() ?? "");
    const effect = EFFECT_NAMES.find((known) => !this.custom.url && known === this.#keyword("effect"));
    const isNewEffect = (effect || this.isBlank || this.custom.url) && effect !== this.effect;
    if (isNewEffect) {
      this.effect = effect;
      this.#preset = {};
      this.#explicit = {};
      this.#rejected.clear();
    }
    if (!this.problem()) this.#preset = this.info?.presets[this.#keyword("preset")] ?? {};
    for (const [param, info] of this.#params()) {
      const attribute = info.attribute ?? toAttributeName(param);
      if (isNewEffect || attribute === name)
        this.#read(param, () => this.set({ [param]: this.#attributes.get(attribute) }));
    }
    const info = MIXING[name];
    if (info)
      this.#read(name, () => Object.assign(this.#mixing, { [name]: readValue(name, info, value ?? info.default) }));
  }

  /** Applies all of the changes, or throws and applies none. With `isWhole`, no earlier value is kept. */
  set(changes: unknown, isWhole = false): void {
    if (!changes || typeof changes !== "object") {
      throw failure("invalid-value", "set() takes an object of parameters, such as { size: 2 }.");
    }
    if (this.custom.loading) {
      this.#early = { ...(!isWhole && this.#early), ...changes };
      return;
    }
    if (!this.info) throw this.problem();
    const params: Record<string, Partial<ImportedParam> & ParamInfo> = this.info.params;
    const explicit = isWhole ? {} : { ...this.#explicit };
    for (const [name, value] of Object.entries(changes)) {
      const info = Object.hasOwn(params, name) && params[name];
      if (!info)
        throw notOneOf("unknown-parameter", `a parameter of ${this.effect ?? "the shader"}`, name, Object.keys(params));
      if (value === null || value === undefined) delete explicit[name];
      else explicit[name] = info.read?.(value) ?? readValue(name, info, value);
    }
    this.#explicit = explicit;
  }

  /** Why what is asked for cannot be shown. */
  problem(): MoteFxError | undefined {
    if (this.custom.url) return this.custom.failure;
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
    const entries = this.#params().map(([name, info]): [string, ParamValue] => [
      name,
      this.#explicit[name] ?? this.#preset[name] ?? (info.driven ? driven : info.default),
    ]);
    return Object.fromEntries(entries);
  }

  /** Adds a shader's own pictures to `pictures`, and tells the shader their sizes and places in it. */
  pack(colorProbe: HTMLElement, pictures: (Picture | undefined)[]): PackedLayer {
    const [values, { shader }] = [this.values(Number.NaN), this.custom];
    const vectors = this.#params().flatMap(([name, { type, options, vector }]) => {
      const value = values[name] as ParamValue;
      if (type === "color") return toRgba(value as string, colorProbe);
      return vector?.(value) ?? [options ? options.indexOf(value as string) : +value, 0, 0, 0];
    });
    for (const picture of shader?.pictures ?? [])
      vectors.push(picture.width, picture.height, pictures.push(picture) - 1, 0);
    vectors.push(BLENDS.indexOf(this.#mixing.blend as string), this.#mixing.opacity as number);
    return [this.#key, shader?.id ?? EFFECT_NAMES.indexOf(this.effect as EffectName), new Float32Array(vectors)];
  }

  #params(): [string, Partial<ImportedParam> & ParamInfo][] {
    return Object.entries(this.info?.params ?? {});
  }

  /** Values that still fit carry over, so editing a shader does not reset its sliders. */
  #adoptShader(): void {
    const [{ shader }, kept, early] = [this.custom, this.#explicit, this.#early];
    this.#unfollow?.();
    this.#explicit = {};
    this.#early = {};
    if (shader) {
      for (const [name, value] of Object.entries(kept)) this.#read(name, () => this.set({ [name]: value }));
      this.#rejected.clear();
      this.#unfollow =
        this.element &&
        shader.follow(this.element, (attribute, value) => {
          this.setAttribute(attribute, value);
          this.onChange();
        });
      if (!this.custom.failure) this.#read("", () => this.set(early));
    }
    this.onChange();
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
