// The playground's own instance of motion.wasm, which it asks how long things take and what lies between two keys.

import url from "motefx/dist/motion.wasm?url";
import init from "../../generated/motion.js";
import { loadScript } from "./messages.js";

/** Nothing of generated/motion.js may be called until this resolves. */
export function loadMotion(): Promise<unknown> {
  return loadScript("The playground", () => init({ module_or_path: url }));
}
