// Keeps the steps around a sequence's position loaded, paired and, if they are videos, playing.

import type { SequencePosition } from "../../generated/motion.js";
import type { MoteFxError } from "../common/errors.js";
import type { MotionHost } from "../playback/motion-controller.js";
import type { StepList } from "./list.js";
import { MorphPrecompute } from "./morph-precompute.js";
import type { SlideCache } from "./slide-cache.js";
import type { Step } from "./steps.js";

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
    private readonly position: SequencePosition,
    readonly slideCache: SlideCache,
  ) {
    this.#morphPrecompute = new MorphPrecompute(widget);
  }

  /** The steps that show are on their way. Never rejects. */
  get loading(): Promise<unknown> | undefined {
    return this.#showing.map((step) => this.slideCache.loadingOf(step)).find(Boolean);
  }

  get notDisplayed(): MoteFxError | undefined {
    return this.#showing.map((step) => this.slideCache.slotOf(step)?.notDisplayed).find(Boolean);
  }

  get isWhole(): boolean {
    return this.#showing.every((step) => this.slideCache.pictureOf(step));
  }

  get isPaired(): boolean {
    return this.#morphPrecompute.isReady;
  }

  /** Loads what the present position needs, and frees the rest. */
  follow(): void {
    const { list, position, widget, slideCache } = this;
    const showing = this.#showing;
    const isActive = this.isSeen && list.length > 0;
    const { isWhole } = this;
    // Neighbours wait for what shows, so that they do not slow it down.
    const near = isActive ? this.#neighbours().filter((step) => isWhole || slideCache.slotOf(step)) : [];
    if (slideCache.hold(new Set([...showing, ...near].filter((step) => !step.failure)))) widget.sceneChanged();
    this.#play(showing);
    const [from = 0, to = 0] = isActive ? position.showing(widget.time) : [];
    const pairs: [number, number][] = isActive
      ? [
          [from, to],
          [to, position.beside(to, true)],
          [position.beside(from, false), from],
        ]
      : [];
    this.#morphPrecompute.want(pairs);
  }

  seek(): void {
    this.#wasShowing = new WeakMap();
  }

  /** Feedback is replayed through earlier steps, which it then needs too. */
  get #showing(): Step[] {
    const { drawing, playback, time } = this.widget;
    const times = this.list.length ? [time, (playback.isSeekDue ? undefined : drawing?.moment) ?? time] : [];
    return times.flatMap((timeS) => [...this.position.showing(timeS)]).map((index) => this.list.steps[index] as Step);
  }

  /** In the order that they are likely to be needed. */
  #neighbours(): Step[] {
    const { list, position } = this;
    const { time, content, view } = this.widget;
    const [from = 0, to = 0] = position.showing(time);
    const later = (aheadS: number): number[] => [...position.scheduled(time + aheadS * content.settings.speed)];
    const soon = position.goal === undefined ? LOOK_AHEAD_S.flatMap(later) : [position.goal];
    const behind = !position.isLooping || view.controls.isShown ? [position.beside(from, false)] : [];
    return [...soon, position.beside(to, true), ...behind].map((index) => list.steps[position.standIn(index)] as Step);
  }

  /** A video starts when its step begins to show, and waits at its start otherwise. */
  #play(showing: readonly Step[]): void {
    const { list, position, slideCache } = this;
    const { time, playback, content, view } = this.widget;
    for (const step of slideCache.steps) {
      const slot = slideCache.slotOf(step);
      const shows = showing.includes(step);
      const showed = slot && this.#wasShowing.get(slot);
      if (slot && slideCache.pictureOf(step)?.motion && shows !== showed) {
        const goesByTime =
          shows && position.goal === undefined && (position.isLooping || position.isKeyed || showed === undefined);
        const ownS = goesByTime ? time - position.enteredAt(list.steps.indexOf(step), time) : 0;
        if (showed !== false || ownS > ON_TIME_S) slot.seek(ownS);
        this.#wasShowing.set(slot, shows);
      }
      const speed = shows && this.isSeen && !playback.paused ? content.settings.speed : undefined;
      slot?.follow(this.isSeen, speed, this.isSeen && !view.realContent?.isTypedIn);
    }
  }
}
