// Has the engine pair steps for their morphs ahead of need, a slice at a time, so that frames go on in between.

import { FIRST_STEP_SLOT } from "../../generated/constants.js";
import { isSameList } from "../common/lists.js";
import type { MotionHost } from "../playback/motion-controller.js";

export class MorphPrecompute {
  /** The first pair that was asked for is ready, or needs no pairing. */
  isReady = false;
  #wanted: unknown[] = [];
  #timer: number | undefined;

  constructor(private readonly widget: MotionHost) {}

  /** Takes pairs of steps, the most urgent first. */
  want(pairs: readonly (readonly [number, number])[]): void {
    const { drawing, view, content } = this.widget;
    const pictureIn = (step: number): unknown => drawing?.sources[FIRST_STEP_SLOT + step];
    const morphs = content.layerList.drawableLayers[0]?.info?.params.progress?.driven;
    const wanted = [
      drawing,
      morphs,
      view.framing,
      view.box.width,
      view.box.height,
      `${pairs}`,
      ...pairs.flat().map(pictureIn),
    ];
    if (isSameList(wanted, this.#wanted)) return;
    this.#wanted = wanted;
    this.isReady = false;
    const work = (): void => {
      const busy = pairs.findIndex(
        ([from, to]) =>
          morphs &&
          from !== to &&
          pictureIn(from) &&
          pictureIn(to) &&
          drawing?.call((widget) => widget.pairAhead(from, to)),
      );
      this.isReady = busy !== 0 && !!pairs[0]?.every(pictureIn);
      if (busy >= 0) this.#timer = window.setTimeout(work);
    };
    clearTimeout(this.#timer);
    if (pairs.length) this.#timer = window.setTimeout(work);
  }
}
