// Bounce and bokeh with emoji or pictures as their particles.

import type { Effect } from "../engine/effect.js";
import { loadCell, readSprites, stripOf } from "../sources/sprite-strip.js";

export async function withSprites(effect: Effect, sprites: string, signal: AbortSignal): Promise<Effect> {
  const cells = await Promise.all(readSprites(sprites).map((name) => loadCell(name, signal)));
  if (!cells.length) return effect;
  return { ...effect, pictures: [stripOf(cells)] };
}
