// Finds an effect by name. A Rust effect is there at once, and a shader effect of ours loads on first use.

import { effects, lazyEffects } from "../../generated/catalogue.js";
import type { Effect } from "../engine/scene.js";
import { loadPart } from "../engine/wasm-file.js";

export const EFFECT_NAMES: readonly string[] = [...Object.keys(effects), ...Object.keys(lazyEffects)];

const known = new Map<string, Effect>(Object.entries(effects).map(([name, info]) => [name, { name, info }]));

/** `name` is one of `EFFECT_NAMES`. */
export function findEffect(name: string): Effect | Promise<Effect> {
  return known.get(name) ?? loadEffect(name);
}

async function loadEffect(name: string): Promise<Effect> {
  const load = lazyEffects[name] as NonNullable<(typeof lazyEffects)[string]>;
  const { info, plan } = await loadPart(`effects/${name}.js`, load);
  const effect = { name, info, plan: Uint8Array.from(plan, (byte) => byte.charCodeAt(0)) };
  known.set(name, effect);
  return effect;
}
