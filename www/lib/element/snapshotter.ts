// Takes snapshots and opens reels. Both work on a copy of the scene, so the widget never notices.

import type { MoteFxError } from "../common/errors.js";
import { MAX_TIME_S } from "../common/limits.js";
import type { SnapshotOptions } from "../common/types.js";
import { readNumber } from "../common/values.js";
import { unlessAborted } from "../common/waiting.js";
import { Drawing, isEngineReady, loadEngine } from "../engine/engine.js";
import type { View } from "../layout/view.js";
import { Reel } from "../playback/offscreen-render.js";
import { blankImage, encodePng, type Resize } from "../playback/snapshot.js";
import type { Content } from "./content.js";
import type { Screen } from "./engine-sync.js";

export interface Subject {
  /** Brings the content and the screen up to date, and tells why nothing can be drawn, if that is so. */
  settle(): MoteFxError | undefined;
  /** Why nothing will ever be drawn again. */
  fatal(): MoteFxError | undefined;
}

export class Camera {
  constructor(
    private readonly content: Content,
    private readonly screen: Screen,
    private readonly view: View,
    private readonly subject: Subject,
  ) {}

  async snapshot(options: SnapshotOptions): Promise<Blob> {
    const time = options.time === undefined ? undefined : readNumber("time", options.time, 0, MAX_TIME_S);
    // With nothing to wait for it runs on at once, so that a change just after the call is not in the picture.
    while (this.#mustWait()) await this.#arrivals();
    const shown = time === undefined ? this.screen.drawing : undefined;
    const reel = this.#open(options, shown);
    try {
      await (shown ? reel.expose() : reel.exposeAt(time ?? this.screen.time));
    } finally {
      reel.close();
    }
    return encodePng(reel.image);
  }

  async openReel(options: SnapshotOptions, adjust: Resize, signal?: AbortSignal): Promise<Reel> {
    while (this.#mustWait()) await unlessAborted(this.#arrivals(), signal);
    return this.#open(options, undefined, adjust);
  }

  #mustWait(): boolean {
    const obstacle = this.subject.settle();
    if (obstacle) throw obstacle;
    return !!this.content.loading || !isEngineReady;
  }

  #arrivals(): Promise<unknown> {
    return Promise.all([loadEngine(), this.content.loading]);
  }

  #open(options: SnapshotOptions, original?: Drawing, adjust?: Resize): Reel {
    const { surface, box } = this.view;
    const image = blankImage(options, (box.width * box.height && this.screen.drawing?.fullSize) || [300, 150], adjust);
    const { director } = this.content.direction;
    const plain = this.content.toScene(this.view);
    const [scene, drawing] = [(original && director?.direct(plain)) || plain, new Drawing(original ?? surface.id)];
    // Words and HTML are drawn afresh, so that they are sharp at any size.
    const pictures = scene.pictures.map((picture) => picture?.artwork?.paint(image.width) ?? picture);
    const take = (!original && director?.take(drawing, image.width)) || drawing;
    return new Reel(image, take, { ...scene, pictures }, () => this.subject.fatal());
  }
}
