// The playground's own instances of scene.wasm, which reads and times scenes, and of motion.wasm, which it asks what
// lies between two keys.

import motionUrl from "motefx/dist/motion.wasm?url";
import sceneUrl from "motefx/dist/scene.wasm?url";
import tables from "motefx/parameters.json" with { type: "json" };
import { RUNS_PER_LAP } from "../../generated/document.js";
import initMotion from "../../generated/motion.js";
import initScene, { setEffects } from "../../generated/scene.js";
import type { EffectInfo } from "../../generated/types.js";
import { loadScript } from "./messages.js";

/** Nothing of either may be called until this resolves. */
export function loadWasm(): Promise<void> {
  return loadScript("The playground", async () => {
    await Promise.all([initMotion({ module_or_path: motionUrl }), initScene({ module_or_path: sceneUrl })]);
    setEffects(tables as unknown as Record<string, EffectInfo>, RUNS_PER_LAP);
  });
}
