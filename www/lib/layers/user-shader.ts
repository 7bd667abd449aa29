// Has the importer compile a user's shader, and lends it what only the core has.

import { FIXED_ATTRIBUTES, LAYER_ATTRIBUTES } from "../common/attributes.js";
import { delay } from "../common/waiting.js";
import { loadPart } from "../common/wasm-file.js";
import { loadEngine, tryPlan } from "../engine/engine.js";
import type { ShaderLogs } from "../engine/outcome.js";
import type { Compiled, Effect } from "../engine/scene.js";
import { sharedSurface } from "../engine/surface.js";
import { loadUrl } from "../sources/url.js";

export async function loadUserShader(url: string, signal: AbortSignal): Promise<Effect> {
  const takenAttributes = [...FIXED_ATTRIBUTES, ...LAYER_ATTRIBUTES].filter((name) => name !== "sprites");
  const { loadShader } = await loadPart("import.js", () => import("../shaders/index.js"));
  return loadShader(url, { loadUrl, findErrors, takenAttributes }, signal);
}

/** Compiling it first means that a broken shader never replaces one that works. With no context there is no telling. */
async function findErrors(compiled: Compiled): Promise<ShaderLogs | "none" | undefined> {
  await loadEngine();
  const surface = sharedSurface();
  surface.start();
  for (;;) {
    const outcome = tryPlan(surface.id, compiled);
    if (outcome?.[0] !== "pending") return outcome && (outcome[0] === "shaderFailed" ? outcome[1] : "none");
    await delay(4);
  }
}
