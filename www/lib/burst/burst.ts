// Notes where a burst starts, and loads dist/burst.js.

import { logError } from "../common/errors.js";
import { loadPart } from "../common/load-part.js";
import type { BurstOptions, BurstOrigin } from "../common/types.js";
import { allPaused, prefersReducedMotion } from "../dom/page-state.js";

/** One shot of pieces over the page. It resolves when the last is gone. */
export async function burst(from: BurstOrigin, options?: BurstOptions): Promise<void> {
  options?.signal?.throwIfAborted();
  if (allPaused || prefersReducedMotion()) return;
  // The element may be gone by the time that the script has loaded.
  const box = (((from as Event)?.target ?? from) as Partial<Element>)?.getBoundingClientRect?.();
  await loadPart("burst.js", () => import("./launch.js")).then(({ launch }) => launch(from, box, options), logError);
}
