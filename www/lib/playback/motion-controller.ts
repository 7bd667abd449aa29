// What a widget and its motion controller, which is in dist/motion.js, ask of each other.

import type { Settings } from "../../generated/catalogue.js";
import type { HeardStep } from "../../generated/document.js";
import type { MoteFxError } from "../common/errors.js";
import type { GlideOptions } from "../common/types.js";
import type { Drawing } from "../engine/drawing.js";
import type { LayerList } from "../layers/layer-list.js";
import type { LayerState } from "../layers/layer-state.js";
import type { LayerMotion } from "../layers/send-layers.js";
import type { View } from "../layout/view.js";
import type { Media } from "../pictures/picture.js";
import type { SlotOwner } from "../sources/slot.js";
import type { Sources } from "../sources/sources.js";
import type { TimedDrawing } from "./offscreen-render.js";
import type { Playback } from "./playback.js";
import type { ContentFacts } from "./state.js";

export interface MotionHost extends SlotOwner {
  readonly content: { readonly layerList: LayerList; readonly sources: Sources; readonly settings: Settings };
  readonly view: View;
  readonly playback: Playback;
  readonly events: EventTarget;
  readonly drawing: Drawing | undefined;
  /** Unlike `currentTime`, it sends nothing first. */
  readonly time: number;
  readonly wake: () => void;
}

export interface MotionController extends LayerMotion, Pick<Drawing, "setTrigger"> {
  /** Never rejects. */
  readonly loading: Promise<unknown> | undefined;
  /** Those that a sequence decides. */
  readonly facts: Partial<ContentFacts> | undefined;
  /** The present step of its sequence is HTML that is on the page. */
  readonly isStepReal: boolean;
  /** Takes up what has been given since. Returns whether that changes what `ready` is about. */
  refresh(): boolean;
  /** Gives the widget's own drawing its sequence and its sound. */
  sendTo(drawing: Drawing): void;
  /** With a sequence, its steps take the place of the source and of the picture to morph to. */
  withSteps(sources: readonly (Media | undefined)[]): readonly (Media | undefined)[];
  /** A frame has passed. */
  tick(elapsedS: number): void;
  /** Takes over a drawing that is to show given times. */
  createRender(drawing: Drawing, widthPx: number): TimedDrawing;
  /** What a property reads as: the last good value that it was given. */
  accepted(layerState: LayerState, name: string): unknown;
  /** These have just been set. Resolves when they have arrived or been overtaken. */
  glide(layerState: LayerState, names: readonly string[], options: GlideOptions): Promise<void>;
  turn(heading: number): Promise<void>;
  goTo(step: unknown): Promise<void>;
  /** The steps of its sequence that show now, or nothing if it has none. */
  showingSteps(): HeardStep[] | undefined;
  /** From -1 to 1, as the engine takes it. */
  scrollPosition(): number | undefined;
  /** Runs page code. `isDrawn` is false while a change or a seek has yet to show. */
  update(isAttached: boolean, isSeen: boolean, isDrawn: boolean): void;
  seek(): void;
  retry(): void;
  suspend(): void;
}

/** The motion controller, as far as it has loaded. */
export interface MotionLoadState {
  readonly controller: MotionController | undefined;
  /** Never rejects. */
  readonly loading: Promise<void> | undefined;
  failure: MoteFxError | undefined;
}
