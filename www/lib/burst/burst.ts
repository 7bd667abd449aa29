// Notes where a burst starts, and loads dist/burst.js, the emitter and the sprites.

import { checkOptions } from "../common/arguments.js";
import { logError } from "../common/errors.js";
import { loadPart } from "../common/load-part.js";
import type { BurstOptions, BurstOrigin } from "../common/types.js";
import { loadDeadline, RESPONSE_MS, waitFor } from "../common/waiting.js";
import { allPaused, prefersReducedMotion } from "../dom/page-state.js";
import { loadEngine } from "../engine/engine.js";
import { sharedSurface } from "../engine/surface.js";
import { findEffect } from "../layers/effects.js";
import { preloadCell, readSprites } from "../sources/sprite-strip.js";

/** One shot of pieces over the page. It resolves when the last is gone. */
export async function burst(from: BurstOrigin, given?: BurstOptions): Promise<void> {
  const options = checkOptions("burst", given);
  if (allPaused || prefersReducedMotion()) return;
  // The element may be gone by the time that the script has loaded.
  const box = (((from as Event)?.target ?? from) as Partial<Element>)?.getBoundingClientRect?.();
  for (const name of readSprites(options.sprites ?? [])) preloadCell(name, AbortSignal.timeout(RESPONSE_MS));
  const loading = Promise.all([loadPart("burst.js", () => import("./launch.js")), findEffect("emitter"), loadEngine()]);
  // Making a context blocks, so the requests go first.
  setTimeout(() => sharedSurface().prepare());
  const loaded = await waitFor(loading, options.signal, loadDeadline("burst", RESPONSE_MS)).catch((error) => {
    options.signal?.throwIfAborted();
    logError(error);
  });
  await loaded?.[0].launch(from, box, options, loaded[1], loaded[2]);
}
