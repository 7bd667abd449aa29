// Carries a shader's values and keys over to the inputs that its code has.

import { type EffectInfo, mixing, type ParamInfo, type ParamValue, type Values } from "motefx";
import { boxInfo } from "../../generated/catalogue.js";
import { MAX_KEYS } from "../../generated/constants.js";
import { countKeys, type Key, type Keys, trackOf } from "./keys.js";
import { infoOf, type Layer, type Look, shaderLook } from "./layer.js";
import { NONE } from "./palette.js";
import { compile } from "./shaders.js";

type Inputs = EffectInfo["params"];

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** For code that has compiled. */
function inputsOf(code: string): Inputs {
  return infoOf({ effect: "shader", code }).params;
}

/** The value as the input can take it, if it can. */
function fitted(
  { type, default: usual, min = -Infinity, max = Infinity, options, values, optional }: ParamInfo,
  value: ParamValue,
): ParamValue | undefined {
  const menu: readonly ParamValue[] | undefined = options ?? values;
  if (menu) return menu.includes(value) ? value : undefined;
  if (optional && value === NONE) return value;
  const shapeOf = (each: ParamValue): unknown => (Array.isArray(each) ? each.length : typeof each);
  if (shapeOf(value) !== shapeOf(usual) || (type === "color" && !`${value}`.startsWith("#"))) return undefined;
  return typeof value === "number"
    ? Math.min(Math.max(type === "integer" ? Math.round(value) : value, min), max)
    : value;
}

/** Every value for code that has compiled: those given where it has an input that takes them, or else its defaults. */
function valuesFor(code: string, given: [string, ParamValue][]): Values {
  const inputs = inputsOf(code);
  const { params } = shaderLook(code);
  for (const [name, value] of given) {
    const taken = Object.hasOwn(inputs, name) ? fitted(inputs[name] as ParamInfo, value) : undefined;
    if (taken !== undefined) params[name] = taken;
  }
  return params;
}

/** The keys that there are inputs for. */
function keysFor(own: Inputs, given: Keys): Keys {
  const inputs: Inputs = { box: boxInfo, ...own, opacity: mixing.opacity };
  const tracks = Object.entries(given).map(([name, track]): [string, Key[]] => [
    name,
    track.flatMap((key) => {
      const value = Object.hasOwn(inputs, name) ? fitted(inputs[name] as ParamInfo, key.value) : undefined;
      return value === undefined ? [] : { ...key, value };
    }),
  ]);
  return Object.fromEntries(tracks.filter(([, track]) => track.length));
}

/** An input with another type or default is another input, so that a new default shows. */
function signatureOf(name: string, input: ParamInfo): string {
  return `${name} ${input.type} ${input.default}`;
}

/** By signature. A spare one counts until the user moves its control. */
function wantedValues(layer: Layer): Values {
  const wanted = { ...layer.spare?.params };
  for (const [name, input] of Object.entries(infoOf(layer).params)) {
    const signature = signatureOf(name, input);
    const spare = wanted[signature];
    const value = layer.params[name];
    if (spare !== undefined && isSame(fitted(input, spare) ?? input.default, value)) continue;
    if (value === undefined || (!input.driven && isSame(value, input.default))) delete wanted[signature];
    else wanted[signature] = value;
  }
  return wanted;
}

/** Likewise, by name. */
function wantedKeys(layer: Layer): Keys {
  const inputs = infoOf(layer).params;
  const wanted = { ...layer.spare?.keys };
  const untouched = { keys: keysFor(inputs, wanted) };
  for (const name of Object.keys({ ...inputs, ...layer.keys })) {
    const track = trackOf(layer, name);
    if (isSame(track, trackOf(untouched, name))) continue;
    if (track.length) wanted[name] = track;
    else delete wanted[name];
  }
  return wanted;
}

/** Gives a shader layer new code. What that cannot take is kept spare, for when an undo or more typing brings it back. */
export function adoptCode(layer: Layer, code: string): void {
  const inputs = inputsOf(code);
  const spare = { params: wantedValues(layer), keys: wantedKeys(layer) };
  // Code that never ran has no inputs to compare with.
  const given = Object.entries(layer.params).filter(([name]) => !Object.hasOwn(infoOf(layer).params, name));
  for (const [name, input] of Object.entries(inputs)) {
    const signature = signatureOf(name, input);
    const value = spare.params[signature];
    if (value === undefined) continue;
    given.push([name, value]);
    if (isSame(fitted(input, value), value)) delete spare.params[signature];
  }
  const all = keysFor(inputs, spare.keys);
  const keys = countKeys({ keys: all }) > MAX_KEYS ? keysFor(inputs, layer.keys) : all;
  for (const name of Object.keys(keys)) if (isSame(keys[name], spare.keys[name])) delete spare.keys[name];
  const hasSpare = Object.keys({ ...spare.params, ...spare.keys }).length > 0;
  Object.assign(layer, {
    code,
    draft: undefined,
    params: valuesFor(code, given),
    keys,
    spare: hasSpare ? spare : undefined,
  });
}

/** A stored shader, ready to run unless it is held. Code that fails becomes a draft, which shows why. */
export async function compiledLook<Shader extends Look>(look: Shader): Promise<Shader> {
  const { code, draft = code, params, keys, isHeld } = look;
  if (code === undefined || isHeld) return look;
  return compile(code).then(
    () => ({ ...look, params: valuesFor(code, Object.entries(params)), keys: keysFor(inputsOf(code), keys) }),
    () => ({ ...look, draft }),
  );
}
