// The one file that calls the wasm for shaders. It keeps nothing between calls.

import init, { compile_shader } from "../../generated/shaders.js";
import { type CompileResult, compileResult } from "../common/compile-result.js";
import type { EffectInfo } from "../common/types.js";
import { wasmLoader } from "../common/wasm-file.js";
import type { Compiled } from "../engine/scene.js";

export type ShaderResult = CompileResult<
  { info: EffectInfo; files: string[]; tabs: string[]; wantsVertex: boolean; mayHaveVertex: boolean },
  [asWritten: Compiled, repaired: Compiled]
>;

export const loadCompiler: () => Promise<unknown> = wasmLoader(
  () => new URL("./import.wasm", import.meta.url),
  (wasm) => init({ module_or_path: wasm }),
);

export function compileShader(fragment: string, vertex?: string): ShaderResult {
  return compileResult("shader", () => compile_shader(fragment, vertex));
}
