// Everything that decides a widget's pixels, as plain data.

import type { Mixing, Settings } from "../../generated/catalogue.js";
import type { Picture } from "../source/picture.js";
import type { EffectInfo } from "../types.js";

export interface Effect {
  /** For a user's shader, how messages refer to it. */
  readonly name: string;
  readonly info: EffectInfo;
  /** A shader effect, compiled. A Rust effect has none, and is known by its name. */
  readonly plan?: Uint8Array;
  /** The pictures that it imports. */
  readonly pictures?: readonly Picture[];
  /** For a user's shader: the attributes that set each input. */
  readonly spellings?: Readonly<Record<string, readonly string[]>>;
  /** What takes its place, if a file that it did not wait for turns up. Never rejects. */
  readonly later?: Promise<Effect | undefined>;
}

export interface SceneLayer extends Mixing {
  /** A layer that keeps its id keeps its simulation. */
  readonly id: number;
  readonly effect: Effect;
  /** Up to four numbers for each parameter, and nothing for one that the effect animates. */
  readonly values: readonly (readonly number[] | undefined)[];
}

/** How pictures lie in the box. See `Framing` in Rust. */
export interface Framing extends Pick<Settings, "fit"> {
  readonly zoom: number;
  /** The anchor, the shift and the rounding. */
  readonly place: readonly number[];
  readonly isPixelated: boolean;
}

export interface Scene extends Pick<Settings, "seed"> {
  readonly framing: Framing;
  readonly layers: readonly SceneLayer[];
  /** The source, the picture to morph to, and the mask. */
  readonly pictures: readonly (Picture | undefined)[];
}
