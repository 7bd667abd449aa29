import type { MoteFxError } from "./errors.js";

/** The base of a slot that holds something while another loads: the last request wins. */
export class LatestLoad {
  failure: MoteFxError | undefined;
  /** Never rejects. */
  loading: Promise<void> | undefined;
  #abort: AbortController | undefined;

  /** Gives up the load under way, and returns the signal for the next. */
  protected supersede(): AbortSignal {
    this.#abort?.abort();
    this.#abort = new AbortController();
    this.loading = undefined;
    return this.#abort.signal;
  }

  /** `onEnd` is given the result, or nothing after a failure. It is not called for a load that has been given up. */
  protected track<Result>(load: Promise<Result>, signal: AbortSignal, onEnd: (result?: Result) => void): void {
    const end = (result?: Result, error?: MoteFxError): void => {
      if (signal.aborted) return;
      this.loading = undefined;
      this.failure = error ?? this.failure;
      onEnd(result);
    };
    this.loading = load.then(end, (error) => end(undefined, error));
  }
}
