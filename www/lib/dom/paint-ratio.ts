// How finely words and HTML are painted. It follows `drawn_ratio` in src/input/viewport.rs, so a texel is a pixel.

const MAX_RATIO = 2;

const clipped = new WeakSet<Element>();

export function noteClip(tag: Element, isClipped: boolean): void {
  if (isClipped) clipped.add(tag);
  else clipped.delete(tag);
}

/** Pixels for each CSS pixel of a picture that this element draws. */
export function paintRatio(element: Element): number {
  return clipped.has(element) ? devicePixelRatio : Math.min(devicePixelRatio, MAX_RATIO);
}
