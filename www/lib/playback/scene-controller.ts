// What a widget and the controller of its scene file, which is in dist/scene.js, ask of each other.

import type { MoteFxError } from "../common/errors.js";
import type { MotionHost, MotionLoadState } from "./motion-controller.js";
import type { SceneClip } from "./offscreen-render.js";

export interface SceneHost extends MotionHost {
  readonly content: MotionHost["content"] & { readonly loading: Promise<unknown> | undefined };
  /** Those that the page has set. */
  readonly attributes: Readonly<Record<string, string | null>>;
  readonly motionLoader: MotionLoadState & { preload(): void };
  readonly sceneLoader: { controller: SceneController | undefined };
  currentTime: number;
  setAttribute(name: string, value: string | null): void;
  setPaused(paused: boolean, byUser: boolean): void;
  announceEnd(): void;
}

export interface SceneController {
  /** What the widget has for an attribute that the page has not set. */
  readonly attributes: Readonly<Record<string, string | undefined>>;
  /** Why a part of the scene does not play. */
  readonly problem: MoteFxError | undefined;
  /** It has taken another's place, and its clock waits for its pictures and its effects. */
  readonly isStarting: boolean;
  readonly clip: SceneClip | undefined;
  /** Takes up what the page has given since. */
  refresh(): void;
  /** Runs page code. */
  update(isSeen: boolean): void;
  /** A frame has passed. Runs page code. */
  tick(): void;
  /** Lets go of its sounds, until the next refresh. */
  suspend(): void;
  /** Leaves the widget with only what the page has given it. */
  close(): void;
}
