// Turns calls, triggers and a change of `step` into journeys.

import { failure } from "../common/errors.js";
import { readNumber } from "../common/values.js";
import type { Directed } from "../playback/motion-controller.js";
import type { StepList } from "./list.js";
import type { Pilot } from "./position.js";

export class Steering {
  #triggerValue = 0;

  constructor(
    private readonly widget: Directed,
    private readonly list: StepList,
    private readonly pilot: Pilot,
  ) {}

  /** `value` is as the engine would take it. */
  setTrigger(kind: string, value: number, ignoresClick: boolean): void {
    const { pilot } = this;
    const hasChanged = kind === pilot.trigger ? value !== this.#triggerValue : kind !== "click" && value !== 0;
    if (kind !== pilot.trigger || (kind === "scroll" && hasChanged)) this.widget.sceneChanged();
    [pilot.trigger, pilot.scrolled, this.#triggerValue] = [kind, value, value];
    if (!hasChanged || pilot.orders.held !== undefined) return;
    if (kind === "click" && !ignoresClick) this.turn(1);
    if (kind === "hover") this.turn(value ? 1 : -1);
    if (kind === "visible") this.#runThrough();
  }

  async turn(heading: number): Promise<void> {
    if (!this.pilot.canTurn) return;
    const { journey } = this.pilot;
    const [from = 0, to = 0] = this.pilot.start(this.widget.time);
    // Between two steps, the next is the one that is coming.
    const goal = journey || from === to ? this.list.beside(journey?.goal ?? from, heading) : heading > 0 ? to : from;
    await this.#steer(goal, heading);
  }

  /** Throws if there is no such step. */
  goTo(step: unknown): Promise<void> | undefined {
    const [goal, { length }] = [readNumber("step", step), this.list];
    const advice = length ? `Use 0 to ${length - 1}.` : "It has no sequence.";
    if (!Number.isInteger(goal) || goal < 0 || goal >= length)
      throw failure("invalid-value", `There is no step ${goal}. ${advice}`);
    if (this.pilot.canTurn) return this.#steer(goal);
  }

  /** With no heading it takes the one that the order of the steps gives. */
  travel(step: number, legS: number, heading?: number): Promise<void> {
    const [{ pilot, widget }, goal] = [this, this.list.standIn(step)];
    const isBehind = goal < pilot.position(widget.time);
    const journey = pilot.setOut(widget.time, legS);
    journey.aim(goal, heading ?? (isBehind ? -1 : 1));
    widget.sceneChanged();
    return journey.arrival;
  }

  /** A journey whose goal has failed goes on to the step beyond it. */
  skipFailed(): void {
    const [{ journey }, { list }] = [this.pilot, this];
    if (journey && list.steps[journey.goal]?.failure)
      journey.aim(list.beside(journey.goal, journey.heading), journey.heading);
  }

  /** A `step` that was set goes along, so that it stays where it was sent. */
  #steer(goal: number, heading?: number): Promise<void> {
    const { pilot } = this;
    const arrival = this.travel(goal, pilot.orders.timing.runS, heading);
    if (pilot.orders.held !== undefined) Object.assign(this.widget.events, { step: pilot.journey?.goal });
    return arrival;
  }

  async #runThrough(): Promise<void> {
    const { list, pilot, widget } = this;
    const goesOn = (): boolean =>
      pilot.trigger === "visible" && pilot.position(widget.time) < list.standIn(list.length - 1);
    for (let turns = 1; turns < list.length && goesOn(); turns++) await this.turn(1);
  }
}
