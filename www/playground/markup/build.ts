// Turns a description into live elements.

import type { MoteFxElement } from "motefx";
import { SHOWS_SCENE } from "../../lib/common/attributes.js";
import { WordsSource } from "../../lib/scene/words.js";
import { offscreenRoot } from "../common/offscreen-root.js";
import { probe } from "../common/probe.js";
import type { Scene } from "../document/scene.js";
import { liveMarkupOf } from "./live.js";
import type { LiveStep, Tag } from "./tag.js";

const built = new WeakMap<Element, Tag>();
/** Words that have not changed keep their source, and so stay loaded. */
const wordsIn = new WeakMap<Element, Map<string, WordsSource>>();

/** Changes only what differs from the last call. A child keeps its element, so a reorder restarts nothing. */
export function build(element: HTMLElement, tag: Tag): void {
  const before = built.get(element);
  built.set(element, tag);
  Object.assign(element, { [SHOWS_SCENE]: true });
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
  if (JSON.stringify(tag.steps) !== JSON.stringify(before?.steps)) giveSteps(element, tag.steps ?? []);
  if (tag.text === undefined) buildChildren(element, tag);
  else if (tag.text !== before?.text) element.textContent = tag.text;
}

function giveSteps(element: HTMLElement, steps: LiveStep[]): void {
  const before = wordsIn.get(element);
  const kept = new Map<string, WordsSource>();
  const area = {
    element,
    scale: 1,
    get box(): DOMRect {
      return element.getBoundingClientRect();
    },
  };
  const sources = steps.map((step) => {
    const { interval } = step;
    if ("url" in step) return { src: step.url, interval };
    const key = JSON.stringify([step.words, step.ratio]);
    kept.set(key, kept.get(key) ?? before?.get(key) ?? new WordsSource(step.words, step.ratio, area));
    return { src: kept.get(key), alt: step.words.lines.join(" "), interval };
  });
  wordsIn.set(element, kept);
  const [first, second] = sources;
  Object.assign(element, { source: second ? null : first?.src, sources: second ? sources : null });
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
  try {
    return await use((scene) => {
      build(tag, liveMarkupOf(scene, "loop"));
      if (!tag.isConnected) offscreenRoot().append(tag);
      return tag;
    });
  } finally {
    tag.remove();
  }
}
