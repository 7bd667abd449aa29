// Takes snapshots and opens offscreen renders. Both work on a copy of the scene, so the widget never notices.

import { MAX_TIME_S } from "../../generated/constants.js";
import { failure, type MoteFxError } from "../common/errors.js";
import type { SnapshotOptions } from "../common/types.js";
import { readNumber } from "../common/values.js";
import { type Deadline, DOWNLOAD_MS, waitFor } from "../common/waiting.js";
import { Drawing } from "../engine/drawing.js";
import { isEngineReady, loadEngine } from "../engine/engine.js";
import type { View } from "../layout/view.js";
import { OffscreenRender } from "../playback/offscreen-render.js";
import { blankImage, encodePng, type Resize } from "../playback/snapshot.js";
import type { Content } from "./content.js";
import type { EngineSync } from "./engine-sync.js";

const SOURCE_DEADLINE: Deadline = {
  ms: DOWNLOAD_MS,
  error: () => failure("source-fetch", `Its source did not load in ${DOWNLOAD_MS / 1000} seconds. Await ready first.`),
};

export interface SnapshotOwner {
  /** Looks again at what the page has asked for. */
  refresh(): void;
  /** Brings the content and the engine up to date, and tells why nothing can be drawn, if that is so. */
  settle(): MoteFxError | undefined;
  /** Why nothing will ever be drawn again. */
  fatal(): MoteFxError | undefined;
}

export class Snapshotter {
  constructor(
    private readonly content: Content,
    private readonly engineSync: EngineSync,
    private readonly view: View,
    private readonly owner: SnapshotOwner,
  ) {}

  async snapshot(options: SnapshotOptions): Promise<Blob> {
    const time = options.time === undefined ? undefined : readNumber("time", options.time, 0, MAX_TIME_S);
    this.#freshen();
    // With nothing to wait for it runs on at once, so that a change just after the call is not in the picture.
    while (this.#mustWait()) await this.#arrivals();
    const shown = time === undefined ? this.engineSync.drawing : undefined;
    const render = this.#open(options, shown);
    try {
      await (shown ? render.draw() : render.drawAt(time ?? this.engineSync.time));
    } finally {
      render.close();
    }
    return encodePng(render.image);
  }

  async openRender(options: SnapshotOptions, adjust: Resize, signal?: AbortSignal): Promise<OffscreenRender> {
    this.#freshen();
    while (this.#mustWait()) await this.#arrivals(signal);
    return this.#open(options, undefined, adjust);
  }

  #freshen(): void {
    this.owner.refresh();
    this.content.freshen();
  }

  #mustWait(): boolean {
    const obstacle = this.owner.settle();
    if (obstacle) throw obstacle;
    const { notDisplayed } = this.content.facts;
    if (notDisplayed) throw notDisplayed;
    return !!this.content.loading || !isEngineReady;
  }

  #arrivals(signal?: AbortSignal): Promise<unknown> {
    return waitFor(Promise.all([loadEngine(), this.content.loading]), signal, SOURCE_DEADLINE);
  }

  #open(options: SnapshotOptions, original?: Drawing, adjust?: Resize): OffscreenRender {
    const { box } = this.view;
    const [width = 0, height = 0] = this.engineSync.drawing?.call((widget) => widget.fullSize) ?? [];
    const image = blankImage(options, box.width * box.height * width ? [width, height] : [300, 150], adjust);
    const drawing = original ? new Drawing(original) : this.content.createDrawing(this.view);
    // Words and HTML are drawn afresh, so that they are sharp at any size.
    const sources = (original?.sources ?? this.content.sources.pictures).map(
      (source) => source?.redrawable?.paint(image.width) ?? source,
    );
    const timedDrawing =
      (!original && this.content.motionLoader.controller?.createRender(drawing, image.width)) || drawing;
    const clip = this.content.sceneLoader.controller?.clip;
    return new OffscreenRender(image, timedDrawing, sources, () => this.owner.fatal(), clip);
  }
}
