// A scene as the tag's `scene` takes it: what the preview shows, and nothing that is covered, put aside or missing.

import { resolved } from "../document/resolved.js";
import { filesInUse, NO_WORDS, type Picture, type Scene, type SceneFile, shownWords } from "../document/scene.js";
import { compiledOf } from "../document/shaders.js";
import { uploadOf } from "../document/uploads.js";

/** Its files do not yet say where they are. */
export function published(scene: Scene): Scene {
  const played = resolved(scene);
  const ifHere = (picture: Picture | null | undefined): Picture | null =>
    picture && (picture.kind !== "file" || uploadOf(picture.id)) ? picture : null;
  const steps = scene.steps.map((step, index) => ({
    ...step,
    picture: ifHere(played.steps[index]?.picture) ?? { kind: "sample" },
    words: shownWords(step) ?? NO_WORDS,
  }));
  const layers = scene.layers.map(({ earlier, tuned, spare, draft, ...layer }) => ({
    ...layer,
    ...(layer.effect === "shader" && !compiledOf(layer) && { code: "", isHeld: true }),
    ...(typeof layer.clip === "object" && { clip: ifHere(layer.clip) ?? undefined }),
  }));
  const shown = {
    ...scene,
    steps,
    layers,
    sound: scene.sound !== null && uploadOf(scene.sound) ? scene.sound : null,
    to: ifHere(played.to),
    mask: ifHere(played.mask),
    behind: scene.behind && !played.hasModel,
  } as Scene;
  return { ...shown, files: filesInUse(shown).map(({ id, name, seconds }): SceneFile => ({ id, name, seconds })) };
}
