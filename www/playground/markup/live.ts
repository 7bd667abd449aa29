// The description that the playground's own tags are made from. Their words are drawn as a scene file's are, since the
// layout of real text is rounded to the pixels of whatever box it is in.

import { resolved } from "../document/resolved.js";
import { ratioOf, type Scene } from "../document/scene.js";
import { Assets } from "./assets.js";
import { scaledToFrame } from "./card.js";
import { markupOf } from "./describe.js";
import { assetOf } from "./sources.js";
import type { LiveStep, Tag } from "./tag.js";

export function liveMarkupOf(scene: Scene, trigger: Scene["trigger"]): Tag {
  const assets = new Assets(scene);
  const markup = markupOf(scene, trigger, assets);
  // With no stand-in, the backdrop is all that shows until the first frame, and that does not fade in.
  const style = { ...markup.style, "background-image": "none" };
  const tag = {
    ...markup,
    style,
    children: markup.children?.map((child) => (child.isCard ? scaledToFrame(child, scene) : child)),
  };
  const { steps: played } = resolved(scene);
  if (!played.some(({ words }) => words)) return tag;
  const steps = played.map((step): LiveStep => {
    const { words, holdS: interval } = step;
    return words ? { words, ratio: ratioOf(scene), interval } : { url: assetOf(step, assets).url, interval };
  });
  const children = tag.children?.filter(({ name }) => name === "mote-layer");
  return { ...tag, attributes: { ...tag.attributes, fit: scene.fit }, children, steps };
}
