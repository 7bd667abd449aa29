// A move from step to step that somebody asked for. It can be turned round or sent on at any moment, with no jump.

/** A move that no longer leads to the goal is finished this much faster. */
const SPEED_UP = 4;

export class Transition {
  /** The two steps that show, in the order that the loop has them, and how far it is from the first to the second. */
  pair: [number, number];
  amount: number;
  goal: number;
  /** 1 if the goal is ahead, and -1 if it is behind. */
  heading = 1;
  readonly arrival: Promise<void>;
  end!: () => void;

  constructor(
    pair: [number, number],
    amount: number,
    public durationS: number,
  ) {
    this.pair = pair;
    this.amount = amount;
    this.goal = pair[0];
    this.arrival = new Promise((resolve) => {
      this.end = resolve;
    });
  }

  /** The step that it rests on, if it does. */
  get rest(): number | undefined {
    return this.amount % 1 ? undefined : this.pair[this.amount];
  }

  retarget(goal: number, heading: number): void {
    this.goal = goal;
    this.heading = heading;
    this.#begin();
  }

  advance(elapsedS: number): void {
    const end = this.pair.includes(this.goal) ? this.pair.indexOf(this.goal) : Number(this.heading > 0);
    const stride = (elapsedS / this.durationS) * (this.pair[end] === this.goal ? 1 : SPEED_UP);
    this.amount = end ? Math.min(this.amount + stride, 1) : Math.max(this.amount - stride, 0);
    this.#begin();
  }

  #begin(): void {
    const { rest, goal } = this;
    if (rest === undefined || rest === goal) return;
    this.pair = this.heading > 0 ? [rest, goal] : [goal, rest];
    this.amount = this.heading > 0 ? 0 : 1;
  }
}
