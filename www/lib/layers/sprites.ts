// dist/sprites.js: bounce and bokeh with emoji or pictures as their particles.

import { bokehCode, bounceCode } from "../../generated/code.js";
import type { Effect } from "../engine/scene.js";
import { type LoadUrl, loadCell, readSprites, stripOf } from "../pictures/sprite-strip.js";

export async function addSprites(
  effect: Effect,
  sprites: string,
  loadUrl: LoadUrl,
  signal: AbortSignal,
): Promise<Effect> {
  const cells = await Promise.all(readSprites(sprites).map((name) => loadCell(name, loadUrl, signal)));
  if (!cells.length) return effect;
  return { ...effect, code: effect.name === "bounce" ? bounceCode : bokehCode, pictures: [stripOf(cells)] };
}
