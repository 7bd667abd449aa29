// A scene as the shortest markup that shows it. The preview, the copied code, the download and every export are made
// from this one description, and differ only in where they find its files.

import type { ParamValue } from "motefx";
import { infoOf, type Layer, presetValues } from "../document/layer.js";
import { BACKDROPS, isSequence, type Scene, soundFile } from "../document/scene.js";
import { compiledOf } from "../document/shaders.js";
import { shownPicture, shownSource } from "../document/shown.js";
import { isClip, lengthOf, periodOf, seamOf } from "../document/timing.js";
import { mediaTraitsOf } from "../document/uploads.js";
import { type Asset, Assets } from "./assets.js";
import { keyframesOf, stepKeys } from "./keyframes.js";
import { assetOf, boxOf, imageTag, stepTags } from "./sources.js";
import type { Attributes, Clip, Tag } from "./tag.js";
import { textStyleOf } from "./text-style.js";

type Optional = Record<string, ParamValue | Asset | null | undefined>;

export function markupOf(scene: Scene): Tag {
  const { fit, seed, speed, trigger } = scene;
  const assets = new Assets(scene);
  const source = isSequence(scene) ? sequenceOf(scene, assets) : soleSourceOf(scene, assets);
  const to = assets.of(shownPicture(scene, "to"));
  const mask = assets.of(shownPicture(scene, "mask"));
  const layers = scene.layers.map((layer, index) => layerAttributes(scene, layer, index));
  const own = isBottomOwn(scene) ? layers.shift() : timingOf(scene, undefined, true);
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
    clip: clipOf(scene),
  };
}

/** The tag alone goes round for ever, which will do for a silent loop with no seam. Other triggers have no timeline. */
function clipOf(scene: Scene): Clip | undefined {
  const { loops, trigger, speed } = scene;
  const needsOne = soundFile(scene) || !loops || (isClip(scene) && seamOf(scene));
  if (!needsOne || trigger !== "loop" || !speed) return undefined;
  return { lengthS: isClip(scene) ? lengthOf(scene) : Infinity, loops, speed };
}

function soleSourceOf(scene: Scene, assets: Assets): Omit<Tag, "name"> {
  const { words, picture } = shownSource(scene);
  if (words) return { attributes: { text: words.text.trim() }, style: textStyleOf(words, scene) };
  if (!picture) return { attributes: {} };
  const src = assetOf(scene.steps[0], assets);
  return mediaTraitsOf(picture).medium === "picture"
    ? { attributes: {}, children: [imageTag(scene, src)] }
    : { attributes: { src } };
}

function sequenceOf(scene: Scene, assets: Assets): Omit<Tag, "name"> {
  const interval = scene.steps[0].hold;
  return {
    attributes: { sequence: true, ...(scene.loops && { interval }) },
    children: stepTags(scene, assets, interval),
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

/** For a layer, for the tag, or for both in one. */
function timingOf(scene: Scene, layer: Layer | undefined, isTag: boolean): Attributes {
  const step = isTag && isSequence(scene) && !scene.loops && { step: stepKeys(scene) };
  const keyframes = keyframesOf(scene, { ...layer?.keys, ...step });
  return differences({ period: layer && isClip(scene) ? periodOf(scene, layer) : 0, keyframes }, { period: 0 });
}

function layerAttributes(scene: Scene, layer: Layer, index: number): Attributes {
  const { effect, preset, blend, opacity } = layer;
  const mixing = differences({ blend, opacity }, { blend: "normal", opacity: 1 });
  const running = compiledOf(layer);
  const isTag = index === 0 && isBottomOwn(scene);
  if (effect === "shader" && !running)
    return { effect: "haze", amplitude: 0, ...mixing, ...timingOf(scene, undefined, isTag) };
  const look = running ? { shader: { url: running.url, name: `effect-${index + 1}.glsl` } } : { effect, preset };
  const attributeOf = (name: string): string =>
    infoOf(layer).params[name]?.attribute ?? name.replace(/[A-Z]|\d+/g, (part) => `-${part.toLowerCase()}`);
  const isTimed = (name: string): boolean => Object.hasOwn(layer.keys, name) || (name === "period" && isClip(scene));
  const values = Object.entries(differences(layer.params, presetValues(layer))).filter(([name]) => !isTimed(name));
  return {
    ...differences(look, {}),
    ...mixing,
    ...Object.fromEntries(values.map(([name, value]) => [attributeOf(name), value])),
    ...timingOf(scene, layer, isTag),
  };
}
