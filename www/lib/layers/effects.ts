// Finds an effect by name. The Rust effects are there at once, and the shader effects load on first use.

import { effects, lazyEffects } from "../../generated/catalogue.js";
import { loadPart } from "../common/load-part.js";
import type { Effect } from "../engine/effect.js";

export const EFFECT_NAMES: readonly string[] = [...Object.keys(effects), ...Object.keys(lazyEffects)];

const known = new Map<string, Effect>(Object.entries(effects).map(([name, info]) => [name, { name, info }]));

/** `name` is one of `EFFECT_NAMES`. */
export function findEffect(name: string): Effect | Promise<Effect> {
  return known.get(name) ?? loadEffect(name);
}

async function loadEffect(name: string): Promise<Effect> {
  const load = lazyEffects[name] as NonNullable<(typeof lazyEffects)[string]>;
  const { shader } = await loadPart(`effects/${name}.js`, load);
  const effect = { name, info: shader.info, shader };
  known.set(name, effect);
  return effect;
}
