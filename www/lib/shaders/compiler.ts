// The one file that calls the wasm for shaders. It keeps nothing between calls.

import init, { importShader } from "../../generated/shaders.js";
import type { ImportedShader } from "../../generated/types.js";
import { type CompileResult, compileResult } from "../common/compile-result.js";
import { wasmLoader } from "../common/wasm-file.js";

export const loadCompiler: () => Promise<unknown> = wasmLoader(
  "import.wasm",
  () => new URL("./import.wasm", import.meta.url),
  (wasm) => init({ module_or_path: wasm }),
);

export function compileShader(fragment: string, vertex?: string): CompileResult<ImportedShader> {
  return compileResult("shader", () => importShader(fragment, vertex));
}
