import { wasmPartLoader } from "../common/wasm-part.js";
import type { Effect } from "../engine/effect.js";
import { downloadShader } from "../shaders/download.js";

export const loadImporter: () => Promise<typeof import("../shaders/index.js")> = wasmPartLoader(
  "import",
  () => import("../shaders/index.js"),
  () => new URL("./import.wasm", import.meta.url),
);

export async function loadUserShader(url: string, signal: AbortSignal): Promise<Effect> {
  const [{ loadShader }, file] = await Promise.all([loadImporter(), downloadShader(url, signal)]);
  return loadShader(url, file, signal);
}
