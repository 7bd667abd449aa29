// Compiles a scene's shaders. As in the playground, one that does not run lets its picture through.

import type { Scene } from "../../generated/document.js";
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
  const shaders: (Effect | undefined)[] = [];
  let problem: MoteFxError | undefined;
  for (const [index, { effect, code, isHeld }] of layers.entries()) {
    if (effect !== "shader" || code === undefined || isHeld) continue;
    const { loadCode } = await loadImporter();
    const name = `The shader of layers.${index}`;
    try {
      shaders[index] = withoutTaken(await loadCode(code, name, address, signal));
    } catch (cause) {
      const error = isFailure(cause) ? cause : failure("shader", `${name}: ${cause}`, cause);
      // A scene that has failed is tried again, as a download should be.
      if (error.code === "wasm-load") throw error;
      problem ??= error;
    }
  }
  return { shaders: Array.from(shaders), problem };
}

function withoutTaken(effect: Effect): Effect {
  const free = ([param, names]: [string, readonly string[]]): [string, string[]] => [
    param,
    names.filter((name) => !TAKEN.includes(name)),
  ];
  return { ...effect, spellings: Object.fromEntries(Object.entries(effect.spellings ?? {}).map(free)) };
}
