// A scene's steps as what a widget takes: a source, words or a sequence.

import type { ResolvedScene, ResolvedStep } from "../../generated/document.js";
import type { Step } from "../common/types.js";
import type { SceneHost } from "../playback/scene-controller.js";
import type { SceneMedia } from "./media.js";
import { wordCss } from "./styles.js";

export interface SceneSources {
  readonly source?: File | string;
  readonly text?: string;
  readonly steps?: readonly Step[];
  /** As `SceneStyles` takes them. */
  readonly wordCss?: string;
}

/** Whether the page gives a source in place of the scene's. Words take the place of a step's words, in their style. */
export function isReplaced({ content, view }: SceneHost, [first, second]: ResolvedScene["steps"]): boolean {
  const { given, named } = content.sources;
  const { motion } = content.layerList.own;
  const isGiven = given.source || named.src || [motion.sources, motion.sequence].some((it) => it !== undefined);
  // A child picture is otherwise the fallback, for when there is no script.
  const isPlaceholder = !second && !first.words && (first.picture?.kind ?? "sample") === "sample";
  const hasOwnArt = first.picture?.kind === "sample" && !!first.picture.art;
  return !!isGiven || content.layerList.own.has("capture") || (isPlaceholder && !hasOwnArt && !!view.childSource());
}

export function sourcesOf({ steps }: ResolvedScene, media: SceneMedia, hasOwnText: boolean): SceneSources {
  const [{ words, picture }] = steps;
  if (steps.length > 1 && !hasOwnText) {
    const hasWords = steps.some((step) => step.words);
    return { steps: steps.map((step) => stepOf(step, media)), wordCss: hasWords ? "" : undefined };
  }
  if (words) return { text: words.lines.join("\n"), wordCss: wordCss(words) };
  return { source: picture ? media.locate(picture).src : undefined };
}

function stepOf({ words, picture, holdS: interval }: ResolvedStep, media: SceneMedia): Step {
  if (words) return { text: words.lines.join("\n"), style: wordCss(words), interval };
  return { ...media.locate(picture as NonNullable<typeof picture>), interval };
}
