// The checks on what a burst is given.

import { toEngineValue, toRgba } from "../common/color.js";
import { splitList } from "../common/css-text.js";
import { failure, notOneOf } from "../common/errors.js";
import { resolveOnPage } from "../common/page-value.js";
import { COLOR_NAMES } from "../common/palette.js";
import type { BurstOptions, EffectInfo, Values } from "../common/types.js";
import { keyword, readNumber, readValue } from "../common/values.js";
import { ParamValues } from "../layers/param-values.js";
import { readSprites } from "../sources/sprite-strip.js";

const MAX_DURATION_S = 60;
const OPTIONS = "preset params count colors sprites direction spread size power duration signal".split(" ");

export interface BurstSettings {
  preset: string;
  /** An emitter's parameters, as the engine takes them, for each of its shots. Few need more than one, and none has no pieces. */
  shots: Values[];
  /** These two multiply. */
  size: number;
  power: number;
  spread: number | undefined;
  durationS: number | undefined;
  sprites: string[];
}

/** `probe` is the element whose `currentColor` and custom properties count. */
export function readOptions(options: BurstOptions, emitter: EffectInfo, probe: HTMLElement): BurstSettings {
  const presets = Object.keys(emitter.presets);
  const preset = keyword(options.preset ?? "confetti");
  if (!presets.includes(preset)) throw notOneOf("unknown-preset", "a preset of burst", options.preset, presets);
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown) throw notOneOf("unknown-parameter", "an option of burst", unknown, OPTIONS);

  const given = (name: keyof BurstOptions, min?: number, max?: number): number | undefined =>
    (options[name] ?? null) === null ? undefined : readNumber(name, options[name], min, max);
  const durationS = given("duration", 0.1);
  if (durationS && durationS > MAX_DURATION_S)
    throw failure("limit", `A duration of ${durationS} is past the limit of ${MAX_DURATION_S}. It is in seconds.`);
  const count = given("count", 0);
  const direction = given("direction");
  const values: Values = {
    ...(count !== undefined && { count }),
    ...(direction !== undefined && { direction: direction - 360 * Math.round(direction / 360) }),
    ...readParams(options.params, emitter, probe),
  };
  const palettes = readPalettes(options.colors, probe);
  return {
    preset,
    shots: Math.round(count ?? 1) ? palettes.map((palette) => ({ ...palette, ...values })) : [],
    size: given("size", 0.1, 10) ?? 1,
    power: given("power", 0, 10) ?? 1,
    spread: given("spread", 0, 360),
    durationS,
    sprites: readSprites(options.sprites ?? []),
  };
}

function readParams(given: unknown, emitter: EffectInfo, probe: HTMLElement): Values {
  if (typeof (given ?? {}) !== "object")
    throw failure("invalid-value", "params is an object of the emitter's parameters, such as { gravity: 2 }.");
  const params = new ParamValues(probe, "emitter", emitter, () => {});
  params.set({ ...(given as object) });
  const [error] = params.values.takeErrors();
  if (error) throw error;
  const entries = Object.entries(params.current);
  return Object.fromEntries(entries.map(([name, value]) => [name, toEngineValue(emitter.params[name], value)]));
}

/** More colours than a palette holds are dealt out evenly among several. */
function readPalettes(given: BurstOptions["colors"], probe: HTMLElement): Values[] {
  const colors = splitList(resolveOnPage([given ?? []].flat().join(), probe)).map((color) =>
    toRgba(readValue("colour", { type: "color", default: "" }, color) as string),
  );
  const length = Math.ceil(colors.length / COLOR_NAMES.length);
  const palette = (_: unknown, nth: number): Values =>
    Object.fromEntries(COLOR_NAMES.map((name, index) => [name, colors[index * length + nth] ?? "none"]));
  return length ? Array.from({ length }, palette) : [{}];
}
