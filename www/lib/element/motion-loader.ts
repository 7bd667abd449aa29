// Loads dist/motion.js once a widget has keyframes, glides, a sequence, sound, or scrolling that needs more than its box.

import { MOTION_ATTRIBUTES } from "../common/attributes.js";
import type { MoteFxError } from "../common/errors.js";
import { lineage } from "../common/geometry.js";
import { loadPart } from "../common/wasm-file.js";
import type { Directed, Director, Engagement } from "../playback/motion-controller.js";
import { loadCapture } from "../sources/load.js";
import { SourceSlot } from "../sources/slot.js";
import { Words } from "../text/text-source.js";

export class Direction implements Engagement {
  director: Director | undefined;
  failure: MoteFxError | undefined;
  /** Never rejects. */
  loading: Promise<void> | undefined;

  constructor(private readonly widget: Directed) {}

  /** Returns whether that changes what `ready` is about. */
  refresh(): boolean {
    if (this.director) return this.director.refresh();
    if (this.loading || this.failure || !this.#isNeeded()) return false;
    this.#load();
    return true;
  }

  /** At once if the director is there. If it cannot be loaded, the player reports that and nothing is done. */
  async ask(use: (director: Director) => unknown): Promise<void> {
    if (!this.director) await this.#load();
    if (this.director) await use(this.director);
  }

  #isNeeded(): boolean {
    const { content, view } = this.widget;
    const isMoved = ({ position, transform }: CSSStyleDeclaration): boolean =>
      position === "sticky" || transform.includes("(");
    return (
      content.stack.all.some((look) => [...MOTION_ATTRIBUTES, "sources"].some((name) => look.has(name))) ||
      (content.settings.trigger === "scroll" &&
        [...lineage(view.element)].some((each) => isMoved(getComputedStyle(each))))
    );
  }

  #load(): Promise<void> {
    const { widget } = this;
    this.loading ??= loadPart("motion.js", () => import("../motion/index.js"))
      .then(
        ({ createDirector }) => {
          [this.director, this.failure] = [createDirector(widget, { SourceSlot, Words, loadCapture }), undefined];
        },
        (error) => {
          this.failure = error;
          for (const look of widget.content.stack.all) look.departures = {};
        },
      )
      .then(() => {
        this.loading = undefined;
        widget.sceneChanged();
      });
    return this.loading;
  }
}
