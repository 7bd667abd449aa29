// A display that never drops a frame, however slow the renderer. It stands in for the page's frames, timers and clock.

interface Timer {
  dueMs: number;
  run(): void;
}

export class VirtualDisplay {
  readonly #frames = new Map<number, FrameRequestCallback>();
  readonly #timers = new Map<number, Timer>();
  #nowMs = performance.now();
  /** It counts down, so that no id is one of the browser's. */
  #lastId = 0;

  /** It takes the page over for good. */
  constructor(readonly hertz: number) {
    const add = <Entry>(entries: Map<number, Entry>, entry: Entry): number => {
      entries.set(--this.#lastId, entry);
      return this.#lastId;
    };
    performance.now = () => this.#nowMs;
    Object.assign(window, {
      requestAnimationFrame: (callback: FrameRequestCallback) => add(this.#frames, callback),
      cancelAnimationFrame: (id: number) => this.#frames.delete(id),
      // A browser drops the fraction. With no delay at all, a chain of timers would hold the clock still.
      setTimeout: (callback: (...args: unknown[]) => void, delayMs = 0, ...args: unknown[]) =>
        add(this.#timers, { dueMs: this.#nowMs + Math.max(Math.trunc(delayMs), 1), run: () => callback(...args) }),
      clearTimeout: (id: number) => this.#timers.delete(id),
    });
  }

  /** Runs the timers that are due before the display's next frame, and then that frame. */
  refresh(): void {
    const frameMs = this.#nowMs + 1000 / this.hertz;
    while (this.#runTimerDueBy(frameMs));
    this.#nowMs = frameMs;
    for (const [id, callback] of [...this.#frames]) if (this.#frames.delete(id)) callback(frameMs);
  }

  /** Returns whether there was one. */
  #runTimerDueBy(limitMs: number): boolean {
    const [first] = [...this.#timers].sort(([, one], [, other]) => one.dueMs - other.dueMs);
    if (!first || first[1].dueMs > limitMs) return false;
    const [id, { dueMs, run }] = first;
    this.#timers.delete(id);
    this.#nowMs = dueMs;
    run();
    return true;
  }
}
