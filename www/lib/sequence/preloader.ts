// Keeps the steps around a sequence's position loaded, paired and, if they are videos, playing.

import type { Directed } from "../playback/motion-controller.js";
import type { StepList } from "./list.js";
import { Matchmaker } from "./morph-precompute.js";
import type { Pilot } from "./position.js";
import type { Shelf } from "./slide-cache.js";
import type { Step } from "./steps.js";
import { enteredAt, positionAt, stepsAt } from "./timing.js";

/** Keyframes may jump to any step, so it loads whichever shows this much later. */
const LOOK_AHEAD_S = [0.5, 1];
/** A video that comes in no later than this is left to play from its start, since a seek would only stall it. */
const ON_TIME_S = 0.25;

export class Supply {
  isSeen = false;
  readonly #matchmaker: Matchmaker;
  /** For each moving picture: whether it showed when its own time was last set. None after a seek. */
  #cues = new WeakMap<object, boolean>();

  constructor(
    private readonly widget: Directed,
    private readonly list: StepList,
    private readonly pilot: Pilot,
    readonly shelf: Shelf,
  ) {
    this.#matchmaker = new Matchmaker(widget);
  }

  /** The steps that show are on their way. Never rejects. */
  get loading(): Promise<unknown> | undefined {
    return this.#showing.map((step) => this.shelf.loadingOf(step)).find(Boolean);
  }

  get isWhole(): boolean {
    return this.#showing.every((step) => this.shelf.pictureOf(step));
  }

  get isPaired(): boolean {
    return this.#matchmaker.isReady;
  }

  /** Loads what the present position needs, and frees the rest. */
  follow(): void {
    const { list, pilot, widget, shelf } = this;
    const [showing, isActive, { isWhole }] = [this.#showing, this.isSeen && list.length > 0, this];
    // Neighbours wait for what shows, so that they do not slow it down.
    const near = isActive ? this.#neighbours().filter((step) => isWhole || shelf.slotOf(step)) : [];
    if (shelf.hold(new Set([...showing, ...near].filter((step) => !step.failure)))) widget.sceneChanged();
    this.#play(showing);
    const [from = 0, to = 0] = isActive ? pilot.showing(widget.time) : [];
    const pairs: [number, number][] = isActive
      ? [
          [from, to],
          [to, list.beside(to, 1)],
          [list.beside(from, -1), from],
        ]
      : [];
    this.#matchmaker.want(pairs.map(([one, other]) => [list.slotOf(one), list.slotOf(other)]));
  }

  seek(): void {
    this.#cues = new WeakMap();
  }

  /** Feedback is replayed through earlier steps, which it then needs too. */
  get #showing(): Step[] {
    const { drawing, playback, time } = this.widget;
    const times = this.list.length ? [time, (playback.isSeekDue ? undefined : drawing?.moment) ?? time] : [];
    return times.flatMap((timeS) => this.pilot.showing(timeS)).map((index) => this.list.steps[index] as Step);
  }

  /** In the order that they are likely to be needed. */
  #neighbours(): Step[] {
    const [{ list, pilot }, { time, content, view }] = [this, this.widget];
    const [from = 0, to = 0] = pilot.showing(time);
    const later = (aheadS: number): number[] =>
      stepsAt(positionAt(pilot.curve, time + aheadS * content.settings.speed), list.length);
    const soon = pilot.journey ? [pilot.journey.goal] : LOOK_AHEAD_S.flatMap(later);
    const behind = !pilot.isLooping || view.controls.isShown ? [list.beside(from, -1)] : [];
    return [...soon, list.beside(to, 1), ...behind].map((index) => list.steps[list.standIn(index)] as Step);
  }

  /** A video starts when its step begins to show, and waits at its start otherwise. */
  #play(showing: readonly Step[]): void {
    const [{ list, pilot, shelf }, { time, playback, content }] = [this, this.widget];
    for (const step of shelf.steps) {
      const [slot, shows] = [shelf.slotOf(step), showing.includes(step)];
      const showed = slot && this.#cues.get(slot);
      if (slot && shelf.pictureOf(step)?.motion && shows !== showed) {
        const goesByTime = shows && !pilot.journey && (pilot.isLooping || pilot.orders.keyed || showed === undefined);
        const ownS = goesByTime ? time - enteredAt(pilot.curve, list.steps.indexOf(step), list.length, time) : 0;
        if (showed !== false || ownS > ON_TIME_S) slot.seek(ownS);
        this.#cues.set(slot, shows);
      }
      slot?.follow(this.isSeen, shows && this.isSeen && !playback.paused ? content.settings.speed : undefined);
    }
  }
}
