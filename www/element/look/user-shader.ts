// Has the importer compile a user's shader, and lends it what only the core has.

import { FIXED_ATTRIBUTES, LAYER_ATTRIBUTES } from "../attributes.js";
import { loadEngine, tryPlan } from "../engine/engine.js";
import type { ShaderLogs } from "../engine/outcome.js";
import type { Effect } from "../engine/scene.js";
import { sharedSurface } from "../engine/surface.js";
import { loadImporter } from "../source/importer.js";
import { loadUrl } from "../source/url.js";

export async function loadUserShader(url: string, signal: AbortSignal): Promise<Effect> {
  const takenAttributes = [...FIXED_ATTRIBUTES, ...LAYER_ATTRIBUTES];
  return (await loadImporter()).loadShader(url, { loadUrl, findErrors, takenAttributes }, signal);
}

/** Compiling it first means that a broken shader never replaces one that works. */
async function findErrors(plan: Uint8Array): Promise<ShaderLogs | undefined> {
  await loadEngine();
  const surface = sharedSurface();
  surface.start();
  for (;;) {
    const outcome = tryPlan(surface.id, plan);
    if (outcome?.[0] !== "pending") return outcome?.[0] === "shaderFailed" ? outcome[1] : undefined;
    await new Promise((resume) => setTimeout(resume, 4));
  }
}
