import { loadPart } from "../common/load-part.js";
import type { Effect } from "../engine/effect.js";

export async function loadUserShader(url: string, signal: AbortSignal): Promise<Effect> {
  const { loadShader } = await loadPart("import.js", () => import("../shaders/index.js"));
  return loadShader(url, signal);
}
