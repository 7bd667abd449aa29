// Keeps the engine's drawing of a widget in step with its content, and hears how each change came out.

import type { EngineEvent, Framing } from "../../generated/types.js";
import type { MoteFxError } from "../common/errors.js";
import type { Values } from "../common/types.js";
import { Drawing, drawFailure } from "../engine/drawing.js";
import { isEngineReady } from "../engine/engine.js";
import type { LayerState } from "../layers/layer-state.js";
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

  /** Runs no page code, so getters may call it. Throws if a seek was past the limit. */
  send(): void {
    // What is to glide must not first be shown where it ends.
    if (!isEngineReady || this.content.motionLoader.loading) return;
    const { view, drawing: existing } = this;
    const drawing = existing ?? new Drawing(view.surface.id, (event) => this.#handle(event));
    this.drawing = drawing;
    if (this.isStale || view.framing !== this.#framing) {
      this.#sendContent(drawing);
      this.#framing = view.framing;
      this.isStale = false;
      this.isDrawn = false;
      this.failure = undefined;
    }
    drawing.setOutline(this.content.outlineIn(view));
    const { box, scale } = view;
    const bleed = drawing.call((widget) => widget.bleed) ?? 0;
    drawing.setBox(box.width * scale, box.height * scale, view.allowBleed(bleed) * scale);
    this.playback.send(drawing, !existing);
  }

  /** The parameters that the engine has moved from what they were set to. */
  movedValues(layerState: LayerState): Values | undefined {
    if (this.drawing) return readMoved(this.drawing, layerState);
    if (!this.content.motionLoader.controller || !layerState.has("keyframes")) return;
    // Off the page it has no drawing, and keyed values still follow its time.
    const drawing = this.content.createDrawing(this.view);
    drawing.runTo(this.time);
    const values = readMoved(drawing, layerState);
    drawing.close();
    return values;
  }

  /** Keeps the time, and frees all else. */
  close(): void {
    this.playback.time = this.time;
    this.drawing?.close();
    this.drawing = undefined;
    this.isStale = true;
  }

  #sendContent(drawing: Drawing): void {
    const { controller } = this.content.motionLoader;
    const { pictures } = this.content.sources;
    this.content.sendTo(drawing, this.view, true);
    controller?.sendTo(drawing);
    drawing.setSources(controller?.withSteps(pictures) ?? pictures);
    const [isInFront = false, followsOutline = false] =
      drawing.call((widget) => [widget.isInFront, widget.followsOutline]) ?? [];
    this.view.setNeeds(isInFront, followsOutline);
    // Even if nothing differs, the frame is drawn and reported.
    drawing.call((widget) => widget.redraw());
  }

  #handle(event: EngineEvent): void {
    if (event.kind === "ended") {
      queueMicrotask(() => this.owner.announceEnd());
    } else if (event.kind === "tick") {
      queueMicrotask(() => {
        this.content.motionLoader.controller?.tick(event.elapsedS);
        this.content.sceneLoader.controller?.tick();
      });
    } else {
      // Sound changes every frame, and each such frame is reported.
      const isNews = event.kind === "failed" || !this.isDrawn || !this.view.hasFrame;
      this.failure = event.kind === "failed" ? drawFailure(event.error) : undefined;
      this.isDrawn = !this.failure;
      this.view.showFrame(this.isDrawn);
      if (isNews) this.owner.wake();
    }
  }
}

function readMoved(drawing: Drawing, { id }: LayerState): Values | undefined {
  const index = drawing.indexOf(id);
  return index < 0 ? undefined : drawing.call((widget) => widget.movedValues(index));
}
