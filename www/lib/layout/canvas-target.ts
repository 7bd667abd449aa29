// The canvas that a tag shows. All tags share one WebGL canvas: while just one is in sight it holds that, and nothing is
// copied; otherwise each has a 2D canvas. One that has left keeps its frame for a while, so scrolling back shows no gap.

import type { Drawing } from "../engine/engine.js";
import { sharedSurface } from "../engine/surface.js";

/** For all that have left, beyond the last one. */
const MOST_LINGERING_BYTES = 16e6;

export interface OutletOwner {
  readonly drawing: Drawing | undefined;
  readonly hasFrame: boolean;
  showFrame(isDrawn: boolean): void;
  wake(): void;
}

const active = new Set<Outlet>();
/** The longest gone first. */
const lingering = new Set<Outlet>();
let holder: Outlet | undefined;

export class Outlet {
  #copy: HTMLCanvasElement | undefined;

  constructor(private readonly owner: OutletOwner) {}

  get canvas(): HTMLCanvasElement | undefined {
    return holder === this ? sharedSurface().canvas : this.#copy;
  }

  get isNear(): boolean {
    return active.has(this) || lingering.has(this);
  }

  setActive(isActive: boolean): void {
    if (isActive === active.has(this)) return;
    (isActive ? lingering : active).delete(this);
    (isActive ? active : lingering).add(this);
    // Several tags may come into sight in one go, and only the end result matters.
    queueMicrotask(Outlet.#shareOut);
  }

  /** Its canvas is now on the page, so a copy that stood in until then can go. */
  shown(): void {
    if (holder === this) this.#dropCopy();
  }

  /** The engine calls this with each frame, which is in the shared canvas's bottom left corner. */
  copyFrame(from: HTMLCanvasElement, width: number, height: number): void {
    const [copy, context] = [this.#copy, this.#copy?.getContext("2d")];
    if (!copy || !context) return;
    if (copy.width !== width || copy.height !== height) Object.assign(copy, { width, height });
    context.globalCompositeOperation = "copy";
    context.drawImage(from, 0, height - from.height);
  }

  close(): void {
    this.setActive(false);
    lingering.delete(this);
    this.owner.showFrame(false);
    this.#dropCopy();
    if (holder === this) holder = undefined;
    queueMicrotask(Outlet.#shareOut);
  }

  static #shareOut(): void {
    const [[first], previous] = [active, holder];
    if (first) holder = active.size === 1 ? first : undefined;
    else if (!holder) Object.assign(sharedSurface().canvas, { width: 1, height: 1 });
    if (previous && previous !== holder) {
      // Its pixels are on the canvas that it is about to lose.
      previous.#route();
      previous.owner.showFrame(previous.owner.hasFrame && !!previous.owner.drawing?.drawNow());
    }
    for (const outlet of active) if (outlet === holder ? outlet !== previous : !outlet.#copy) outlet.#route();

    let bytes = 0;
    for (const outlet of [...lingering].reverse().slice(1)) {
      bytes += (outlet.#copy?.width ?? 0) * (outlet.#copy?.height ?? 0) * 4;
      if (outlet === holder || (outlet.#copy && bytes <= MOST_LINGERING_BYTES)) continue;
      outlet.close();
      outlet.owner.wake();
    }
  }

  #route(): void {
    if (holder !== this) this.#copy ??= document.createElement("canvas");
    this.owner.drawing?.setOutput(holder === this ? undefined : this);
  }

  #dropCopy(): void {
    if (this.#copy) this.#copy.width = 0;
    this.#copy = undefined;
  }
}
