// The one file that calls the wasm for shaders. It keeps nothing between calls.

import init, { importShader } from "../../generated/shaders.js";
import type { ImportedShader } from "../../generated/types.js";
import { type CompileResult, compileResult } from "../common/compile-result.js";

export function start(wasm: WebAssembly.Module): Promise<unknown> {
  return init({ module_or_path: wasm });
}

export function compileShader(fragment: string, vertex?: string): CompileResult<ImportedShader> {
  return compileResult("shader", () => importShader(fragment, vertex));
}
