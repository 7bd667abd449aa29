import type { Drawing, loadEngine } from "../engine/engine.js";
import type { sharedSurface } from "../engine/surface.js";
import type { CanvasTarget } from "../layout/canvas-target.js";
import type { LoadUrl } from "../pictures/sprite-strip.js";

/** What the core lends, since a page has one engine and one shared canvas. */
export interface BurstTools {
  readonly Drawing: typeof Drawing;
  readonly CanvasTarget: typeof CanvasTarget;
  readonly loadEngine: typeof loadEngine;
  readonly loadUrl: LoadUrl;
  readonly sharedSurface: typeof sharedSurface;
}
