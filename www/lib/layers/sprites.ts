// Emoji or pictures as an effect's particles.

import type { Effect } from "../engine/effect.js";
import { loadCell, readSprites, stripOf } from "../sources/sprite-strip.js";

export const SPRITE_EFFECTS: readonly string[] = ["bounce", "bokeh", "emitter"];

export async function withSprites(plain: Promise<Effect>, sprites: string, signal: AbortSignal): Promise<Effect> {
  const load = async (): Promise<HTMLCanvasElement[]> =>
    Promise.all(readSprites(sprites).map((name) => loadCell(name, signal)));
  // Both are fetched at once, and the effect has arrived before a sprite's failure is told.
  const [effect, cells] = await Promise.all([plain, load().finally(() => plain)]);
  return cells.length ? { ...effect, pictures: [stripOf(cells)] } : effect;
}
