import * as wasm from "../../generated/engine.js";
import type * as Engine from "../../generated/types.js";
import type { EffectInfo } from "../common/types.js";
import type { Picture } from "../pictures/picture.js";

/** One of our effects, or a user's shader, with all that it has loaded. */
export interface Effect {
  /** For a user's shader, how messages refer to it. */
  readonly name: string;
  readonly info: EffectInfo;
  /** A Rust effect has none, and is known by its name. */
  readonly shader?: Engine.ShaderData;
  /** Its sprites, or what its shader imports. The engine fills an input of sound itself. */
  readonly pictures?: readonly (Picture | undefined)[];
  /** For a user's shader: the attributes that set each input. */
  readonly spellings?: Readonly<Record<string, readonly string[]>>;
  /** What takes its place, if a file that it did not wait for turns up. Never rejects. */
  readonly later?: Promise<Effect | undefined>;
}

const handles = new WeakMap<object, wasm.Effect>();

/** The engine's copy, which is made once and goes when the effect does. Ask for it inside `callEngine`. */
export function handleOf({ name, info, shader }: Effect): wasm.Effect {
  const known = handles.get(shader ?? info);
  const handle = known ?? (shader ? wasm.Effect.ofShader(shader) : wasm.Effect.named(name, info as Engine.EffectInfo));
  handles.set(shader ?? info, handle);
  return handle;
}
