// The one file that calls the wasm for models, on the page or in the worker.

import init, { compile_model } from "../../../generated/models.js";
import { type Answer, answer } from "../../common/compile-result.js";

export type ModelAnswer = Answer<{ points: number; area: number }, Float32Array>;

export async function compileModel(wasm: WebAssembly.Module, file: Blob): Promise<ModelAnswer> {
  await init({ module_or_path: wasm });
  const bytes = new Uint8Array(await file.arrayBuffer());
  return answer("source-format", () => compile_model(bytes));
}
