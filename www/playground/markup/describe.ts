// A scene as the shortest markup that shows it. The preview, the copied code and the zip's page are made from this one
// description, and differ only in where they find its files.

import type { ParamValue } from "motefx";
import {
  BACKDROPS,
  type ResolvedKeyframe,
  type ResolvedLayer,
  type ResolvedScene,
  type Timing,
} from "../../generated/document.js";
import { toAttributeName } from "../../lib/common/values.js";
import type { Layer } from "../document/layer.js";
import { resolved } from "../document/resolved.js";
import { isSequence, type Scene, soundFile } from "../document/scene.js";
import { compiledOf } from "../document/shaders.js";
import { type Asset, Assets } from "./assets.js";
import { keyframesOf } from "./keyframes.js";
import { assetOf, boxOf, imageTag, stepTags, textStyleOf } from "./sources.js";
import type { Attributes, Clip, Tag } from "./tag.js";

type Optional = Record<string, ParamValue | Asset | null | undefined>;

export function markupOf(scene: Scene, trigger = scene.trigger, assets = new Assets(scene)): Tag {
  const { fit, seed, speed } = scene;
  const played = resolved(scene);
  const source = isSequence(scene) ? sequenceOf(scene, played, assets) : soleSourceOf(scene, played, assets);
  const to = assets.of(played.to);
  const mask = assets.of(played.mask);
  const isOwn = isBottomOwn(scene);
  const layers = played.layers.map((layer, index) => ({
    ...lookOf(layer, scene.layers[index] as Layer, index),
    ...timingOf(layer, isOwn && !index ? played.stepKeyframes : []),
  }));
  const own = isOwn ? layers.shift() : timingOf(undefined, played.stepKeyframes);
  const isFitted =
    source.children?.[0]?.style?.["object-fit"] || !(source.attributes.src || isSequence(scene) || to || mask);
  const settings = { to, mask, fit: isFitted ? undefined : fit, seed, speed, trigger };
  const background = BACKDROPS[scene.backdrop];
  return {
    name: "mote-fx",
    attributes: {
      ...own,
      ...source.attributes,
      ...differences(settings, { fit: "cover", seed: 0, speed: 1, trigger: "loop" }),
    },
    style: { ...boxOf(scene), ...(background && { background }), ...source.style },
    children: [...(source.children ?? []), ...layers.map((attributes): Tag => ({ name: "mote-layer", attributes }))],
    sound: assets.ofFile(soundFile(scene)),
    // Other triggers have no timeline.
    clip: trigger === "loop" ? clipOf(scene, played.timing) : undefined,
  };
}

/** The tag alone goes round for ever, which will do for a silent loop with no seam. */
function clipOf(scene: Scene, { isClip, loops, lengthS, seam }: Timing): Clip | undefined {
  const { speed } = scene;
  const needsOne = soundFile(scene) || !loops || (isClip && seam);
  return needsOne && speed ? { lengthS: isClip ? lengthS : Infinity, loops, speed } : undefined;
}

function soleSourceOf(scene: Scene, { steps: [step] }: ResolvedScene, assets: Assets): Omit<Tag, "name"> {
  const { words, picture, medium } = step;
  if (words) return { attributes: { text: words.lines.join("\n") }, style: textStyleOf(words) };
  if (!picture) return { attributes: {} };
  const src = assetOf(step, assets);
  return medium === "picture" ? { attributes: {}, children: [imageTag(scene, src)] } : { attributes: { src } };
}

function sequenceOf(scene: Scene, { steps }: ResolvedScene, assets: Assets): Omit<Tag, "name"> {
  const interval = steps[0].holdS;
  return {
    attributes: { sequence: true, ...(scene.loops && { interval }) },
    children: stepTags(scene, steps, assets, interval),
  };
}

/** The bottom layer is the tag's own effect, unless it needs a blend or an opacity, which only a layer has. */
export function isBottomOwn({ layers: [{ blend, opacity, keys }] }: Scene): boolean {
  return blend === "normal" && opacity === 1 && !keys.opacity;
}

function differences(values: Optional, usual: Optional): Attributes {
  const changed = Object.entries(values).filter(
    ([name, value]) => (value ?? null) !== null && `${value}` !== `${usual[name] ?? ""}`,
  );
  const written = (value: unknown): unknown =>
    Array.isArray(value) || typeof value === "boolean" ? `${value}` : value;
  return Object.fromEntries(changed.map(([name, value]) => [name, written(value)])) as Attributes;
}

/** For a layer, for the tag's steps, or for both in one. */
function timingOf(layer: ResolvedLayer | undefined, stepKeyframes: readonly ResolvedKeyframe[]): Attributes {
  const keyframes = keyframesOf([...(layer?.keyframes ?? []), ...stepKeyframes]);
  return differences({ period: layer?.periodS, keyframes }, { period: 0 });
}

function lookOf({ effect, preset, blend, opacity, params }: ResolvedLayer, layer: Layer, index: number): Attributes {
  const running = compiledOf(layer);
  const look = running ? { shader: { url: running.url, name: `effect-${index + 1}.glsl` } } : { effect, preset };
  const attributeOf = (name: string): string => running?.info.params[name]?.attribute ?? toAttributeName(name);
  const values = Object.fromEntries(Object.entries(params).map(([name, value]) => [attributeOf(name), value]));
  return differences({ ...look, blend, opacity, ...values }, { blend: "normal", opacity: 1 });
}
