// Decides where a sequence is. Keyframes come first, then a transition that was asked for, then `step`, then the trigger.

import { constant } from "../animation/curve.js";
import { clamp } from "../animation/vectors.js";
import { isSameList } from "../common/lists.js";
import type { Curve } from "../engine/scene.js";
import type { StepList } from "./list.js";
import { loopCurve, positionAt, retime, scrolledPosition, startsOf, stepsAt, type Timing } from "./timing.js";
import { Transition } from "./transition.js";

export interface PositionInputs {
  timing: Timing;
  keyed: Curve | undefined;
  /** The `step` that was set. */
  held: number | undefined;
  /** Under reduced motion there is no loop, and scrolling shows only whole steps. */
  isReducedMotion: boolean;
}

export class SequencePosition {
  transition: Transition | undefined;
  trigger = "loop";
  /** How far `scroll` has gone, from 0 to 1. */
  scrolled = 0;
  /** The step that still shows while the clock waits for a late one. */
  stuckAt: number | undefined;
  inputs: PositionInputs = {
    timing: { holdsS: [], runS: 0 },
    keyed: undefined,
    held: undefined,
    isReducedMotion: false,
  };
  /** Where it was left, for when nothing else decides. */
  #rest = 0;
  /** How far transitions and changes of timing have put the loop ahead of the clock. A seek forgets it. */
  #leadS = 0;
  #made: { from: string; curve: Curve } | undefined;

  constructor(private readonly list: StepList) {}

  get #count(): number {
    return this.inputs.timing.holdsS.length;
  }

  get isLooping(): boolean {
    return (
      this.trigger === "loop" && !this.inputs.keyed && this.inputs.held === undefined && !this.inputs.isReducedMotion
    );
  }

  /** Whether a transition would have any say. */
  get canTurn(): boolean {
    return !this.inputs.keyed && (this.trigger !== "scroll" || this.inputs.held !== undefined) && this.list.length > 1;
  }

  /** The position over time, apart from a transition. It is the same object for as long as it is the same. */
  get curve(): Curve {
    const { keyed, held, timing, isReducedMotion } = this.inputs;
    if (keyed) return keyed;
    const scrolled = scrolledPosition(this.scrolled, this.#count);
    const triggered = this.trigger !== "scroll" ? this.#rest : isReducedMotion ? Math.round(scrolled) : scrolled;
    const fixed = clamp(held ?? triggered, 0, this.#count - 1);
    const from = this.isLooping ? JSON.stringify([timing, this.#leadS]) : `${fixed}`;
    if (from !== this.#made?.from)
      this.#made = { from, curve: this.isLooping ? loopCurve(timing, this.#leadS) : constant([fixed]) };
    return this.#made.curve;
  }

  /** The same for a timed snapshot or a recording, which leaves out the trigger and all that anyone did. */
  get plainCurve(): Curve {
    const { keyed, held, timing } = this.inputs;
    return keyed ?? (held === undefined ? loopCurve(timing, 0) : constant([clamp(held, 0, this.#count - 1)]));
  }

  /** `shownAtS` is the time, if a new timing is to carry on from what shows. */
  setInputs(inputs: PositionInputs, shownAtS: number | undefined): void {
    const old = this.inputs.timing;
    const { timing } = inputs;
    const isOther = old.runS !== timing.runS || !isSameList(old.holdsS, timing.holdsS);
    if (old.holdsS.length && timing.holdsS.length && shownAtS !== undefined && isOther)
      this.#leadS = retime(shownAtS + this.#leadS, old, timing) - shownAtS;
    this.inputs = inputs;
    const { transition } = this;
    if (transition && (!this.canTurn || Math.max(transition.goal, ...transition.pair) >= this.#count)) this.stop();
  }

  position(timeS: number): number {
    const { transition, list } = this;
    if (!transition) return positionAt(this.curve, timeS) % list.length;
    const [from, to] = transition.pair;
    return transition.rest ?? from + transition.amount * ((to > from ? to : list.length) - from);
  }

  /** The two steps that show, which are the same while it rests. */
  showing(timeS: number): number[] {
    return (this.transition?.pair ?? stepsAt(this.position(timeS), this.list.length)).map((index) =>
      this.list.standIn(index),
    );
  }

  /** The steps that a transition would set out from. */
  start(timeS: number): number[] {
    return this.stuckAt === undefined ? this.showing(timeS) : [this.stuckAt, this.stuckAt];
  }

  /** The transition under way, or a new one from where it is. */
  begin(timeS: number, durationS: number): Transition {
    const [from = 0, to = 0] = this.start(timeS);
    this.transition ??= new Transition([from, to], from === to ? 0 : this.position(timeS) % 1, durationS);
    return Object.assign(this.transition, { durationS });
  }

  /** Ends any transition, and rests on a step, whose hold starts now. */
  settle(step: number, timeS: number): void {
    const { timing } = this.inputs;
    // The nudge keeps rounding from showing the end of the morph before it.
    this.#rest = step;
    this.#leadS = (startsOf(timing)[step] ?? 0) - timeS + Math.min(timing.holdsS[step] ?? 0, 0.01);
    this.stop();
  }

  /** Gives up the transition. */
  stop(): void {
    this.transition?.end();
    this.transition = undefined;
  }

  seek(timeS: number): void {
    const { timing, isReducedMotion } = this.inputs;
    this.#leadS = 0;
    if (this.isLooping) this.stop();
    if (isReducedMotion && this.trigger === "loop")
      this.#rest = Math.round(positionAt(loopCurve(timing, 0), timeS)) % this.#count || 0;
  }
}
