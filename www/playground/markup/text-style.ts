// Words are sized by the frame, so they look the same on any screen.

import { make } from "../common/dom.js";
import { offscreenRoot } from "../common/offscreen-root.js";
import { MAX_STEPS, ratioOf, type Scene, type Words } from "../document/scene.js";

const FRAME_PX = 1000;
/** Leaves a margin, and room for another system's font. */
const ROOM = 0.92;

/** The sizes found lately, which are at least those of one scene. */
const found = new Map<string, number>();

function styleAt(size: string): Record<string, string> {
  // Hinted letters would wrap differently at each size.
  return { font: `700 ${size}/1.15 system-ui`, "text-align": "center", "text-rendering": "geometricPrecision" };
}

/** The size that was asked for or, if the frame would cut the words off at that, the largest that fits. */
export function fittedSize({ text, size }: Words, scene: Scene): number {
  const key = JSON.stringify([text, size, scene.aspect]);
  if (found.has(key)) return found.get(key) as number;
  if (found.size > 2 * MAX_STEPS) found.clear();
  const measurer = offscreenRoot().appendChild(make("div", {}, text.trim()));
  Object.assign(measurer.style, { width: `${FRAME_PX * ROOM}px`, whiteSpace: "pre-line" });
  const fits = (tried: number): boolean => {
    Object.assign(measurer.style, styleAt(`${(tried * FRAME_PX) / 100}px`));
    return measurer.scrollWidth <= measurer.clientWidth && measurer.offsetHeight <= (FRAME_PX * ROOM) / ratioOf(scene);
  };
  let fitted = size;
  while (fitted > 0.1 && !fits(fitted)) fitted = Number((fitted * 0.97).toPrecision(3));
  measurer.remove();
  found.set(key, fitted);
  return fitted;
}

/** It needs an ancestor that is a container, and as wide as the frame. */
export function textStyleOf(words: Words, scene: Scene): Record<string, string> {
  return { ...styleAt(`${fittedSize(words, scene)}cqw`), color: words.color };
}
