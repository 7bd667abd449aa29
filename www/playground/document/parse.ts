// Reads a scene from someone else's JSON. What comes out is built afresh, so nothing unchecked gets through.

import { type EffectName, mixing, type ParamInfo, settings, type Values } from "motefx";
import * as v from "valibot";
import { keepOwnSourceShown, sourcesFrom } from "./format-1.js";
import { countKeys, EASINGS, MAX_KEYS } from "./keys.js";
import { type Effect, effects, type Layer, type Look, presetValues } from "./layer.js";
import { ART, type Art } from "./sample.js";
import {
  CHOICES,
  fileIn,
  HOLD,
  LENGTH,
  MAX_CODE,
  MAX_FILES,
  MAX_LAYERS,
  MAX_STEPS,
  MAX_TEXT,
  NO_WORDS,
  newScene,
  pictureIn,
  type Scene,
  slotsOf,
  soundFile,
  VERSION,
  WORD_SIZE,
} from "./scene.js";
import { snap } from "./timing.js";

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

function track(value: v.GenericSchema): v.GenericSchema {
  const easing = v.optional(oneOf(Object.values(EASINGS)), EASINGS.smooth);
  const time = v.pipe(number({ min: 0, max: LENGTH.max }), v.transform(snap));
  const isInOrder = (keys: { time: number }[]): boolean =>
    keys.every((key, at) => key.time > (keys[at - 1]?.time ?? -1));
  return v.pipe(
    list(v.object({ time, value, easing }, missingOrWrong), 1, MAX_KEYS),
    v.check((keys) => isInOrder(keys), "is not in order of time"),
  );
}

const anyValue = v.union([number(), boolean, vector, text(100)], "is not a value");

/** A shader's inputs are known only once it has compiled, so here only the kind of value is checked. */
const shaderValues = {
  params: v.optional(v.record(v.string(), anyValue, missingOrWrong), {}),
  keys: v.optional(v.record(v.string(), track(anyValue), missingOrWrong), {}),
};
const shaderLook = {
  preset: v.fallback(v.null(), null),
  ...shaderValues,
  spare: v.optional(v.object(shaderValues, missingOrWrong)),
  code: text(MAX_CODE),
  draft: v.optional(text(MAX_CODE)),
  isHeld: v.fallback(v.optional(v.literal(true)), undefined),
};

function effectLook(effect: EffectName): v.ObjectEntries {
  const { params, presets } = effects[effect];
  const values = Object.entries(params).map(([name, info]): [string, v.GenericSchema] => {
    const others: Record<string, v.GenericSchema> = { color, boolean, vector };
    return [name, info.options ? oneOf(info.options) : (others[info.type] ?? number(info))];
  });
  const tracks = [...values, ["opacity", number(mixing.opacity)] as const].map(
    ([name, value]) => [name, track(value)] as const,
  );
  const unknown = ({ expected }: v.BaseIssue<unknown>): string =>
    expected === "never" ? `is not a parameter of ${effect}` : "is not an object";
  const someOf = (entries: (readonly [string, v.GenericSchema])[]): v.GenericSchema =>
    v.optional(
      v.strictObject(Object.fromEntries(entries.map(([name, each]) => [name, v.optional(each)])), unknown),
      {},
    );
  const look = {
    // It is only a label, so one that has since gone is no fault.
    preset: v.fallback(v.nullable(oneOf(Object.keys(presets))), null),
    params: someOf(values),
  };
  const older = v.optional(v.array(v.object(look, missingOrWrong), "is not a list"));
  const tuned = v.object({ ...look, older }, missingOrWrong);
  return { ...look, keys: someOf(tracks), tuned: v.optional(tuned) };
}

const looks: [Effect, v.ObjectEntries][] = [
  ...(Object.keys(effects) as EffectName[]).map((effect): [Effect, v.ObjectEntries] => [effect, effectLook(effect)]),
  ["shader", shaderLook],
];
const earlier = looks.map(([effect, look]) => [effect, v.optional(v.object(look, missingOrWrong))]);
const anyLayer = {
  blend: v.optional(oneOf(CHOICES.blend), "normal"),
  opacity: v.optional(number(mixing.opacity), 1),
  earlier: v.optional(v.object(Object.fromEntries(earlier), missingOrWrong), {}),
};
const layer = v.variant(
  "effect",
  looks.map(([effect, look]) => v.object({ effect: v.literal(effect), ...anyLayer, ...look }, missingOrWrong)),
  notAmong,
);

