// dist/burst.js: confetti and its kin over the page. What cannot be drawn is logged and left out, so that a page which
// awaits a burst always goes on.

import { logError, type MoteFxError } from "../common/errors.js";
import type { BurstOptions, BurstOrigin } from "../common/types.js";
import { RESPONSE_MS, waitFor } from "../common/waiting.js";
import type { Effect } from "../engine/effect.js";
import { sharedSurface } from "../engine/surface.js";
import { cornerRadii } from "../layout/outline.js";
import { loadCell } from "../sources/sprite-strip.js";
import { loadedCell, startBurst } from "./active-bursts.js";
import { readOptions } from "./options.js";
import { readOrigin } from "./origin.js";
import type { Sprite } from "./strips.js";

export async function launch(
  from: BurstOrigin,
  box: DOMRect | undefined,
  options: BurstOptions,
  emitter: Effect,
  engineFailure: MoteFxError | undefined,
): Promise<void> {
  const element = ((from as Event)?.target ?? from) as Partial<HTMLElement> | undefined;
  const probe = element?.isConnected && element.style ? (element as HTMLElement) : document.documentElement;
  const rect = readOrigin(from, box);
  const launcher = { rect, radii: cornerRadii(probe, rect.width, rect.height) };
  const settings = readOptions(options, emitter.info, probe);
  const signal = options.signal ?? new AbortController().signal;
  const sprites = await waitFor(Promise.all(settings.sprites.map(findSprite)), signal);
  const surface = sharedSurface();
  surface.start();
  const obstacle = engineFailure ?? surface.failure;
  if (obstacle) logError(obstacle);
  if (surface.state === "open" && settings.shots.length && !document.hidden)
    await startBurst(emitter, settings, launcher, sprites.flat(), signal);
  signal.throwIfAborted();
}

async function findSprite(name: string): Promise<Sprite[]> {
  try {
    return [[name, loadedCell(name) ?? (await loadCell(name, AbortSignal.timeout(RESPONSE_MS)))]];
  } catch (error) {
    logError(error as Error);
    return [];
  }
}
