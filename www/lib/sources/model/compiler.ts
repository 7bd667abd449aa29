// The one file that calls the wasm for models, on the page or in the worker.

import init, { compile_model } from "../../../generated/models.js";
import { type CompileResult, compileResult } from "../../common/compile-result.js";

export type ModelResult = CompileResult<{ points: number; area: number }, Float32Array>;

export async function compileModel(wasm: WebAssembly.Module, file: Blob): Promise<ModelResult> {
  await init({ module_or_path: wasm });
  const bytes = new Uint8Array(await file.arrayBuffer());
  return compileResult("source-format", () => compile_model(bytes));
}
