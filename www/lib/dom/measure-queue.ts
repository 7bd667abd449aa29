// Measures what is watching the page, a slice at a time, and within a share of the main thread.

import { TimeBudget } from "../common/time-budget.js";

export interface Measurable {
  measure(): void;
}

const SLICE_MS = 4;

class MeasureQueue {
  readonly waiting = new Set<Measurable>();
  #isScheduled = false;

  constructor(
    private readonly budget: TimeBudget,
    private readonly schedule: (run: () => void, waitMs: number) => void,
  ) {}

  add(items: Iterable<Measurable> = []): void {
    for (const item of items) this.waiting.add(item);
    if (this.#isScheduled || !this.waiting.size) return;
    this.#isScheduled = true;
    this.schedule(() => this.#run(), this.budget.waitMs);
  }

  #run(): void {
    const due = this.budget.waitMs > 1 ? [] : [...this.waiting];
    // The page's own layout is only brought forward. If that were charged, the tags of a large page would lag by seconds.
    if (due.length) document.documentElement.getBoundingClientRect();
    const startMs = performance.now();
    for (const item of due) {
      cancelMeasuring(item);
      item.measure();
      if (performance.now() - startMs > SLICE_MS) break;
    }
    for (const observer of observers) observer.takeRecords();
    // A measurement wakes its widget in a microtask, which is part of the cost.
    queueMicrotask(() => {
      this.budget.spend(performance.now() - startMs);
      this.#isScheduled = false;
      this.add();
    });
  }
}

/** These should not hear of the changes that measuring makes. */
export const observers = new Set<MutationObserver>();
const beforePaint = (run: () => void): unknown => requestAnimationFrame(run);
/** For what is moving, and would be seen to lag. */
export const moving = new MeasureQueue(new TimeBudget(0.2, 100), beforePaint);
/** For what has probably changed. */
export const nextFrame = new MeasureQueue(new TimeBudget(0.05, 100), beforePaint);
/** For what a change elsewhere could reach only through an unusual selector. */
export const inSpareTime = new MeasureQueue(new TimeBudget(0.005, 8), (run, waitMs) => setTimeout(run, waitMs + 16));

export function cancelMeasuring(item: Measurable): void {
  for (const { waiting } of [moving, nextFrame, inSpareTime]) waiting.delete(item);
}
