// Turns a description into live elements.

import type { MoteFxElement } from "motefx";
import { make, setText } from "../common/dom.js";
import { offscreenRoot } from "../common/offscreen-root.js";
import { probe } from "../common/probe.js";
import type { Scene } from "../document/scene.js";
import { markupOf } from "./describe.js";
import type { Tag } from "./tag.js";

const built = new WeakMap<Element, Tag>();

/** Changes only what differs from the last call. A child keeps its element, so a reorder restarts nothing. */
export function build(element: HTMLElement, tag: Tag): void {
  const before = built.get(element);
  built.set(element, tag);
  for (const name in before?.attributes) if (!(name in tag.attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(tag.attributes)) {
    const text = typeof value === "object" ? value.url : value === true ? "" : `${value}`;
    if (text !== element.getAttribute(name)) element.setAttribute(name, text);
  }
  for (const name in before?.style) if (!tag.style?.[name]) element.style.removeProperty(name);
  for (const [name, value] of Object.entries(tag.style ?? {}))
    if (value !== before?.style?.[name]) element.style.setProperty(name, value);
  if (tag.sound?.url !== before?.sound?.url)
    Object.assign(element, { audio: tag.sound ? new Audio(tag.sound.url) : null });
  if (tag.text === undefined) buildChildren(element, tag);
  else setText(element, tag.text);
}

function buildChildren(element: HTMLElement, tag: Tag): void {
  const spare = [...element.children] as HTMLElement[];
  const children = (tag.children ?? []).map((child) => {
    const isAlike = (old: Tag | undefined): boolean =>
      old?.name === child.name && old.attributes.effect === child.attributes.effect;
    const index = spare.findIndex((old) => isAlike(built.get(old)));
    const made = (index >= 0 && spare.splice(index, 1)[0]) || (document.createElement(child.name) as HTMLElement);
    build(made, child);
    return made;
  });
  if (spare.length || children.some((child, index) => child !== element.children[index]))
    element.replaceChildren(...children);
}

/** Lends a tag off the screen, which `show` gives a scene. Whatever is done to it, the preview never notices. */
export async function withCopy<Result>(
  use: (show: (scene: Scene) => MoteFxElement) => Promise<Result>,
): Promise<Result> {
  const tag = probe({ paused: true });
  const frame = make("div", {}, tag);
  frame.style.containerType = "inline-size";
  try {
    return await use((scene) => {
      build(tag, markupOf(scene, "loop"));
      if (!frame.isConnected) offscreenRoot().append(frame);
      return tag;
    });
  } finally {
    frame.remove();
  }
}
