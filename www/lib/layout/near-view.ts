// Where the view is in a drawing that is much larger, so that the engine can leave out the rest.

import { screenMatrix, viewportOf } from "../common/geometry.js";

/** In views. Under this, what is left out would hardly pay for the copying of what is drawn. */
const LONG = 3;

/** One that is turned or mirrored does not count, since its bounding rectangle would not say where the view is. */
export function isLong(element: Element, box: { width: number; height: number }): boolean {
  const { width, height } = viewportOf(element);
  if (box.width < width * LONG && box.height < height * LONG) return false;
  const { a, b, c, d } = screenMatrix(element);
  return a > 0 && d > 0 && b === 0 && c === 0;
}

/** Its lower left corner and its size, as shares of the canvas and with y up. */
export function viewIn(canvas: HTMLCanvasElement): Float32Array | undefined {
  const { left, bottom, width, height } = canvas.getBoundingClientRect();
  const view = viewportOf(canvas);
  if (!width || !height) return;
  return Float32Array.of(-left / width, (bottom - view.height) / height, view.width / width, view.height / height);
}
