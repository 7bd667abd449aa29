// Notes where a burst starts, and lends dist/burst.js what only the core has.

import { Drawing, loadEngine } from "./engine/engine.js";
import { sharedSurface } from "./engine/surface.js";
import { loadPart } from "./engine/wasm-file.js";
import { logError } from "./errors.js";
import { allPaused, prefersReducedMotion } from "./player/page.js";
import { loadUrl } from "./source/url.js";
import type { BurstOptions, BurstOrigin } from "./types.js";
import { Outlet } from "./views/outlet.js";

const tools = { Drawing, Outlet, loadEngine, loadUrl, sharedSurface };

/** One shot of pieces over the page. It resolves when the last is gone. */
export async function burst(from: BurstOrigin, options?: BurstOptions): Promise<void> {
  options?.signal?.throwIfAborted();
  if (allPaused || prefersReducedMotion()) return;
  // The element may be gone by the time that the script has loaded.
  const box = (((from as Event)?.target ?? from) as Partial<Element>)?.getBoundingClientRect?.();
  await loadPart("burst.js", () => import("../burst/index.js")).then(
    ({ launch }) => launch(from, box, options, tools),
    logError,
  );
}
