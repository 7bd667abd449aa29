// Format 1 had one `picture`, which could be words, sized in pixels of the preview.

import { effects } from "./layer.js";
import { newScene, ratioOf, type Scene } from "./scene.js";

export type OldPicture =
  | { kind: "sample" }
  | { kind: "file"; id: string; name: string; data?: string }
  | { kind: "url"; url: string }
  | { kind: "text"; text: string; size: number; color: string };

type Sources = Pick<Scene, "steps" | "to" | "mask" | "files">;

/** The room that the preview had in a laptop's window. */
const PREVIEW_PX = { width: 1000, height: 750 };

export function sourcesFrom(picture: OldPicture, aspect: Scene["aspect"]): Sources {
  const { steps, to, mask, files } = newScene();
  const sources = { steps, to, mask, files };
  const [step] = sources.steps;
  if (picture.kind === "text") {
    const widthPx = Math.min(PREVIEW_PX.width, PREVIEW_PX.height * ratioOf({ aspect }));
    const size = Number(((100 * picture.size) / widthPx).toFixed(2));
    step.words = { text: picture.text, size, color: picture.color, isShown: true };
  } else if (picture.kind === "file") {
    const { kind, ...file } = picture;
    step.picture = { kind, id: file.id };
    sources.files = [file];
  } else step.picture = picture;
  return sources;
}

/** `behind` applied to words too. The user's own picture, if it shows, now stays through a change of effect. */
export function keepOwnSourceShown(scene: Scene, old: OldPicture): void {
  const [{ effect }] = scene.layers;
  const isShown = scene.behind || effect === "shader" || effects[effect].needsPicture;
  if (old.kind === "text") {
    scene.steps[0].words.isShown = isShown;
    scene.behind = false;
  } else if (old.kind !== "sample" && effect !== "shader") scene.behind = isShown;
}
