// Reads a scene from someone else's JSON. What comes out is built afresh, so nothing unchecked gets through.

import { type EffectName, effects, type ParamInfo, type ParamValue } from "motefx";
import {
  CHOICES,
  type Layer,
  MAX_CODE,
  MAX_LAYERS,
  MAX_TEXT,
  newScene,
  type Picture,
  presetValues,
  type Scene,
  VERSION,
} from "./scene.js";

type Fields = Record<string, unknown>;

export function damaged(why: string): Error {
  return new Error(`This scene is damaged: ${why}. Nothing has been changed.`);
}

export function parseScene(json: string): Scene {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw damaged("it is not valid JSON, and may have been cut short");
  }
  const given = fields("it", data);
  if (typeof given.motefx === "number" && given.motefx > VERSION) {
    throw new Error(
      `This scene is from a newer motefx (format ${given.motefx}). Open it there. Nothing has been changed.`,
    );
  }
  if (given.motefx !== VERSION) throw new Error("This is not a motefx scene. Nothing has been changed.");
  const { layers } = given;
  if (!Array.isArray(layers) || !layers.length || layers.length > MAX_LAYERS)
    throw damaged(`it needs 1 to ${MAX_LAYERS} layers`);
  const scene: Fields = { ...newScene(), ...given };
  return {
    motefx: VERSION,
    aspect: oneOf("aspect", scene.aspect, CHOICES.aspect),
    backdrop: oneOf("backdrop", scene.backdrop, CHOICES.backdrop),
    fit: oneOf("fit", scene.fit, CHOICES.fit),
    seed: number("seed", scene.seed),
    speed: number("speed", scene.speed, 0, 100),
    trigger: oneOf("trigger", scene.trigger, CHOICES.trigger),
    picture: picture(fields("the picture", scene.picture)),
    behind: oneOf("behind", scene.behind, [true, false]),
    layers: layers.map((each) => layer(fields("a layer", each))) as Scene["layers"],
  };
}

/** Only web addresses: anything else could run script or read a local file. */
export function webAddress(text: string): string | undefined {
  return URL.canParse(text) && /^https?:$/.test(new URL(text).protocol) ? new URL(text).href : undefined;
}

function layer({
  effect: name,
  preset: label,
  blend = "normal",
  opacity = 1,
  params = {},
  code,
  draft,
  isHeld,
}: Fields): Layer {
  const mixing = { blend: oneOf("blend", blend, CHOICES.blend), opacity: number("opacity", opacity, 0, 1) };
  if (name === "shader") {
    const texts = {
      code: text("code", code, MAX_CODE),
      draft: draft === undefined ? undefined : text("draft", draft, MAX_CODE),
    };
    const values = Object.entries(fields("params", params)).map(([key, value]) => [key, input(key, value)]);
    return {
      effect: name,
      preset: null,
      ...mixing,
      params: Object.fromEntries(values),
      ...texts,
      isHeld: isHeld === true || undefined,
    };
  }
  const effect = oneOf("effect", name, Object.keys(effects) as EffectName[]);
  const table = effects[effect].params;
  const preset = Object.keys(effects[effect].presets).find((known) => known === label) ?? null;
  const values = Object.entries(fields("params", params)).map(([key, value]) => {
    return [key, param(key, table[oneOf(`a parameter of ${effect}`, key, Object.keys(table))] as ParamInfo, value)];
  });
  return { effect, preset, ...mixing, params: { ...presetValues({ effect, preset }), ...Object.fromEntries(values) } };
}

function param(name: string, { type, options, min, max }: ParamInfo, value: unknown): ParamValue {
  if (options) return oneOf(name, value, options);
  return type === "color" ? color(name, value) : number(name, value, min, max);
}

/** A shader's inputs are known only once it has compiled, so here only the kind of value is checked. */
function input(name: string, value: unknown): ParamValue {
  if (Array.isArray(value) && value.length <= 4) return value.map((part) => number(name, part));
  return typeof value === "boolean" ? value : typeof value === "string" ? color(name, value) : number(name, value);
}

function picture(given: Fields): Picture {
  const kind = oneOf("the picture's kind", given.kind, ["sample", "file", "url", "text"] as const);
  if (kind === "sample") return { kind };
  if (kind === "text") {
    return {
      kind,
      text: text("text", given.text, MAX_TEXT),
      size: number("size", given.size, 8, 600),
      color: color("color", given.color),
    };
  }
  if (kind === "url") {
    const url = webAddress(text("url", given.url, 4000));
    if (!url) throw damaged("the picture's address does not start with http or https");
    return { kind, url };
  }
  const data = given.data === undefined ? undefined : text("data", given.data, Infinity);
  if (data !== undefined && !data.startsWith("data:")) throw damaged("the picture's data is not a data URL");
  return { kind, id: text("id", given.id, 100), name: text("name", given.name, 1000), data };
}

function fields(name: string, value: unknown): Fields {
  if (!value || typeof value !== "object" || Array.isArray(value)) throw damaged(`${name} is not an object`);
  return value as Fields;
}

function oneOf<Option>(name: string, value: unknown, options: readonly Option[]): Option {
  if (options.includes(value as Option)) return value as Option;
  throw damaged(`${name} is ${JSON.stringify(value)?.slice(0, 60)}, not one of ${options.join(", ")}`);
}

function number(name: string, value: unknown, min = -Infinity, max = Infinity): number {
  if (typeof value !== "number" || !Number.isFinite(value)) throw damaged(`${name} is not a number`);
  return Math.min(Math.max(value, min), max);
}

function text(name: string, value: unknown, longest: number): string {
  if (typeof value !== "string" || value.length > longest)
    throw damaged(`${name} is not text of at most ${longest} characters`);
  return value;
}

function color(name: string, value: unknown): string {
  if (typeof value === "string" && /^#([\da-f]{6}|[\da-f]{8})$/i.test(value)) return value.toLowerCase();
  throw damaged(`${name} is not a colour such as #ff6347 or #ff634780`);
}
