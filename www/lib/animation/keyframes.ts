// Reads a list of keyframes as a page gives it. Values are read as `set` reads them, and the engine checks the rest.

import { boxInfo } from "../../generated/catalogue.js";
import { MAX_KEYFRAMES } from "../../generated/constants.js";
import { Keyframes } from "../../generated/motion.js";
import type { EffectInfo } from "../../generated/types.js";
import { toEngineValue } from "../common/color.js";
import { failure, type MoteFxError, quote } from "../common/errors.js";
import { followsPage, resolveOnPage } from "../common/page-value.js";
import { expandColors, paletteNames } from "../common/palette.js";
import { joinList, readNumber, readValue } from "../common/values.js";
import type { LayerState } from "../layers/layer-state.js";
import { readEasing } from "./easing.js";
import { checkList, withErrorPrefix } from "./parsed-attributes.js";

/** For a tag that has only layers, and may still key its step. */
const NO_EFFECT = { needsPicture: false, params: {}, presets: {} };

export class KeyframeList {
  /** As it was given. */
  readonly list: readonly unknown[];
  /** A copy, since the page may change its entries afterwards. */
  readonly #entries: readonly unknown[];
  /** Values such as `var(--brand)`, each with what it was when the keyframes were last checked. */
  readonly #pageValues = new Map<string, string>();
  /** The same object for as long as the page's values stay the same. */
  checked: Keyframes;

  /** Throws an error that names the entry at fault. Only a tag has a step. */
  constructor(
    given: unknown,
    private readonly layerState: LayerState,
    private readonly isTag: boolean,
    private readonly report: (error: MoteFxError) => void,
  ) {
    const parse = (text: string): unknown => withErrorPrefix("keyframes is not JSON", () => JSON.parse(text || "[]"));
    const parsed = typeof given === "string" ? parse(given.trim()) : given;
    this.list = checkList("keyframes", parsed, MAX_KEYFRAMES, '[{ "time": 0, "size": 1 }]');
    this.#entries = this.list.map((entry) => (entry && typeof entry === "object" ? { ...entry } : entry));
    this.checked = this.#check();
  }

  /** Looks at the page again, and returns whether a value is now another. If it throws, the last good ones stay. */
  refresh(): boolean {
    const isStale = [...this.#pageValues].filter(([css, text]) => this.#onPage(css) !== text).length > 0;
    if (isStale) this.checked = this.#check();
    return isStale;
  }

  #check(): Keyframes {
    const keyframes = new Keyframes((this.layerState.info ?? NO_EFFECT) as EffectInfo, this.isTag);
    for (const [index, entry] of this.#entries.entries())
      withErrorPrefix(`keyframes[${index}]`, () => this.#push(keyframes, entry));
    return keyframes;
  }

  #push(keyframes: Keyframes, entry: unknown): void {
    if (!entry || typeof entry !== "object")
      throw failure("invalid-value", `${quote(entry)} is not an object with a time.`);
    const { time, easing, ...rest } = entry as Record<string, unknown>;
    const { info } = this.layerState;
    const given: Record<string, unknown> = {};
    if (info && rest.colors && paletteNames(info).length) {
      const colors = this.#resolve(joinList("colors", rest.colors));
      Object.assign(given, colors ? expandColors(info, colors) : { colors });
      delete rest.colors;
    }
    for (const [name, value] of Object.entries(rest))
      if (value !== undefined) given[this.#paramOf(name)] = this.#resolve(value);
    const values = Object.entries(given).map(([name, value]) => this.#read(name, value));
    keyframes.push(readNumber("time", time), readEasing(easing ?? "linear"), Object.keys(given), values);
  }

  /** A parameter may be spelt as its attribute is. */
  #paramOf(name: string): string {
    const { layerState } = this;
    if (Object.hasOwn(layerState.info?.params ?? {}, name) || ["opacity", "box", "step"].includes(name)) return name;
    return layerState.attributes.find(([attribute]) => attribute === name)?.[1] ?? name;
  }

  #read(name: string, value: unknown): unknown {
    const info = this.layerState.info?.params[name] ?? (name === "box" ? boxInfo : undefined);
    return info && value !== null ? toEngineValue(info, readValue(name, info, value)) : value;
  }

  #resolve(value: unknown): unknown {
    return followsPage(value) ? this.#onPage(value) || null : value;
  }

  /** Empty where the page has no value for it, which leaves the one that it has apart from its keyframes. */
  #onPage(css: string): string {
    const { styled } = this.layerState;
    const before = this.#pageValues.get(css);
    let text = before ?? "";
    try {
      if (styled.isConnected) text = resolveOnPage(css, styled);
    } catch (error) {
      if (before !== "") this.report(error as MoteFxError);
      text = "";
    }
    this.#pageValues.set(css, text);
    return text;
  }
}
