// Loads motion.js and its wasm once a widget has keyframes, glides, a sequence, sound, or scrolling that needs more than its box.

import { MOTION_ATTRIBUTES } from "../common/attributes.js";
import type { MoteFxError } from "../common/errors.js";
import { selfAndAncestors } from "../common/flat-tree.js";
import { RESPONSE_MS, waitAtMost } from "../common/waiting.js";
import { wasmPartLoader } from "../common/wasm-part.js";
import type { MotionController, MotionHost, MotionLoadState } from "../playback/motion-controller.js";
import { preloadUrl } from "../sources/url.js";

type MotionPart = typeof import("../motion/index.js");

const loadMotion = wasmPartLoader(
  "motion",
  () => import("../motion/index.js"),
  () => new URL("./motion.wasm", import.meta.url),
);

export class MotionLoader implements MotionLoadState {
  controller: MotionController | undefined;
  failure: MoteFxError | undefined;
  /** Never rejects. */
  loading: Promise<void> | undefined;

  constructor(private readonly widget: MotionHost) {}

  /** Returns whether that changes what `ready` is about. */
  refresh(): boolean {
    if (this.controller) return this.controller.refresh();
    if (this.loading || this.failure || !this.#isNeeded()) return false;
    this.#load();
    this.#preloadFirstStep();
    return true;
  }

  /** For a widget that is about to need it. A failure is reported then. */
  preload(): void {
    loadMotion().catch(() => {});
  }

  /** At once if the motion controller is there. If it cannot be loaded, the player reports that and nothing is done. */
  async ask(use: (controller: MotionController) => unknown): Promise<void> {
    if (!this.controller) await this.#load();
    if (this.controller) await use(this.controller);
  }

  /** The same, but if the motion controller is late, the values change at once. */
  async askToGlide(glide: (controller: MotionController) => unknown): Promise<void> {
    if (!this.controller) await waitAtMost(RESPONSE_MS, this.#load());
    if (this.controller) await glide(this.controller);
    else this.#giveUp(this.failure);
  }

  #isNeeded(): boolean {
    const { content, view } = this.widget;
    const isMoved = ({ position, transform }: CSSStyleDeclaration): boolean =>
      position === "sticky" || transform.includes("(");
    return (
      content.layerList.all.some((layerState) =>
        [...MOTION_ATTRIBUTES, "sources"].some((name) => layerState.has(name)),
      ) ||
      (content.settings.trigger === "scroll" &&
        [...selfAndAncestors(view.element)].some((each) => isMoved(getComputedStyle(each))))
    );
  }

  /** The motion controller is what reads and checks `sources`, so this only guesses. */
  #preloadFirstStep(): void {
    const { own } = this.widget.content.layerList;
    const sources = own.motionOf("sources");
    const step = Array.isArray(sources) ? sources[Math.floor(Number(own.motionOf("step") ?? 0))] : undefined;
    preloadUrl(step?.src ?? step);
  }

  #load(): Promise<void> {
    const { widget } = this;
    const adopt = ({ createMotionController }: MotionPart): void => {
      this.controller ??= createMotionController(widget);
      this.failure = undefined;
      this.loading = undefined;
      widget.sceneChanged();
    };
    this.loading ??= loadMotion().then(adopt, (error) => this.#giveUp(error));
    return this.loading;
  }

  /** Values that were waiting to glide change at once. A load that ends after all is still taken up. */
  #giveUp(error: MoteFxError | undefined): void {
    if (this.controller) return;
    this.failure = error;
    this.loading = undefined;
    for (const layerState of this.widget.content.layerList.all) layerState.glideStarts = {};
    this.widget.sceneChanged();
  }
}
