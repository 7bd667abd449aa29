// A scene as the shortest markup that shows it. The preview, the copied code, the download and every export are made
// from this one description, and differ only in where they find its files.

import type { ParamValue } from "motefx";
import { infoOf, type Layer, presetValues } from "../scene/layer.js";
import { SAMPLE, SAMPLE_ALT, SAMPLE_NAME } from "../scene/sample.js";
import { BACKDROPS, fileIn, type Scene, type Slot } from "../scene/scene.js";
import { compiledOf } from "../scene/shaders.js";
import { shownPicture, shownSource } from "../scene/shown.js";
import { natureOf, uploadOf } from "../scene/uploads.js";
import { letteringOf } from "./lettering.js";

/** A file that the markup refers to. */
export interface Asset {
  /** Where the playground reads it. */
  url: string;
  /** Its name beside the user's page. One that is on the web has none, and keeps its address. */
  name?: string;
}

export type Attributes = Record<string, string | number | Asset>;

export interface Tag {
  name: "mote-fx" | "mote-layer" | "img" | "div";
  attributes: Attributes;
  style?: Record<string, string>;
  children?: Tag[];
}

type Optional = Record<string, ParamValue | Asset | null | undefined>;

export function markupOf(scene: Scene): Tag {
  const { fit, seed, speed, trigger } = scene;
  const [source, to, mask] = assetsIn(scene);
  const { words, picture } = shownSource(scene);
  const box = { display: "block", width: "100%", "aspect-ratio": scene.aspect.replace(":", "/") };
  const image =
    source && picture && natureOf(picture).medium === "picture" && imageTag(source, { ...box, "object-fit": fit });
  const layers = scene.layers.map(layerAttributes);
  const own = isBottomOwn(scene) ? layers.shift() : {};
  const sources = { src: image ? undefined : source, text: words?.text.trim(), to, mask };
  const settings = { fit: !image && (source || to || mask) ? fit : undefined, seed, speed, trigger };
  const background = BACKDROPS[scene.backdrop];
  return {
    name: "mote-fx",
    attributes: {
      ...own,
      ...differences({ ...sources, ...settings }, { fit: "cover", seed: 0, speed: 1, trigger: "loop" }),
    },
    style: { ...box, ...(background && { background }), ...(words && letteringOf(words, scene)) },
    children: [...(image ? [image] : []), ...layers.map((attributes): Tag => ({ name: "mote-layer", attributes }))],
  };
}

/** The bottom layer is the tag's own effect, unless it needs a blend or an opacity, which only a layer has. */
export function isBottomOwn({ layers: [{ blend, opacity }] }: Scene): boolean {
  return blend === "normal" && opacity === 1;
}

export function assetsOf({ attributes, children = [] }: Tag): Asset[] {
  const own = Object.values(attributes).filter((value) => typeof value === "object");
  return [...new Set([...own, ...children.flatMap(assetsOf)])];
}

function imageTag(src: Asset, style: Record<string, string>): Tag {
  const alt = src.url === SAMPLE ? SAMPLE_ALT : "";
  return { name: "img", attributes: { ...(!src.name && { crossorigin: "anonymous" }), src, alt }, style };
}

function differences(values: Optional, usual: Optional): Attributes {
  const changed = Object.entries(values).filter(
    ([name, value]) => (value ?? null) !== null && `${value}` !== `${usual[name] ?? ""}`,
  );
  const written = (value: unknown): unknown =>
    Array.isArray(value) || typeof value === "boolean" ? `${value}` : value;
  return Object.fromEntries(changed.map(([name, value]) => [name, written(value)])) as Attributes;
}

function layerAttributes(layer: Layer, index: number): Attributes {
  const { effect, preset, blend, opacity } = layer;
  const mixing = differences({ blend, opacity }, { blend: "normal", opacity: 1 });
  const running = compiledOf(layer);
  if (effect === "shader" && !running) return { effect: "haze", amplitude: 0, ...mixing };
  const look = running ? { shader: { url: running.url, name: `effect-${index + 1}.glsl` } } : { effect, preset };
  const attributeOf = (name: string): string =>
    infoOf(layer).params[name]?.attribute ?? name.replace(/[A-Z]|\d+/g, (part) => `-${part.toLowerCase()}`);
  const values = Object.entries(differences(layer.params, presetValues(layer)));
  return {
    ...differences(look, {}),
    ...mixing,
    ...Object.fromEntries(values.map(([name, value]) => [attributeOf(name), value])),
  };
}

/** The source, the second picture and the mask, where they are shown. A file that is not here gives way to the sample. */
function assetsIn(scene: Scene): (Asset | undefined)[] {
  const assets: Asset[] = [];
  const assetIn = (slot: Slot): Asset | undefined => {
    const [picture, file] = [shownPicture(scene, slot), fileIn(scene, slot)];
    if (picture?.kind === "url") return { url: picture.url };
    const upload = file && uploadOf(file.id);
    if (!picture || (file && !upload && slot !== "picture")) return undefined;
    const [url, name] = upload ? [upload.url, `${stemOf(file.name) || slot}.${upload.ending}`] : [SAMPLE, SAMPLE_NAME];
    const isTaken = assets.some((other) => other.name?.toLowerCase() === name.toLowerCase());
    const asset = assets.find((other) => other.url === url) ?? { url, name: isTaken ? `${slot}-${name}` : name };
    assets.push(asset);
    return asset;
  };
  return [assetIn("picture"), assetIn("to"), assetIn("mask")];
}

/** With nothing in it that a URL, a zip or a host would trip on. */
function stemOf(name: string): string {
  const plain = name
    .replace(/\.\w*$/, "")
    .normalize("NFD")
    .replace(/\p{M}/gu, "");
  return plain.replace(/\W+/g, "-").replace(/^-|-$/g, "").slice(0, 80);
}
