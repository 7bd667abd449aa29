// What a widget and its director, which is in dist/motion.js, ask of each other.

import type { Settings } from "../../generated/catalogue.js";
import type { MoteFxError } from "../common/errors.js";
import type { GlideOptions, Values } from "../common/types.js";
import type { Drawing } from "../engine/engine.js";
import type { Scene } from "../engine/scene.js";
import type { Stack } from "../layers/layer-list.js";
import type { Look } from "../layers/layer-state.js";
import type { View } from "../layout/view.js";
import type { loadCapture } from "../sources/load.js";
import type { SlotOwner, SourceSlot } from "../sources/slot.js";
import type { Sources } from "../sources/sources.js";
import type { Words } from "../text/text-source.js";
import type { Take } from "./offscreen-render.js";
import type { Playback } from "./playback.js";
import type { ContentFacts } from "./state.js";

export interface Directed extends SlotOwner {
  readonly content: { readonly stack: Stack; readonly sources: Sources; readonly settings: Settings };
  readonly view: View;
  readonly playback: Playback;
  readonly events: EventTarget;
  readonly drawing: Drawing | undefined;
  /** Unlike `currentTime`, it sends nothing first. */
  readonly time: number;
  readonly wake: () => void;
}

/** What the core lends, so that it is not downloaded twice. */
export interface Tools {
  readonly SourceSlot: typeof SourceSlot;
  readonly Words: typeof Words;
  readonly loadCapture: typeof loadCapture;
}

export interface Director extends Pick<Drawing, "setTrigger"> {
  /** Never rejects. */
  readonly loading: Promise<unknown> | undefined;
  /** Those that a sequence decides. */
  readonly facts: Partial<ContentFacts> | undefined;
  /** Takes up what has been given since. Returns whether that changes what `ready` is about. */
  refresh(): boolean;
  /** The scene as it is to be shown now. */
  direct(scene: Scene): Scene;
  /** Takes over a drawing that is to show given times. */
  take(drawing: Drawing, widthPx: number): Take;
  /** What `params` shows, given what has been set. */
  values(look: Look, own: Values): Values;
  /** What a property reads as: the last good value that it was given. */
  accepted(look: Look, name: string): unknown;
  /** These have just been set. Resolves when they have arrived or been overtaken. */
  glide(look: Look, names: readonly string[], options: GlideOptions): Promise<void>;
  turn(heading: number): Promise<void>;
  goTo(step: unknown): Promise<void>;
  /** From -1 to 1, as the engine takes it. */
  scrollPosition(): number | undefined;
  /** Runs page code. `isDrawn` is false while a change or a seek has yet to show. */
  update(isAttached: boolean, isSeen: boolean, isDrawn: boolean): void;
  seek(): void;
  retry(): void;
  suspend(): void;
}

/** The director, as far as it has loaded. */
export interface Engagement {
  readonly director: Director | undefined;
  /** Never rejects. */
  readonly loading: Promise<void> | undefined;
  failure: MoteFxError | undefined;
}
