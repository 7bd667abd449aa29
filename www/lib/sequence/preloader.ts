// Keeps the steps around a sequence's position loaded, paired and, if they are videos, playing.

import type { MotionHost } from "../playback/motion-controller.js";
import type { StepList } from "./list.js";
import { MorphPrecompute } from "./morph-precompute.js";
import type { SequencePosition } from "./position.js";
import type { SlideCache } from "./slide-cache.js";
import type { Step } from "./steps.js";
import { enteredAt, positionAt, stepsAt } from "./timing.js";

/** Keyframes may jump to any step, so it loads whichever shows this much later. */
const LOOK_AHEAD_S = [0.5, 1];
/** A video that comes in no later than this is left to play from its start, since a seek would only stall it. */
const ON_TIME_S = 0.25;

export class Preloader {
  isSeen = false;
  readonly #morphPrecompute: MorphPrecompute;
  /** For each moving picture: whether it showed when its own time was last set. None after a seek. */
  #wasShowing = new WeakMap<object, boolean>();

  constructor(
    private readonly widget: MotionHost,
    private readonly list: StepList,
    private readonly sequencePosition: SequencePosition,
    readonly slideCache: SlideCache,
  ) {
    this.#morphPrecompute = new MorphPrecompute(widget);
  }

  /** The steps that show are on their way. Never rejects. */
  get loading(): Promise<unknown> | undefined {
    return this.#showing.map((step) => this.slideCache.loadingOf(step)).find(Boolean);
  }

  get isWhole(): boolean {
    return this.#showing.every((step) => this.slideCache.pictureOf(step));
  }

  get isPaired(): boolean {
    return this.#morphPrecompute.isReady;
  }

  /** Loads what the present position needs, and frees the rest. */
  follow(): void {
    const { list, sequencePosition, widget, slideCache } = this;
    const showing = this.#showing;
    const isActive = this.isSeen && list.length > 0;
    const { isWhole } = this;
    // Neighbours wait for what shows, so that they do not slow it down.
    const near = isActive ? this.#neighbours().filter((step) => isWhole || slideCache.slotOf(step)) : [];
    if (slideCache.hold(new Set([...showing, ...near].filter((step) => !step.failure)))) widget.sceneChanged();
    this.#play(showing);
    const [from = 0, to = 0] = isActive ? sequencePosition.showing(widget.time) : [];
    const pairs: [number, number][] = isActive
      ? [
          [from, to],
          [to, list.beside(to, 1)],
          [list.beside(from, -1), from],
        ]
      : [];
    this.#morphPrecompute.want(pairs.map(([one, other]) => [list.slotOf(one), list.slotOf(other)]));
  }

  seek(): void {
    this.#wasShowing = new WeakMap();
  }

  /** Feedback is replayed through earlier steps, which it then needs too. */
  get #showing(): Step[] {
    const { drawing, playback, time } = this.widget;
    const times = this.list.length ? [time, (playback.isSeekDue ? undefined : drawing?.moment) ?? time] : [];
    return times
      .flatMap((timeS) => this.sequencePosition.showing(timeS))
      .map((index) => this.list.steps[index] as Step);
  }

  /** In the order that they are likely to be needed. */
  #neighbours(): Step[] {
    const { list, sequencePosition } = this;
    const { time, content, view } = this.widget;
    const [from = 0, to = 0] = sequencePosition.showing(time);
    const later = (aheadS: number): number[] =>
      stepsAt(positionAt(sequencePosition.curve, time + aheadS * content.settings.speed), list.length);
    const soon = sequencePosition.transition ? [sequencePosition.transition.goal] : LOOK_AHEAD_S.flatMap(later);
    const behind = !sequencePosition.isLooping || view.controls.isShown ? [list.beside(from, -1)] : [];
    return [...soon, list.beside(to, 1), ...behind].map((index) => list.steps[list.standIn(index)] as Step);
  }

  /** A video starts when its step begins to show, and waits at its start otherwise. */
  #play(showing: readonly Step[]): void {
    const { list, sequencePosition, slideCache } = this;
    const { time, playback, content } = this.widget;
    for (const step of slideCache.steps) {
      const slot = slideCache.slotOf(step);
      const shows = showing.includes(step);
      const showed = slot && this.#wasShowing.get(slot);
      if (slot && slideCache.pictureOf(step)?.motion && shows !== showed) {
        const goesByTime =
          shows &&
          !sequencePosition.transition &&
          (sequencePosition.isLooping || sequencePosition.inputs.keyed || showed === undefined);
        const ownS = goesByTime
          ? time - enteredAt(sequencePosition.curve, list.steps.indexOf(step), list.length, time)
          : 0;
        if (showed !== false || ownS > ON_TIME_S) slot.seek(ownS);
        this.#wasShowing.set(slot, shows);
      }
      slot?.follow(this.isSeen, shows && this.isSeen && !playback.paused ? content.settings.speed : undefined);
    }
  }
}
