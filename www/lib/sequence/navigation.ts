// Turns calls, triggers and a change of `step` into transitions, and keeps their promise.

import type { SequencePosition } from "../../generated/motion.js";
import type { TriggerKind } from "../../generated/types.js";
import { failure } from "../common/errors.js";
import { readNumber } from "../common/values.js";
import type { MotionHost } from "../playback/motion-controller.js";
import type { StepList } from "./list.js";

export class Navigation {
  #trigger: TriggerKind = "loop";
  #triggerValue = 0;
  #arrival: Promise<void> | undefined;
  #resolveArrival: (() => void) | undefined;

  constructor(
    private readonly widget: MotionHost,
    private readonly list: StepList,
    private readonly position: SequencePosition,
  ) {}

  /** `value` is as the engine would take it. */
  setTrigger(kind: TriggerKind, value: number, ignoresClick: boolean): void {
    const hasChanged = kind === this.#trigger ? value !== this.#triggerValue : kind !== "click" && value !== 0;
    if (kind !== this.#trigger || (kind === "scroll" && hasChanged)) {
      this.position.setTrigger(kind, value);
      this.widget.sceneChanged();
    }
    this.#trigger = kind;
    this.#triggerValue = value;
    if (!hasChanged || this.position.held !== undefined) return;
    if (kind === "click" && !ignoresClick) this.turn(1);
    if (kind === "hover") this.turn(value ? 1 : -1);
    if (kind === "visible") this.#runThrough();
  }

  async turn(heading: number): Promise<void> {
    const { position, widget } = this;
    if (position.canTurn) await this.#navigate(position.neighbour(widget.time, heading > 0), heading > 0);
  }

  /** Throws if there is no such step. */
  goTo(step: unknown): Promise<void> | undefined {
    const goal = readNumber("step", step);
    const { length } = this.list;
    const advice = length ? `Use 0 to ${length - 1}.` : "It has no sequence.";
    if (!Number.isInteger(goal) || goal < 0 || goal >= length)
      throw failure("invalid-value", `There is no step ${goal}. ${advice}`);
    if (this.position.canTurn) return this.#navigate(goal);
  }

  /** With no duration it takes as long as the loop's, and with no direction that of the steps' order. */
  transitionTo(step: number, durationS?: number, isForward?: boolean): Promise<void> {
    this.noticeEnd();
    this.position.travel(step, this.widget.time, durationS, isForward);
    this.widget.sceneChanged();
    this.#arrival ??= new Promise((resolve) => {
      this.#resolveArrival = resolve;
    });
    return this.#arrival;
  }

  /** Call after anything that may have ended the transition. */
  noticeEnd(): void {
    if (!this.#arrival || this.position.goal !== undefined) return;
    this.#resolveArrival?.();
    this.#arrival = undefined;
  }

  /** A `step` that was set goes along, so that it stays where it was sent. */
  #navigate(goal: number, isForward?: boolean): Promise<void> {
    const arrival = this.transitionTo(goal, undefined, isForward);
    if (this.position.held !== undefined) Object.assign(this.widget.events, { step: this.position.goal });
    return arrival;
  }

  async #runThrough(): Promise<void> {
    const { list, position, widget } = this;
    const goesOn = (): boolean =>
      this.#trigger === "visible" && position.position(widget.time) < position.standIn(list.length - 1);
    for (let turns = 1; turns < list.length && goesOn(); turns++) await this.turn(1);
  }
}
