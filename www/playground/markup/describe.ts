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
import { type Layer, takesAttribute } from "../document/layer.js";
import { resolved } from "../document/resolved.js";
import { isSequence, type Scene, soundFile } from "../document/scene.js";
import { compiledOf } from "../document/shaders.js";
import { type Asset, Assets } from "./assets.js";
import { cardOf } from "./card.js";
import { keyframesOf } from "./keyframes.js";
import { withShortPalette } from "./palette.js";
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
  const layers = played.layers.map((layer, index): Tag => {
    const { attributes, inputs } = lookOf(layer, scene.layers[index] as Layer, index);
    const timing = timingOf(layer, isOwn && !index ? played.stepKeyframes : []);
    return {
      name: "mote-layer",
      attributes: { ...attributes, ...placeOf(layer, scene.layers[index] as Layer, assets), ...timing },
      inputs,
    };
  });
  const hasClipPicture = layers.some(({ attributes }) => typeof attributes.clip === "object");
  const own = isOwn ? layers.shift() : undefined;
  const hasPicture = source.attributes.src || isSequence(scene) || to || mask || hasClipPicture;
  const isFitted = source.children?.[0]?.style?.["object-fit"] || !hasPicture;
  const settings = { to, mask, fit: isFitted ? undefined : fit, seed, speed, trigger };
  const background = BACKDROPS[scene.backdrop];
  return {
    name: "mote-fx",
    attributes: {
      ...(own?.attributes ?? timingOf(undefined, played.stepKeyframes)),
      ...source.attributes,
      ...differences(settings, { fit: "cover", seed: 0, speed: 1, trigger: "loop" }),
    },
    inputs: own?.inputs,
    style: { ...boxOf(scene), ...(background && { "background-color": background }), ...source.style },
    children: [...(source.children ?? []), ...layers],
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
  if (!picture) {
    const card = cardOf(scene);
    return { attributes: {}, ...(card && { style: { position: "relative" }, children: [card] }) };
  }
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

/** A shader's input keeps an attribute of its own name. */
function placeOf({ box, clip, clipInvert }: ResolvedLayer, layer: Layer, assets: Assets): Attributes {
  const shape = clip === "source" ? clip : assets.of(clip);
  const all = { box: box?.join(" "), clip: shape, "clip-invert": !!shape && clipInvert };
  return Object.fromEntries(
    Object.entries(all).filter(([name, value]) => value && !takesAttribute(layer, name)),
  ) as Attributes;
}

function lookOf(played: ResolvedLayer, layer: Layer, index: number): Pick<Tag, "attributes" | "inputs"> {
  const { effect, preset, blend, opacity } = played;
  const running = compiledOf(layer);
  const look = running ? { shader: { url: running.url, name: `effect-${index + 1}.glsl` } } : { effect, preset };
  const attributeOf = (name: string): string => running?.info.params[name]?.attribute ?? toAttributeName(name);
  const params = Object.entries(withShortPalette(played.params, layer));
  const values = Object.fromEntries(params.map(([name, value]) => [attributeOf(name), value]));
  const inputs = params.filter(([name]) => running?.info.params[name]);
  return {
    attributes: differences({ ...look, blend, opacity, ...values }, { blend: "normal", opacity: 1 }),
    inputs: Object.fromEntries(inputs.map((input) => [attributeOf(input[0]), input])),
  };
}
