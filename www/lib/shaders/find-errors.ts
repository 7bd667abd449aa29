import { delay } from "../common/waiting.js";
import { loadEngine, tryPlan } from "../engine/engine.js";
import type { ShaderLogs } from "../engine/outcome.js";
import type { Compiled } from "../engine/scene.js";
import { sharedSurface } from "../engine/surface.js";

/** Compiling it first means that a broken shader never replaces one that works. With no context there is no telling. */
export async function findErrors(compiled: Compiled): Promise<ShaderLogs | "none" | undefined> {
  await loadEngine();
  const surface = sharedSurface();
  surface.start();
  for (;;) {
    const outcome = tryPlan(surface.id, compiled);
    if (outcome?.[0] !== "pending") return outcome && (outcome[0] === "shaderFailed" ? outcome[1] : "none");
    await delay(4);
  }
}
