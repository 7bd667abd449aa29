// Loads motion.js and its wasm once a widget has keyframes, glides, a sequence, sound, or scrolling that needs more than its box.

import { MOTION_ATTRIBUTES } from "../common/attributes.js";
import type { MoteFxError } from "../common/errors.js";
import { selfAndAncestors } from "../common/geometry.js";
import { loadPart } from "../common/load-part.js";
import { wasmLoader } from "../common/wasm-file.js";
import type { MotionController, MotionHost, MotionLoadState } from "../playback/motion-controller.js";

type MotionPart = typeof import("../motion/index.js");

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
    return true;
  }

  /** At once if the motion controller is there. If it cannot be loaded, the player reports that and nothing is done. */
  async ask(use: (controller: MotionController) => unknown): Promise<void> {
    if (!this.controller) await this.#load();
    if (this.controller) await use(this.controller);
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

  #load(): Promise<void> {
    const { widget } = this;
    this.loading ??= loadMotion()
      .then(
        ({ createMotionController }) => {
          this.controller = createMotionController(widget);
          this.failure = undefined;
        },
        (error) => {
          this.failure = error;
          for (const layerState of widget.content.layerList.all) layerState.glideStarts = {};
        },
      )
      .then(() => {
        this.loading = undefined;
        widget.sceneChanged();
      });
    return this.loading;
  }
}

const loadScript = (): Promise<MotionPart> => loadPart("motion.js", () => import("../motion/index.js"));

const startWasm = wasmLoader(
  () => new URL("./motion.wasm", import.meta.url),
  async (wasm) => (await loadScript()).start(wasm),
);

async function loadMotion(): Promise<MotionPart> {
  const [part] = await Promise.all([loadScript(), startWasm()]);
  return part;
}
