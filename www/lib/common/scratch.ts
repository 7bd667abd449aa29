export type Scratch = OffscreenCanvasRenderingContext2D;

/** A square 2D context whose pixels will be read, so it is kept off the GPU. */
export function scratchContext(side: number): Scratch {
  return new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true }) as Scratch;
}
