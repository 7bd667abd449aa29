import { loadPart } from "../engine/wasm-file.js";

/** The compiler for users' shaders and models, which is a script and a wasm of its own. */
export function loadImporter(): Promise<typeof import("../../import/index.js")> {
  return loadPart("import.js", import("../../import/index.js"));
}
