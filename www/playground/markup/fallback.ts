// What copied code shows before any script: its stand-in, and perhaps a poster. The playground's own tags have neither.

import { standInStyle } from "../../lib/stand-in/stand-in.js";
import type { Asset, Locate } from "./assets.js";
import type { Tag } from "./tag.js";

/** A child picture, or the first step of a sequence, shows by itself. */
export function hasOwnFallback({ children = [] }: Tag): boolean {
  return children.some(({ name, isCard }) => name !== "mote-layer" && !isCard);
}

export function withPoster(tag: Tag, poster: Asset | undefined): Tag {
  return poster && !hasOwnFallback(tag) ? { ...tag, attributes: { ...tag.attributes, poster } } : tag;
}

/** A scene file's tag has no style, so that its code stays the same whatever the file says. */
export function withStandIn(tag: Tag, locate: Locate): Tag {
  if (hasOwnFallback(tag) || !tag.style) return tag;
  const isBlank = !tag.attributes.effect && !tag.attributes.shader;
  const bottom = isBlank ? tag.children?.find(({ isCard }) => !isCard)?.attributes : undefined;
  // What lies beneath would show through it.
  const attributes = { ...tag.attributes, ...(!bottom || "opacity" in bottom ? {} : bottom) };
  const read = (name: string): string | undefined => {
    const value = attributes[name];
    return typeof value === "object" ? locate(value) : value?.toString();
  };
  return { ...tag, style: { ...tag.style, ...standInStyle(read) } };
}

/** Its picture would be seen before the script arrives, and so make no entrance, if motefx.css did not hide it. */
export function needsStylesheet({ attributes: { trigger, run, keyframes } }: Tag): boolean {
  return (trigger === "visible" && run === "in") || `${keyframes}`.startsWith('[{"time":0,"progress":1');
}
