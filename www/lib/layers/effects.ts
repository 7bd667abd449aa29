// Finds an effect by name. Five are there at once, and the rest load on first use.

import { effects, lazyEffects } from "../../generated/catalogue.js";
import { loadPart } from "../common/load-part.js";
import type { Effect } from "../engine/effect.js";
import { provideGlsl } from "../engine/engine.js";

export const EFFECT_NAMES: readonly string[] = [...Object.keys(effects), ...Object.keys(lazyEffects)];

const known = new Map<string, Effect>(Object.entries(effects).map(([name, info]) => [name, { name, info }]));

/** `name` is one of `EFFECT_NAMES`. */
export function findEffect(name: string): Effect | Promise<Effect> {
  return known.get(name) ?? loadEffect(name);
}

async function loadEffect(name: string): Promise<Effect> {
  const load = lazyEffects[name] as NonNullable<(typeof lazyEffects)[string]>;
  const { info, shader, glsl } = await loadPart(`effects/${name}.js`, load);
  if (glsl) provideGlsl(glsl);
  const effect = { name, info, shader };
  known.set(name, effect);
  return effect;
}
