// How a widget tells the page where it stands: the `ready` promise, and its `ready` and `error` events.

import { emitError, type MoteFxError } from "../common/errors.js";

/** A parser or a framework may add the source a moment after the tag. */
const SOURCE_GRACE_MS = 1000;

export class ReadyReporter {
  ready!: Promise<void>;
  #isPending = false;
  #resolve?: (next?: Promise<void>) => void;
  #reject?: (error: MoteFxError) => void;
  /** The message of the error that stands, so that it is told once. */
  #told: string | undefined;
  /** One that still stands after a change rejects the new `ready` too, but is no news. */
  #emitted: MoteFxError | undefined;
  /** The timer that holds back `source-missing`, and 0 once it has run out. */
  #grace: number | undefined;

  /** `wake` asks for another call of `settle`. */
  constructor(
    private readonly events: EventTarget,
    private readonly wake: () => void,
  ) {
    this.renew();
  }

  /** Puts a new promise in place. One that is still pending follows it. */
  renew(): void {
    const follow = this.#resolve;
    this.ready = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    // Nobody has to be listening.
    this.ready.catch(() => {});
    this.#isPending = true;
    this.#told = undefined;
    follow?.(this.ready);
  }

  /** Rejects a pending promise, with no event. */
  abandon(error: MoteFxError): void {
    this.#isPending = false;
    this.#reject?.(error);
  }

  /** Runs page code. */
  settle(error: MoteFxError | undefined, isReady: boolean): void {
    if (this.#isInGrace(error)) return;
    if (error?.message !== this.#told) {
      // It has failed or recovered since `ready` settled, and `ready` should tell of the present.
      if (!this.#isPending) this.renew();
      this.#told = error?.message;
      if (error) {
        this.abandon(error);
        if (error !== this.#emitted) emitError(this.events, error);
      }
    }
    this.#emitted = error;
    if (!error && isReady && this.#isPending) {
      this.#isPending = false;
      this.#resolve?.();
      this.events.dispatchEvent(new Event("ready"));
    }
  }

  #isInGrace(error: MoteFxError | undefined): boolean {
    if (error?.code !== "source-missing") {
      clearTimeout(this.#grace);
      this.#grace = undefined;
      return false;
    }
    this.#grace ??= window.setTimeout(() => {
      this.#grace = document.readyState === "loading" ? undefined : 0;
      this.wake();
    }, SOURCE_GRACE_MS);
    return this.#grace !== 0;
  }
}
