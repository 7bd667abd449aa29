// The one file that calls the wasm for models, on the page or in the worker.

import init, { importModel } from "../../../generated/models.js";
import { type CompileResult, compileResult } from "../../common/compile-result.js";
import type { PointCloud } from "../../pictures/picture.js";

export type ModelResult = CompileResult<PointCloud>;

export async function compileModel(wasm: WebAssembly.Module, file: Blob): Promise<ModelResult> {
  await init({ module_or_path: wasm });
  const bytes = new Uint8Array(await file.arrayBuffer());
  return compileResult("source-format", () => {
    const model = importModel(bytes);
    const { texels, points, area } = model;
    model.free();
    return { texels, points, area };
  });
}
