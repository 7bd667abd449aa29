// Holds a layer's effect while another loads: the last request wins, and one that fails loses nothing.

import { failure, type MoteFxError } from "../common/errors.js";
import type { Effect } from "../engine/scene.js";

const MAX_LOSSES = 3;
const LOSS_WINDOW_MS = 60_000;

type Find = (signal: AbortSignal) => Effect | Promise<Effect> | undefined;

export class EffectSlot {
  effect: Effect | undefined;
  failure: MoteFxError | undefined;
  /** Why the effect is not being drawn, though it loaded. */
  stop: MoteFxError | undefined;
  /** Never rejects. */
  loading: Promise<void> | undefined;
  #abort: AbortController | undefined;
  #find: Find = () => undefined;
  #isSuspended = false;
  #lossesMs: number[] = [];

  /** `onLoad` hears of every load that ends later than its call, well or badly. */
  constructor(private readonly onLoad: () => void) {}

  want(find: Find): void {
    this.#find = find;
    this.#isSuspended = false;
    this.#abort?.abort();
    this.#abort = new AbortController();
    this.failure = this.loading = undefined;
    this.restart();
    const { signal } = this.#abort;
    const found = find(signal);
    const finish = (effect: Effect | undefined, failure?: MoteFxError): void => {
      if (signal.aborted) return;
      this.effect = effect;
      this.failure = failure;
      this.loading = undefined;
      if (!failure) effect?.later?.then((later) => later && finish(later));
      this.onLoad();
    };
    if (found instanceof Promise) this.loading = found.then(finish, (error) => finish(this.effect, error));
    else this.effect = found;
  }

  /** Gives up a load, until `resume`. */
  suspend(): void {
    if (!this.loading) return;
    this.#abort?.abort();
    this.#isSuspended = true;
  }

  /** Starts again on a load that was given up or, with `retries`, one that failed. Returns whether there was one. */
  resume(retries: boolean): boolean {
    if (!this.#isSuspended && !(retries && this.failure)) return false;
    this.want(this.#find);
    // Another widget may have loaded it meanwhile.
    if (!this.loading) this.onLoad();
    return true;
  }

  /** A shader that is too heavy can lose the context for the whole page, and nothing tells whether this one did. */
  noteContextLoss(nowMs: number): void {
    this.#lossesMs = [...this.#lossesMs.filter((atMs) => nowMs - atMs < LOSS_WINDOW_MS), nowMs];
    if (this.#lossesMs.length < MAX_LOSSES) return;
    const why = `the WebGL context was lost ${MAX_LOSSES} times in a minute while it played, perhaps for another reason`;
    this.stop = failure("shader", `${this.effect?.name} was stopped as a precaution: ${why}. play() starts it again.`);
  }

  /** Returns whether it had been stopped. */
  restart(): boolean {
    const wasStopped = !!this.stop;
    if (wasStopped) {
      this.stop = undefined;
      this.#lossesMs = [];
    }
    return wasStopped;
  }
}
