// A scene's sources as a tag's children.

import type { Lines, ResolvedStep } from "../../generated/document.js";
import { wordStyles } from "../../lib/scene/words.js";
import type { Scene } from "../document/scene.js";
import type { Asset, Assets } from "./assets.js";
import type { Tag } from "./tag.js";

/** Words are sized by the frame, so they need an ancestor that is a container, and as wide as that. */
export function textStyleOf(words: Lines): Record<string, string> {
  return wordStyles(words, (size) => `${size}cqw`);
}

export function boxOf({ aspect }: Scene): Record<string, string> {
  return { display: "block", width: "100%", "aspect-ratio": aspect.replace(":", "/") };
}

/** A file that is not here gives way to the sample. */
export function assetOf({ picture }: ResolvedStep, assets: Assets): Asset {
  return assets.of(picture) ?? (assets.of({ kind: "sample" }) as Asset);
}

export function imageTag(scene: Scene, src: Asset): Tag {
  const attributes = { ...(!src.name && { crossorigin: "anonymous" }), src, alt: src.alt ?? "" };
  return { name: "img", attributes, style: { ...boxOf(scene), "object-fit": scene.fit } };
}

/** The first gives the others their box, and is all that shows without the script. */
export function stepTags(scene: Scene, steps: readonly ResolvedStep[], assets: Assets, intervalS: number): Tag[] {
  return steps.map((step, index) => {
    const { name, attributes, style, children } = stepTag(scene, step, assets);
    const own = step.holdS !== intervalS && scene.loops && { "data-interval": step.holdS };
    const later = index > 0 && { ...(name === "img" && { loading: "lazy" }), hidden: true as const };
    return { name, attributes: { ...attributes, ...own, ...later }, style: index ? undefined : style, children };
  });
}

function stepTag(scene: Scene, step: ResolvedStep, assets: Assets): Tag {
  const { words, medium } = step;
  const box = boxOf(scene);
  if (words) {
    const style = {
      ...box,
      display: "grid",
      "place-content": "center",
      ...(words.lines.length > 1 && { "white-space": "pre-line" }),
      ...textStyleOf(words),
    };
    return {
      name: "div",
      attributes: {},
      children: [{ name: "div", attributes: {}, style, text: words.lines.join("\n") }],
    };
  }
  const src = assetOf(step, assets);
  if (medium === "model") return { name: "a", attributes: { href: src, type: "model/obj" }, style: box };
  if (medium === "picture") return imageTag(scene, src);
  const attributes = { ...(!src.name && { crossorigin: "anonymous" }), src, muted: true as const };
  return { name: "video", attributes, style: { ...box, "object-fit": scene.fit } };
}
