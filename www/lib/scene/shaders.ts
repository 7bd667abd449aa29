// Compiles a scene's shaders. As in the playground, one that does not run lets its picture through.

import type { Layer, Scene } from "../../generated/document.js";
import { failure, isFailure, type MoteFxError } from "../common/errors.js";
import type { Effect } from "../engine/effect.js";
import { loadImporter } from "../layers/user-shader.js";

/** The tag has these for the scene itself, so a shader's input with one of their names is set as `param-scene`. */
const TAKEN = ["scene", "muted"];

export async function loadShaders(
  { layers }: Scene,
  address: string,
  signal: AbortSignal,
): Promise<{ shaders: (Effect | undefined)[]; problem: MoteFxError | undefined }> {
  const problems: MoteFxError[] = [];
  const load = async ({ effect, code, isHeld }: Layer, index: number): Promise<Effect | undefined> => {
    if (effect !== "shader" || code === undefined || isHeld) return;
    const { loadCode } = await loadImporter();
    const name = `The shader of layers.${index}`;
    try {
      return withoutTaken(await loadCode(code, name, address, signal));
    } catch (cause) {
      const error = isFailure(cause) ? cause : failure("shader", `${name}: ${cause}`, cause);
      // A scene that has failed is tried again, as a download should be.
      if (error.code === "wasm-load") throw error;
      problems[index] = error;
    }
  };
  const shaders = await Promise.all(layers.map(load));
  return { shaders, problem: problems.find(Boolean) };
}

function withoutTaken(effect: Effect): Effect {
  const free = ([param, names]: [string, readonly string[]]): [string, string[]] => [
    param,
    names.filter((name) => !TAKEN.includes(name)),
  ];
  return { ...effect, spellings: Object.fromEntries(Object.entries(effect.spellings ?? {}).map(free)) };
}
