/** Keeps some work to a share of the main thread. Time that it leaves unused is saved, up to `mostSavedMs`. */
export class TimeBudget {
  /** When all that has been spent will have been earned. */
  #paidAtMs = -Infinity;

  constructor(
    private readonly share: number,
    private readonly mostSavedMs: number,
  ) {}

  /** How long the work has to wait before it goes on. */
  get waitMs(): number {
    return Math.max(this.#paidAtMs - performance.now(), 0);
  }

  spend(ms: number): void {
    this.#paidAtMs = Math.max(this.#paidAtMs, performance.now() - this.mostSavedMs / this.share) + ms / this.share;
  }
}
