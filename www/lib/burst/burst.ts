// Notes where a burst starts, and lends dist/burst.js what only the core has.

import { logError } from "../common/errors.js";
import type { BurstOptions, BurstOrigin } from "../common/types.js";
import { loadPart } from "../common/wasm-file.js";
import { allPaused, prefersReducedMotion } from "../dom/page-state.js";
import { Drawing, loadEngine } from "../engine/engine.js";
import { sharedSurface } from "../engine/surface.js";
import { CanvasTarget } from "../layout/canvas-target.js";
import { loadUrl } from "../sources/url.js";

const tools = { Drawing, CanvasTarget, loadEngine, loadUrl, sharedSurface };

/** One shot of pieces over the page. It resolves when the last is gone. */
export async function burst(from: BurstOrigin, options?: BurstOptions): Promise<void> {
  options?.signal?.throwIfAborted();
  if (allPaused || prefersReducedMotion()) return;
  // The element may be gone by the time that the script has loaded.
  const box = (((from as Event)?.target ?? from) as Partial<Element>)?.getBoundingClientRect?.();
  await loadPart("burst.js", () => import("./launch.js")).then(
    ({ launch }) => launch(from, box, options, tools),
    logError,
  );
}
