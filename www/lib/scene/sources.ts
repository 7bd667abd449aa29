// A scene's steps as what a widget takes: a source, words or a sequence.

import type { Lines, ResolvedScene } from "../../generated/document.js";
import type { SceneHost } from "../playback/scene-controller.js";
import type { Located, SceneMedia } from "./media.js";

export interface SceneSources {
  readonly source?: Located["src"];
  /** Real text, for a screen reader, a selection and a page with no WebGL. */
  readonly text?: string;
  /** They give that its style, or the page's own `text`. */
  readonly words?: Lines;
  readonly steps?: readonly object[];
}

/** Whether the page gives a source in place of the scene's. */
export function isReplaced({ content, view }: SceneHost, [first, second]: ResolvedScene["steps"]): boolean {
  const { given, named } = content.sources;
  const { motion } = content.layerList.own;
  const isGiven = given.source || named.src || [motion.sources, motion.sequence].some((it) => it !== undefined);
  // A child picture is otherwise the fallback, for when there is no script.
  const { words, picture } = first;
  const isPlaceholder = !second && !words && (!picture || (picture.kind === "sample" && !picture.art));
  return !!isGiven || content.layerList.own.has("capture") || (isPlaceholder && !!view.childSource());
}

export function sourcesOf({ steps }: ResolvedScene, media: SceneMedia, hasOwnText: boolean): SceneSources {
  const [first] = steps;
  const words = first.words ?? undefined;
  if (hasOwnText) return { words };
  if (steps.length > 1) return { steps: steps.map((step) => ({ ...media.ofStep(step), interval: step.holdS })) };
  return { source: media.ofStep(first)?.src, words, text: words?.lines.join("\n") };
}
