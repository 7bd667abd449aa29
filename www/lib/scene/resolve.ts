// Asks scene.wasm what a scene comes to. The playground does so too, of an instance of its own.

import type { Layer, MediaTraits, Scene } from "../../generated/document.js";
import { Resolver } from "../../generated/scene.js";
import type { EffectInfo } from "../../generated/types.js";

export interface SceneFacts {
  /** By layer. */
  readonly shaders: readonly (object | undefined)[];
  /** By a file's id. */
  readonly media?: Record<string, MediaTraits>;
}

export type Overrides = ConstructorParameters<typeof Resolver>[3];

/** Its files must have no bytes in them, since all of it is written out and read again. */
export function resolveScene(scene: Scene, facts: SceneFacts, overrides: Overrides = { params: {} }): Resolver {
  const json = JSON.stringify({ ...scene, layers: scene.layers.map(whatPlays) });
  return new Resolver(json, facts.shaders as EffectInfo[], facts.media ?? {}, overrides);
}

function whatPlays({ earlier, tuned, spare, draft, code, ...layer }: Layer): Partial<Layer> {
  return { ...layer, code: code && "" };
}
