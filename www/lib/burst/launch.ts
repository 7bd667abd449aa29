// dist/burst.js: confetti and its kin over the page. What cannot be drawn is logged and left out, so that a page which
// awaits a burst always goes on.

import { glsl } from "../../generated/glsl/burst.js";
import { logError, type MoteFxError } from "../common/errors.js";
import type { BurstOptions, BurstOrigin } from "../common/types.js";
import { RESPONSE_MS, waitFor } from "../common/waiting.js";
import { provideGlsl } from "../engine/engine.js";
import { sharedSurface } from "../engine/surface.js";
import { loadCell } from "../sources/sprite-strip.js";
import { loadedCell, startBurst } from "./active-bursts.js";
import { readOptions, readOrigin } from "./options.js";

provideGlsl(glsl);

export async function launch(
  from: BurstOrigin,
  box: DOMRect | undefined,
  options: BurstOptions,
  engineFailure: MoteFxError | undefined,
): Promise<void> {
  const element = ((from as Event)?.target ?? from) as Partial<HTMLElement> | undefined;
  const probe = element?.isConnected && element.style ? (element as HTMLElement) : document.documentElement;
  const origin = readOrigin(from, box);
  const settings = readOptions(options, probe);
  const signal = options.signal ?? new AbortController().signal;
  const sprites = await waitFor(Promise.all(settings.sprites.map(findSprite)), signal);
  const surface = sharedSurface();
  surface.start();
  const obstacle = engineFailure ?? surface.failure;
  if (obstacle) logError(obstacle);
  // With none of its sprites it has its own pieces, at their own size.
  const plain = settings.sprites.length && !sprites.flat().length && readOptions({ ...options, sprites: [] }, probe);
  if (surface.state === "open" && settings.count && !document.hidden)
    await startBurst(plain || settings, origin, sprites.flat(), signal);
  signal.throwIfAborted();
}

async function findSprite(name: string): Promise<[string, HTMLCanvasElement][]> {
  try {
    return [[name, loadedCell(name) ?? (await loadCell(name, AbortSignal.timeout(RESPONSE_MS)))]];
  } catch (error) {
    logError(error as Error);
    return [];
  }
}
