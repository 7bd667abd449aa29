// What a scene comes to when it plays, as the library works that out.

import type { HeardStep, ResolvedScene } from "../../generated/document.js";
import type { Resolver } from "../../generated/scene.js";
import { isSameList } from "../../lib/common/lists.js";
import { resolveScene } from "../../lib/scene/resolve.js";
import { filesInUse, type Scene, type SceneFile } from "./scene.js";
import { compiledOf } from "./shaders.js";
import { mediaTraitsOf, uploadOf } from "./uploads.js";

interface Worked {
  readonly scene: ResolvedScene;
  readonly resolver: Resolver;
  readonly files: readonly SceneFile[];
  /** What was known then of its shaders and its files. */
  readonly facts: readonly unknown[];
}

/** Only for scenes that are frozen, as the store's are. Any other may be in the middle of an edit. */
const known = new WeakMap<Scene, Worked>();

export function resolved(scene: Scene): ResolvedScene {
  return work(scene).scene;
}

export function heardAt(scene: Scene, timeS: number): HeardStep[] {
  return work(scene).resolver.heardAt(timeS);
}

function work(scene: Scene): Worked {
  const before = known.get(scene);
  const files = before?.files ?? filesInUse(scene);
  const shaders = scene.layers.map((layer) => compiledOf(layer)?.info);
  const facts = [...shaders, ...files.map(({ id }) => uploadOf(id))];
  if (before && isSameList(before.facts, facts)) return before;
  const media = Object.fromEntries(files.map(({ id }) => [id, mediaTraitsOf({ kind: "file", id })]));
  const resolver = resolveScene({ ...scene, files: [] }, { shaders, media });
  const worked = { scene: resolver.scene, resolver, files, facts };
  if (Object.isFrozen(scene)) known.set(scene, worked);
  return worked;
}
