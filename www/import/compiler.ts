// The one file that calls the importer's wasm, on the page or in the worker. It keeps nothing between calls.

import type { ErrorCode } from "../element/errors.js";
import type { EffectInfo } from "../element/types.js";
import init, { compile_model, compile_shader } from "../generated/importer.js";

/** Plain data, so that it can leave the worker. */
export type Answer<Description, Payload> =
  (Description & { code?: undefined; payload: Payload }) | { code: ErrorCode; message: string };

export type ShaderAnswer = Answer<
  { info: EffectInfo; files: string[]; wantsVertex: boolean; mayHaveVertex: boolean },
  Uint8Array
>;
export type ModelAnswer = Answer<{ points: number; area: number }, Float32Array>;

export async function startCompiler(wasm: Uint8Array): Promise<void> {
  await init({ module_or_path: wasm });
}

export function compileShader(fragment: string, vertex?: string): ShaderAnswer {
  return answer("shader", () => compile_shader(fragment, vertex));
}

export async function compileModel(file: Blob): Promise<ModelAnswer> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return answer("source-format", () => compile_model(bytes));
}

/** A panic fails this file alone. */
function answer<Description, Payload>(code: ErrorCode, compile: () => unknown[]): Answer<Description, Payload> {
  try {
    const [json, payload] = compile();
    return { ...JSON.parse(json as string), payload };
  } catch (cause) {
    return { code, message: `The importer stopped on an internal error, or ran out of memory (${cause}).` };
  }
}
