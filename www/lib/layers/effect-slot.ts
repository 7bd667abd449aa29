// Holds a layer's effect while another loads: the last request wins, and one that fails loses nothing.

import { failure, type MoteFxError } from "../common/errors.js";
import { LatestLoad } from "../common/latest-load.js";
import type { Effect } from "../engine/effect.js";

const MAX_LOSSES = 3;
const LOSS_WINDOW_MS = 60_000;

type Find = (signal: AbortSignal) => Effect | Promise<Effect> | undefined;

export class EffectSlot extends LatestLoad {
  effect: Effect | undefined;
  /** Why the effect is not being drawn, though it loaded. */
  stop: MoteFxError | undefined;
  #find: Find = () => undefined;
  #isSuspended = false;
  #lossesMs: number[] = [];

  /** `onLoad` hears of every load that ends later than its call, well or badly. */
  constructor(private readonly onLoad: () => void) {
    super();
  }

  want(find: Find): void {
    this.#find = find;
    this.#isSuspended = false;
    this.failure = undefined;
    this.restart();
    const signal = this.supersede();
    const found = find(signal);
    const finish = (effect?: Effect): void => {
      this.effect = effect ?? this.effect;
      effect?.later?.then((later) => later && !signal.aborted && finish(later));
      this.onLoad();
    };
    if (found instanceof Promise) this.track(found, signal, finish);
    else this.effect = found;
  }

  /** Gives up a load, until `resume`. It still counts as on its way. */
  suspend(): void {
    const { loading } = this;
    if (!loading) return;
    this.supersede();
    this.loading = loading;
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
