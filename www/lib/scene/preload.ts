// A widget is given its scene only once the shaders are ready. What it will then ask for is requested meanwhile.

import { EFFECT_NAMES, findEffect } from "../layers/effects.js";
import type { SceneHost } from "../playback/scene-controller.js";
import { preloadUrl } from "../sources/url.js";
import type { ReadScene } from "./load.js";
import { locate } from "./media.js";
import { resolveScene } from "./resolve.js";
import { isReplaced } from "./sources.js";

/** Whatever fails is reported when the widget asks for it. */
export function preloadScene(scene: ReadScene, widget: SceneHost, signal: AbortSignal): void {
  const { layers, steps, sound } = scene.document;
  if (!layers.some(({ effect }) => effect === "shader")) return;
  const effects = EFFECT_NAMES.filter((name) => layers.some(({ effect }) => effect === name));
  Promise.allSettled(effects.map(findEffect));

  const hasKeys = layers.some(({ keys }) => Object.keys(keys).length);
  if (hasKeys || steps.length > 1 || sound !== null) widget.motionLoader.preload();

  const resolved = resolveScene(scene.document, { shaders: [] }, { params: {} }).scene;
  const first = isReplaced(widget, resolved.steps) ? undefined : resolved.steps[0].picture;
  for (const picture of [first, resolved.to, resolved.mask, ...resolved.layers.map(({ clip }) => clip)])
    if (picture && picture !== "source") preloadUrl(locate(picture, scene).src, signal);
}
