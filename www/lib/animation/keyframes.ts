// Reads a list of keyframes as a page gives it. Values are read as `set` reads them, and the engine checks the rest.

import { MAX_KEYFRAMES } from "../../generated/constants.js";
import { Keyframes } from "../../generated/motion.js";
import type { EffectInfo } from "../../generated/types.js";
import { followsPage, toRgba } from "../common/color.js";
import { failure, quote } from "../common/errors.js";
import { readNumber, readValue } from "../common/values.js";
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
  /** Those such as `currentColor`, each with what it was when the keyframes were last checked. */
  readonly #pageColors = new Map<string, string>();
  #checked: Keyframes;

  /** Throws an error that names the entry at fault. Only a tag has a step. */
  constructor(
    given: unknown,
    private readonly layerState: LayerState,
    private readonly isTag: boolean,
    private readonly colorProbe: HTMLElement,
  ) {
    const parse = (text: string): unknown => withErrorPrefix("keyframes is not JSON", () => JSON.parse(text || "[]"));
    const parsed = typeof given === "string" ? parse(given.trim()) : given;
    this.list = checkList("keyframes", parsed, MAX_KEYFRAMES, '[{ "time": 0, "size": 1 }]');
    this.#entries = this.list.map((entry) => (entry && typeof entry === "object" ? { ...entry } : entry));
    this.#checked = this.#check();
  }

  /** The same object for as long as the page's colours stay the same. */
  get checked(): Keyframes {
    if ([...this.#pageColors].some(([css, rgba]) => `${toRgba(css, this.colorProbe)}` !== rgba))
      this.#checked = this.#check();
    return this.#checked;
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
    const given = Object.entries(rest).filter(([, value]) => value !== undefined);
    const names = given.map(([name]) => this.#paramOf(name));
    const values = given.map(([, value], index) => this.#resolve(names[index] as string, value));
    keyframes.push(readNumber("time", time), readEasing(easing ?? "linear"), names, values);
  }

  /** A parameter may be spelt as its attribute is. */
  #paramOf(name: string): string {
    const { layerState } = this;
    if (Object.hasOwn(layerState.info?.params ?? {}, name) || name === "opacity" || name === "step") return name;
    return layerState.attributes.find(([attribute]) => attribute === name)?.[1] ?? name;
  }

  #resolve(name: string, value: unknown): unknown {
    const info = this.layerState.info?.params[name];
    if (!info || value === null) return value;
    const read = readValue(name, info, value);
    if (info.type !== "color") return read;
    const css = read as string;
    const rgba = toRgba(css, this.colorProbe);
    if (followsPage(css)) this.#pageColors.set(css, `${rgba}`);
    return rgba;
  }
}
