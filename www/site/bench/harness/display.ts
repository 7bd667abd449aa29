// A display that never drops a frame, however slow the renderer. It stands in for the page's frames, timers and clock.
// The browser tests use it too, so it imports nothing.

interface Timer {
  dueMs: number;
  run(): void;
}

export class VirtualDisplay {
  readonly #frames = new Map<number, FrameRequestCallback>();
  readonly #timers = new Map<number, Timer>();
  #nowMs = Math.ceil(performance.now());
  /** It counts down, so that no id is one of the browser's. */
  #lastId = 0;

  /** It takes the page over for good. */
  constructor() {
    const { setTimeout, clearTimeout, cancelAnimationFrame } = window;
    const add = <Entry>(entries: Map<number, Entry>, entry: Entry): number => {
      entries.set(--this.#lastId, entry);
      return this.#lastId;
    };
    performance.now = () => this.#nowMs;
    Object.assign(window, {
      requestAnimationFrame: (callback: FrameRequestCallback) => add(this.#frames, callback),
      cancelAnimationFrame: (id: number) => this.#frames.delete(id) || cancelAnimationFrame(id),
      setTimeout: (callback: (...args: unknown[]) => void, delayMs = 0, ...args: unknown[]) => {
        const run = (): void => callback(...args);
        // A browser drops the fraction. With no delay at all, a chain of timers would hold the clock still.
        const id = add(this.#timers, { dueMs: this.#nowMs + Math.max(Math.trunc(delayMs), 1), run });
        // One with no delay only yields to the page, which goes on while the display stands still.
        if (delayMs < 1) setTimeout(() => this.#timers.delete(id) && run());
        return id;
      },
      clearTimeout: (id: number) => this.#timers.delete(id) || clearTimeout(id),
    });
  }

  /** Moves the clock on, and runs the timers that come due. */
  wait(ms: number): void {
    const endMs = this.#nowMs + ms;
    while (this.#runTimerDueBy(endMs));
    this.#nowMs = endMs;
  }

  /** Runs a frame. Returns whether anything had asked for it. */
  refresh(): boolean {
    const asked = [...this.#frames];
    for (const [id, callback] of asked) if (this.#frames.delete(id)) callback(this.#nowMs);
    return asked.length > 0;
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
