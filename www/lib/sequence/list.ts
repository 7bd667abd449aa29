// A sequence's steps as they now are, and which of them have failed.

import type { SequencePosition } from "../../generated/motion.js";
import { type ParsedAttributes, prefixedError } from "../animation/parsed-attributes.js";
import type { MoteFxError } from "../common/errors.js";
import { isSameList } from "../common/lists.js";
import { nextFrame } from "../dom/measure-queue.js";
import type { MotionHost } from "../playback/motion-controller.js";
import { failureFlags, failureOf, readChildren, readSources, type Step } from "./steps.js";

const NONE: readonly Step[] = [];

export class StepList {
  steps: readonly Step[] = [];
  /** They are the tag's children. */
  areChildren = false;
  #read: readonly Step[] = [];
  #children: Step[] | undefined;
  readonly #observer = new MutationObserver((records) => {
    // Steps may be added one by one, and each reading goes through them all.
    if (this.#noteChanges(records)) nextFrame.add([this.widget.view]);
  });

  constructor(
    private readonly widget: MotionHost,
    private readonly parsed: ParsedAttributes,
    private readonly position: SequencePosition,
  ) {}

  get length(): number {
    return this.steps.length;
  }

  /** The last good `sources`. */
  get sources(): { given: unknown; steps: Step[] } | undefined {
    return this.parsed.read(this.widget.content.layerList.own, "sources", (given) => ({
      given,
      steps: readSources(given),
    }));
  }

  get failure(): MoteFxError | undefined {
    return failureOf(this.steps);
  }

  /** Returns whether it is now another list. A step that is in both keeps what it has loaded. */
  refresh(): boolean {
    const { own } = this.widget.content.layerList;
    const sources = this.sources?.steps;
    this.areChildren = !sources?.length && own.motionOf("sequence") !== undefined;
    const read = (this.areChildren ? this.#readChildren() : sources) ?? NONE;
    if (read === this.#read) return false;
    const before = this.steps;
    const spare = new Map<unknown, Step[]>();
    for (const step of before) spare.set(step.identity, [...(spare.get(step.identity) ?? []), step]);
    this.#read = read;
    this.steps = read.map((step) => Object.assign(spare.get(step.identity)?.shift() ?? step, step));
    this.position.setSkipped(failureFlags(this.steps));
    return !isSameList(this.steps, before);
  }

  fail(step: Step, cause: MoteFxError): void {
    const index = this.steps.indexOf(step);
    if (step.failure || index < 0) return;
    step.failure = prefixedError(this.areChildren ? `Step ${index}` : `sources[${index}]`, cause);
    this.position.setSkipped(failureFlags(this.steps));
    // When it was the last one left, the player itself reports that it has nothing to show.
    if (!this.failure) this.parsed.report(step.failure);
  }

  /** Returns whether any had failed. */
  retry(): boolean {
    const failed = this.steps.filter((step) => step.failure);
    for (const step of failed) step.failure = undefined;
    this.position.setSkipped(failureFlags(this.steps));
    return failed.length > 0;
  }

  close(): void {
    this.#observer.disconnect();
    this.#children = undefined;
  }

  #readChildren(): readonly Step[] {
    const { element } = this.widget.view;
    this.#noteChanges(this.#observer.takeRecords());
    if (this.#children) return this.#children;
    this.#observer.observe(element, { childList: true, subtree: true, characterData: true, attributes: true });
    try {
      this.#children = readChildren(element);
    } catch (error) {
      this.parsed.report(error as MoteFxError);
      this.#children = [...this.steps];
    }
    return this.#children;
  }

  /** Returns whether any is of a step. */
  #noteChanges(records: MutationRecord[]): boolean {
    const isStep = ({ type, target }: MutationRecord): boolean =>
      type !== "attributes" || (target !== this.widget.view.element && target.nodeName !== "MOTE-LAYER");
    const hasChanged = records.some(isStep);
    if (hasChanged) this.#children = undefined;
    return hasChanged;
  }
}
