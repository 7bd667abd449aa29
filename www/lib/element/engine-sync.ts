// Keeps the engine's drawing of a widget in step with its content, and hears how each change came out.

import type { MoteFxError } from "../common/errors.js";
import { Drawing, isEngineReady } from "../engine/engine.js";
import { type Outcome, outcomeFailure } from "../engine/outcome.js";
import type { Framing } from "../engine/scene.js";
import type { View } from "../layout/view.js";
import type { Playback } from "../playback/playback.js";
import type { Content } from "./content.js";

export class EngineSync {
  /** There is one while the widget is on the page and has had something to draw. */
  drawing: Drawing | undefined;
  /** The content may differ from what was sent. */
  isStale = true;
  /** What was sent has been drawn. */
  isDrawn = false;
  failure: MoteFxError | undefined;
  #framing: Framing | undefined;

  constructor(
    private readonly content: Content,
    private readonly playback: Playback,
    private readonly view: View,
    private readonly owner: { wake(): void; announceEnd(): void },
  ) {}

  get time(): number {
    return (this.playback.isSeekDue ? undefined : this.drawing?.time) ?? this.playback.time;
  }

  /** Runs no page code, so getters may call it. Returns false if a seek was past the limit. */
  send(): boolean {
    const { controller, loading } = this.content.motionLoader;
    // What is to glide must not first be shown where it ends.
    if (!isEngineReady || loading) return true;
    const { view, drawing: existing } = this;
    const drawing = existing ?? new Drawing(view.surface.id, (outcome) => this.#handle(outcome));
    this.drawing = drawing;
    if (this.isStale || view.framing !== this.#framing) {
      const scene = this.content.toScene(view);
      drawing.send(controller?.animate(scene) ?? scene);
      this.#framing = view.framing;
      this.isStale = false;
      this.isDrawn = false;
      this.failure = undefined;
    }
    const { box, scale } = view;
    drawing.setBox(box.width * scale, box.height * scale, view.allowBleed(drawing.bleed) * scale);
    return this.playback.send(drawing, !existing);
  }

  /** Keeps the time, and frees all else. */
  close(): void {
    this.playback.time = this.time;
    this.drawing?.close();
    this.drawing = undefined;
    this.isStale = true;
  }

  #handle(outcome: Outcome): void {
    if (outcome[0] === "ended") {
      queueMicrotask(() => this.owner.announceEnd());
      return;
    }
    this.failure = outcomeFailure(outcome);
    this.isDrawn = !this.failure;
    this.view.showFrame(this.isDrawn);
    this.owner.wake();
  }
}
