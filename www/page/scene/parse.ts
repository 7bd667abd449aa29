// Reads a scene from someone else's JSON. What comes out is built afresh, so nothing unchecked gets through.

import { type EffectName, mixing, type ParamInfo, settings, type Values } from "motefx";
import * as v from "valibot";
import {
  CHOICES,
  effects,
  type Layer,
  MAX_CODE,
  MAX_LAYERS,
  MAX_TEXT,
  newScene,
  presetValues,
  type Scene,
  VERSION,
} from "./scene.js";

export function damaged(why: string): Error {
  return new Error(`This scene is damaged: ${why}. Nothing has been changed.`);
}

/** Only web addresses: anything else could run script or read a local file. */
export function webAddress(text: string): string | undefined {
  return URL.canParse(text) && /^https?:$/.test(new URL(text).protocol) ? new URL(text).href : undefined;
}

// Each message follows the name of the field that it is about.
const NOT_A_NUMBER = "is not a number";
const missingOrWrong = ({ input }: v.BaseIssue<unknown>): string =>
  input === undefined ? "is missing" : "is not an object";
const notAmong = ({ received, expected }: v.BaseIssue<unknown>): string =>
  `is ${received.slice(0, 60)}, not one of ${expected}`;

function number({ min = -Infinity, max = Infinity }: Partial<ParamInfo> = {}): v.GenericSchema<number> {
  const clamped = (value: number): number => Math.min(Math.max(value, min), max);
  return v.pipe(v.number(NOT_A_NUMBER), v.finite(NOT_A_NUMBER), v.transform(clamped));
}

function text(longest: number): v.GenericSchema<string> {
  return v.pipe(v.string("is not text"), v.maxLength(longest, `is longer than ${longest} characters`));
}

function oneOf<Option extends string>(options: readonly Option[]): v.GenericSchema<Option> {
  return v.picklist(options, notAmong);
}

const boolean = v.boolean("is not true or false");
const vector = v.pipe(v.array(number(), "is not a list of numbers"), v.maxLength(4, "has more than four numbers"));
const NOT_A_COLOR = "is not a colour such as #ff6347 or #ff634780";
const color = v.pipe(v.string(NOT_A_COLOR), v.regex(/^#([\da-f]{6}|[\da-f]{8})$/i, NOT_A_COLOR), v.toLowerCase());

const blending = {
  blend: v.optional(oneOf(CHOICES.blend), "normal"),
  opacity: v.optional(number(mixing.opacity), 1),
};

/** A shader's inputs are known only once it has compiled, so here only the kind of value is checked. */
const shaderLayer = v.object(
  {
    effect: v.literal("shader"),
    preset: v.fallback(v.null(), null),
    ...blending,
    params: v.optional(
      v.record(v.string(), v.union([number(), boolean, vector, color], "is not a value"), missingOrWrong),
      {},
    ),
    code: text(MAX_CODE),
    draft: v.optional(text(MAX_CODE)),
    isHeld: v.fallback(v.optional(v.literal(true)), undefined),
  },
  missingOrWrong,
);

const effectLayers = (Object.keys(effects) as EffectName[]).map((effect) => {
  const { params, presets } = effects[effect];
  const values = Object.entries(params).map(([name, info]) => {
    const others: Record<string, v.GenericSchema> = { color, boolean, vector };
    return [name, v.optional(info.options ? oneOf(info.options) : (others[info.type] ?? number(info)))];
  });
  const unknown = ({ expected }: v.BaseIssue<unknown>): string =>
    expected === "never" ? `is not a parameter of ${effect}` : "is not an object";
  return v.object({
    effect: v.literal(effect),
    // It is only a label, so one that has since gone is no fault.
    preset: v.fallback(v.nullable(oneOf(Object.keys(presets))), null),
    ...blending,
    params: v.optional(v.strictObject(Object.fromEntries(values), unknown), {}),
  });
});

const address = v.pipe(text(4000), v.transform(webAddress), v.string("does not start with http or https"));
const dataUrl = v.pipe(v.string("is not a data URL"), v.startsWith("data:", "is not a data URL"));
const picture = v.variant(
  "kind",
  [
    v.object({ kind: v.literal("sample") }),
    v.object(
      { kind: v.literal("text"), text: text(MAX_TEXT), size: number({ min: 8, max: 600 }), color },
      missingOrWrong,
    ),
    v.object({ kind: v.literal("url"), url: address }, missingOrWrong),
    v.object({ kind: v.literal("file"), id: text(100), name: text(1000), data: v.optional(dataUrl) }, missingOrWrong),
  ],
  notAmong,
);

const LAYER_COUNT = `must be a list of 1 to ${MAX_LAYERS}`;
const document = v.object({
  motefx: v.literal(VERSION),
  aspect: oneOf(CHOICES.aspect),
  backdrop: oneOf(CHOICES.backdrop),
  fit: oneOf(CHOICES.fit),
  seed: number(),
  speed: number(settings.speed),
  trigger: oneOf(CHOICES.trigger),
  picture,
  behind: boolean,
  layers: v.pipe(
    v.array(v.unknown(), LAYER_COUNT),
    v.minLength(1, LAYER_COUNT),
    v.maxLength(MAX_LAYERS, LAYER_COUNT),
    v.array(v.variant("effect", [...effectLayers, shaderLayer], notAmong)),
  ),
});

export function parseScene(json: string): Scene {
  let given: { motefx?: unknown } | null;
  try {
    given = JSON.parse(json);
  } catch {
    throw damaged("it is not valid JSON, and may have been cut short");
  }
  if (typeof given?.motefx === "number" && given.motefx > VERSION) {
    throw new Error(
      `This scene is from a newer motefx (format ${given.motefx}). Open it there. Nothing has been changed.`,
    );
  }
  if (given?.motefx !== VERSION) throw new Error("This is not a motefx scene. Nothing has been changed.");
  const { success, output, issues } = v.safeParse(
    document,
    { ...newScene(), layers: null, ...given },
    { abortEarly: true },
  );
  if (!success) throw damaged(`${v.getDotPath(issues[0])?.slice(0, 100)} ${issues[0].message}`);
  const whole = (layer: Layer): Layer =>
    layer.effect === "shader" ? layer : { ...layer, params: { ...presetValues(layer), ...(layer.params as Values) } };
  return { ...output, layers: (output.layers as Layer[]).map(whole) as Scene["layers"] };
}
