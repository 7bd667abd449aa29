// Holds a layer's effect while another loads: the last request wins, and one that fails loses nothing.

import type { Effect } from "../engine/scene.js";
import { failure, type MoteFxError } from "../errors.js";

const MAX_LOSSES = 3;
const LOSS_WINDOW_MS = 60_000;

export class EffectSlot {
  effect: Effect | undefined;
  failure: MoteFxError | undefined;
  /** Why the effect is not being drawn, though it loaded. */
  stop: MoteFxError | undefined;
  /** Never rejects. */
  loading: Promise<void> | undefined;
  #abort: AbortController | undefined;
  #lossesMs: number[] = [];

  /** `onLoad` hears of every load that ends later than its call, well or badly. */
  constructor(private readonly onLoad: () => void) {}

  want(find: (signal: AbortSignal) => Effect | Promise<Effect> | undefined): void {
    this.#abort?.abort();
    this.#abort = new AbortController();
    this.failure = this.loading = undefined;
    this.restart();
    const { signal } = this.#abort;
    const found = find(signal);
    const finish = (effect: Effect | undefined, failure?: MoteFxError): void => {
      if (signal.aborted) return;
      [this.effect, this.failure, this.loading] = [effect, failure, undefined];
      this.onLoad();
    };
    if (found instanceof Promise) this.loading = found.then(finish, (error) => finish(this.effect, error));
    else this.effect = found;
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
    if (wasStopped) [this.stop, this.#lossesMs] = [undefined, []];
    return wasStopped;
  }
}
