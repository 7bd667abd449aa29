import { loadPart } from "../common/load-part.js";
import type { Effect } from "../engine/effect.js";

export function loadImporter(): Promise<typeof import("../shaders/index.js")> {
  return loadPart("import.js", () => import("../shaders/index.js"));
}

export async function loadUserShader(url: string, signal: AbortSignal): Promise<Effect> {
  const { loadShader } = await loadImporter();
  return loadShader(url, signal);
}
