// Everything that decides a widget's pixels, as plain data.

import type { Mixing, Reading, Settings } from "../../generated/catalogue.js";
import type { OwnEffect } from "../common/info.js";
import type { Picture } from "../pictures/picture.js";

export type Compiled = [plan: Uint8Array, vertex: string, fragment: string];

export interface Effect extends OwnEffect {
  /** The pictures that it imports. */
  readonly pictures?: readonly Picture[];
  /** For a user's shader: the attributes that set each input. */
  readonly spellings?: Readonly<Record<string, readonly string[]>>;
  /** What takes its place, if a file that it did not wait for turns up. Never rejects. */
  readonly later?: Promise<Effect | undefined>;
}

/** A value over time. See `Curve` in Rust. It is another object whenever it differs. */
export interface Curve {
  /** A time and four numbers for each point. */
  readonly points: Float32Array;
  readonly reading: Reading;
  readonly periodS: number;
}

/** Up to four numbers, or nothing for a parameter that the effect animates. */
export type Value = readonly number[] | Curve | undefined;

export interface SceneLayer extends Pick<Mixing, "blend"> {
  /** A layer that keeps its id keeps its simulation. */
  readonly id: number;
  readonly effect: Effect;
  /** One for each parameter, and then the opacity. */
  readonly values: readonly Value[];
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
  /** By slot: the source, the picture to morph to and the mask, and from `FIRST_STEP_SLOT` the steps. */
  readonly pictures: readonly (Picture | undefined)[];
  /** A sequence. It is another object whenever it differs. */
  readonly steps?: { readonly slots: Uint32Array; readonly position: Curve };
}
