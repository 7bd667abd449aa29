// The parameters that a page has set on one effect.

import { notOneOf } from "../common/errors.js";
import { GivenValues } from "../common/given-values.js";
import { expandColors, paletteNames } from "../common/palette.js";
import type { EffectInfo, ParamInfo, ParamValue, Values } from "../common/types.js";
import { joinList, readValue } from "../common/values.js";

export class ParamValues {
  /** By parameter, so with each colour of `colors` on its own. */
  current: Readonly<Values> = {};
  readonly values: GivenValues;
  /** None unless the effect takes `colors`. */
  readonly #paletteNames: readonly string[];
  #lastPalette: { list: unknown; colors: Values } | undefined;

  /** `onChange` hears of each parameter that has another value. */
  constructor(
    styled: Element,
    private readonly effectName: string,
    private readonly info: EffectInfo,
    private readonly onChange: (name: string) => void,
  ) {
    this.#paletteNames = paletteNames(info);
    this.values = new GivenValues(
      styled,
      (name, value) => this.#read(name, value),
      () => this.#update(),
    );
  }

  /** Applies all of the changes, or throws and applies none. A single colour wins over `colors`. */
  set(changes: Record<string, unknown>): void {
    const names = [...Object.keys(this.info.params), ...(this.#paletteNames.length ? ["colors"] : [])];
    const unknown = Object.keys(changes).find((name) => !names.includes(name));
    if (unknown !== undefined) throw notOneOf("unknown-parameter", `a parameter of ${this.effectName}`, unknown, names);
    this.values.set(
      this.#isList("colors") && changes.colors ? { ...changes, colors: joinList("colors", changes.colors) } : changes,
    );
  }

  /** The changes, after others that clear what they replace: with `isWhole` all, and with `colors` each colour. */
  withReplaced(changes: object, isWhole: boolean): Record<string, unknown> {
    const cleared = isWhole ? Object.keys(this.values.given) : "colors" in changes ? this.#paletteNames : [];
    return { ...Object.fromEntries(cleared.map((name) => [name, null])), ...changes };
  }

  /** The parameters that these changes are to. */
  namesOf(changes: object): string[] {
    return Object.keys(this.withReplaced(changes, false)).filter((name) => !this.#isList(name));
  }

  #isList(name: string): boolean {
    return name === "colors" && this.#paletteNames.length > 0;
  }

  #read(name: string, value: unknown): ParamValue {
    if (!this.#isList(name)) return readValue(name, this.info.params[name] as ParamInfo, value);
    this.#expand(value);
    return value as string;
  }

  /** The browser checks each colour, which a page that sets another parameter at every frame should not pay for. */
  #expand(list: unknown): Values {
    if (!this.#lastPalette || this.#lastPalette.list !== list)
      this.#lastPalette = { list, colors: expandColors(this.info, list) };
    return this.#lastPalette.colors;
  }

  #update(): void {
    const before = this.current;
    const { colors, ...others } = this.values.current;
    this.current = colors && this.#isList("colors") ? { ...this.#expand(colors), ...others } : this.values.current;
    for (const name in { ...before, ...this.current })
      if (`${before[name]}` !== `${this.current[name]}`) this.onChange(name);
  }
}
