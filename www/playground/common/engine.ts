// The playground's own instance of the engine, which it asks how long things take and what lies between two keys.

import url from "motefx/dist/motefx.wasm?url";
import init from "../../generated/engine.js";
import { loadScript } from "./messages.js";

/** Nothing of generated/engine.js may be called until this resolves. */
export function loadEngine(): Promise<unknown> {
  return loadScript("The engine", () => init({ module_or_path: url }));
}
