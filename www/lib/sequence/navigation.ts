// Turns calls, triggers and a change of `step` into transitions.

import { failure } from "../common/errors.js";
import { readNumber } from "../common/values.js";
import type { MotionHost } from "../playback/motion-controller.js";
import type { StepList } from "./list.js";
import type { SequencePosition } from "./position.js";

export class Navigation {
  #triggerValue = 0;

  constructor(
    private readonly widget: MotionHost,
    private readonly list: StepList,
    private readonly sequencePosition: SequencePosition,
  ) {}

  /** `value` is as the engine would take it. */
  setTrigger(kind: string, value: number, ignoresClick: boolean): void {
    const { sequencePosition } = this;
    const hasChanged =
      kind === sequencePosition.trigger ? value !== this.#triggerValue : kind !== "click" && value !== 0;
    if (kind !== sequencePosition.trigger || (kind === "scroll" && hasChanged)) this.widget.sceneChanged();
    sequencePosition.trigger = kind;
    sequencePosition.scrolled = value;
    this.#triggerValue = value;
    if (!hasChanged || sequencePosition.inputs.held !== undefined) return;
    if (kind === "click" && !ignoresClick) this.turn(1);
    if (kind === "hover") this.turn(value ? 1 : -1);
    if (kind === "visible") this.#runThrough();
  }

  async turn(heading: number): Promise<void> {
    if (!this.sequencePosition.canTurn) return;
    const { transition } = this.sequencePosition;
    const [from = 0, to = 0] = this.sequencePosition.start(this.widget.time);
    // Between two steps, the next is the one that is coming.
    const goal =
      transition || from === to ? this.list.beside(transition?.goal ?? from, heading) : heading > 0 ? to : from;
    await this.#navigate(goal, heading);
  }

  /** Throws if there is no such step. */
  goTo(step: unknown): Promise<void> | undefined {
    const goal = readNumber("step", step);
    const { length } = this.list;
    const advice = length ? `Use 0 to ${length - 1}.` : "It has no sequence.";
    if (!Number.isInteger(goal) || goal < 0 || goal >= length)
      throw failure("invalid-value", `There is no step ${goal}. ${advice}`);
    if (this.sequencePosition.canTurn) return this.#navigate(goal);
  }

  /** With no heading it takes the one that the order of the steps gives. */
  transitionTo(step: number, durationS: number, heading?: number): Promise<void> {
    const { sequencePosition, widget } = this;
    const goal = this.list.standIn(step);
    const isBehind = goal < sequencePosition.position(widget.time);
    const transition = sequencePosition.begin(widget.time, durationS);
    transition.retarget(goal, heading ?? (isBehind ? -1 : 1));
    widget.sceneChanged();
    return transition.arrival;
  }

  /** A transition whose goal has failed goes on to the step beyond it. */
  skipFailed(): void {
    const { transition } = this.sequencePosition;
    const { list } = this;
    if (transition && list.steps[transition.goal]?.failure)
      transition.retarget(list.beside(transition.goal, transition.heading), transition.heading);
  }

  /** A `step` that was set goes along, so that it stays where it was sent. */
  #navigate(goal: number, heading?: number): Promise<void> {
    const { sequencePosition } = this;
    const arrival = this.transitionTo(goal, sequencePosition.inputs.timing.runS, heading);
    if (sequencePosition.inputs.held !== undefined)
      Object.assign(this.widget.events, { step: sequencePosition.transition?.goal });
    return arrival;
  }

  async #runThrough(): Promise<void> {
    const { list, sequencePosition, widget } = this;
    const goesOn = (): boolean =>
      sequencePosition.trigger === "visible" && sequencePosition.position(widget.time) < list.standIn(list.length - 1);
    for (let turns = 1; turns < list.length && goesOn(); turns++) await this.turn(1);
  }
}
