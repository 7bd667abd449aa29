// A scene of the playground has an end, which a tag has not. This is how it tells `record`. It is not public.

export const CLIP_END: unique symbol = Symbol.for("motefx.clip-end");

export interface ClipEnd {
  /** The player's time at which the picture and the sound start again, or stop. */
  lengthS: number;
  loops: boolean;
}

export const NO_END: ClipEnd = { lengthS: Infinity, loops: true };

export function timeInClip(timeS: number, { lengthS, loops }: ClipEnd): number {
  return loops ? timeS % lengthS : Math.min(timeS, lengthS);
}