const address = v.pipe(text(4000), v.transform(webAddress), v.string("does not start with http or https"));
const dataUrl = v.pipe(v.string("is not a data URL"), v.startsWith("data:", "is not a data URL"));
const file = { id: text(100), name: text(1000), data: v.optional(dataUrl) };
const sample = v.object({ kind: v.literal("sample"), art: v.optional(oneOf(Object.keys(ART) as Art[])) });
const byAddress = v.object(
  { kind: v.literal("url"), url: address, medium: v.optional(oneOf(["picture", "video", "model"])) },
  missingOrWrong,
);
const picture = v.variant(
  "kind",
  [sample, byAddress, v.object({ kind: v.literal("file"), id: file.id }, missingOrWrong)],
  notAmong,
);
const words = {
  text: text(MAX_TEXT),
  size: v.optional(number(WORD_SIZE), NO_WORDS.size),
  color: v.optional(color, NO_WORDS.color),
  isShown: v.optional(boolean, true),
};
const step = v.object(
  {
    picture: v.optional(picture, { kind: "sample" }),
    words: v.optional(v.object(words, missingOrWrong), NO_WORDS),
    hold: v.optional(number(HOLD), HOLD.default),
    isMuted: v.optional(boolean),
  },
  missingOrWrong,
);

function list<Item>(
  item: v.GenericSchema<unknown, Item>,
  fewest: number,
  most: number,
): v.GenericSchema<unknown, Item[]> {
  const message = `must be a list of ${fewest < most ? `${fewest} to ${most}` : most}`;
  return v.pipe(v.array(v.unknown(), message), v.minLength(fewest, message), v.maxLength(most, message), v.array(item));
}

const inEveryFormat = v.object({
  aspect: oneOf(CHOICES.aspect),
  backdrop: oneOf(CHOICES.backdrop),
  fit: oneOf(CHOICES.fit),
  seed: number(),
  speed: number(settings.speed),
  trigger: oneOf(CHOICES.trigger),
  behind: boolean,
  layers: list(layer, 1, MAX_LAYERS),
});

/** Format 2 had one step, and none of the fields that time things. */
const sinceFormat2 = v.object({
  steps: list(step, 1, MAX_STEPS),
  length: v.nullable(number(LENGTH)),
  loops: boolean,
  sound: v.nullable(file.id),
  to: v.nullable(picture),
  mask: v.nullable(picture),
  files: list(v.object({ ...file, seconds: v.optional(number({ min: 0 })) }, missingOrWrong), 0, MAX_FILES),
});

const oldWords = { kind: v.literal("text"), text: text(MAX_TEXT), size: number({ min: 8, max: 600 }), color };
const oldPictures = [
  sample,
  byAddress,
  v.object(oldWords, missingOrWrong),
  v.object({ kind: v.literal("file"), ...file }, missingOrWrong),
];
const inFormat1 = v.object({ picture: v.optional(v.variant("kind", oldPictures, notAmong), { kind: "sample" }) });

/** Takes every format, and gives the present one. */
export function parseScene(json: string): Scene {
  const given = { ...newScene(), layers: null, ...readVersioned(json) };
  const common = check(inEveryFormat, given);
  const old = given.motefx === 1 && check(inFormat1, given).picture;
  const sources = old ? sourcesFrom(old, common.aspect) : check(sinceFormat2, given);
  const scene = { ...newScene(), ...common, ...sources } as Scene;
  for (const each of scene.layers) fillIn(each);
  const unlisted = slotsOf(scene).find((slot) => pictureIn(scene, slot)?.kind === "file" && !fileIn(scene, slot));
  const where =
    typeof unlisted === "number"
      ? `steps.${unlisted}`
      : (unlisted ?? (scene.sound !== null && !soundFile(scene) && "sound"));
  if (where) throw damaged(`${where} has an id that is not among its files`);
  if (old) keepOwnSourceShown(scene, old);
  return scene;
}

function readVersioned(json: string): { motefx: number } {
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
  if ([1, 2, VERSION].includes(given?.motefx as number)) return given as { motefx: number };
  throw new Error("This is not a motefx scene. Nothing has been changed.");
}

function check<Schema extends v.GenericSchema>(schema: Schema, given: unknown): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, given, { abortEarly: true });
  if (success) return output;
  throw damaged(`${v.getDotPath(issues[0])?.slice(0, 100)} ${issues[0].message}`);
}

/** Parameters that came after scenes were first saved, with the values at which they do nothing. */
const ADDED: Partial<Record<Effect, Values>> = { orb: { body: 0, ripple: 0 }, bokeh: { gather: 0, shade: 0 } };

/** Values that are left out are the preset's. But a look with all the others was saved without them, and stays as it was. */
function fillIn(layer: Layer): void {
  for (const [effect, look] of Object.entries({ ...layer.earlier, [layer.effect]: layer }) as [Effect, Look][]) {
    if (countKeys(look) > MAX_KEYS) throw damaged(`a layer has more than ${MAX_KEYS} keys`);
    for (const each of effect === "shader" ? [] : [look, look.tuned ?? look, ...(look.tuned?.older ?? [])]) {
      const usual = presetValues({ effect, preset: each.preset });
      const kept = { ...ADDED[effect], ...each.params };
      each.params = { ...usual, ...(Object.keys(usual).every((name) => name in kept) ? kept : each.params) };
    }
  }
}
