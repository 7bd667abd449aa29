// A scene's sources as a tag's children.

import { type Scene, type Step, shownWords } from "../document/scene.js";
import { mediaTraitsOf } from "../document/uploads.js";
import type { Asset, Assets } from "./assets.js";
import type { Tag } from "./tag.js";
import { textStyleOf } from "./text-style.js";

export function boxOf({ aspect }: Scene): Record<string, string> {
  return { display: "block", width: "100%", "aspect-ratio": aspect.replace(":", "/") };
}

/** A file that is not here gives way to the sample. */
export function assetOf({ picture }: Step, assets: Assets): Asset {
  return assets.of(picture) ?? (assets.of({ kind: "sample" }) as Asset);
}

export function imageTag(scene: Scene, src: Asset): Tag {
  const attributes = { ...(!src.name && { crossorigin: "anonymous" }), src, alt: src.alt ?? "" };
  return { name: "img", attributes, style: { ...boxOf(scene), "object-fit": scene.fit } };
}

/** The first gives the others their box, and is all that shows without the script. */
export function stepTags(scene: Scene, assets: Assets, intervalS: number): Tag[] {
  return scene.steps.map((step, index) => {
    const { name, attributes, style, children } = stepTag(scene, step, assets);
    const own = step.hold !== intervalS && scene.loops && { "data-interval": step.hold };
    const later = index > 0 && { ...(name === "img" && { loading: "lazy" }), hidden: true as const };
    return { name, attributes: { ...attributes, ...own, ...later }, style: index ? undefined : style, children };
  });
}

function stepTag(scene: Scene, step: Step, assets: Assets): Tag {
  const words = shownWords(step);
  const box = boxOf(scene);
  if (words) {
    const style = { ...box, display: "grid", "place-content": "center", ...textStyleOf(words, scene) };
    return { name: "div", attributes: {}, children: [{ name: "div", attributes: {}, style, text: words.text.trim() }] };
  }
  const src = assetOf(step, assets);
  const { medium } = mediaTraitsOf(step.picture);
  if (medium === "model") return { name: "a", attributes: { href: src, type: "model/obj" }, style: box };
  if (medium === "picture") return imageTag(scene, src);
  const attributes = { ...(!src.name && { crossorigin: "anonymous" }), src, muted: true as const };
  return { name: "video", attributes, style: { ...box, "object-fit": scene.fit } };
}
