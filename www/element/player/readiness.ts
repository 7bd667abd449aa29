import type { MoteFxError } from "../errors.js";

/** The `ready` promise. Each change makes a new one, and one still pending follows its successor. */
export class Readiness {
  promise!: Promise<void>;
  isPending = false;
  #resolve?: (next?: Promise<void>) => void;
  #reject?: (error: MoteFxError) => void;

  constructor() {
    this.renew();
  }

  renew(): void {
    const follow = this.#resolve;
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    // Nobody has to be listening.
    this.promise.catch(() => {});
    this.isPending = true;
    follow?.(this.promise);
  }

  resolve(): void {
    this.isPending = false;
    this.#resolve?.();
  }

  reject(error: MoteFxError): void {
    if (!this.isPending) this.renew();
    this.isPending = false;
    this.#reject?.(error);
  }
}
