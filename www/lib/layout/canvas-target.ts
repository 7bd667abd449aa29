// The canvas that a tag shows. All tags share one WebGL canvas: while just one is in sight it holds that, and nothing is
// copied; otherwise each has a 2D canvas. One that has left keeps its frame for a while, so scrolling back shows no gap.
// A long tag always has a 2D canvas, since that keeps what is not drawn again.

import type { Drawing } from "../engine/drawing.js";
import { sharedSurface } from "../engine/surface.js";
import { viewIn } from "./near-view.js";

/** For all that have left, beyond the last one. */
const MOST_INACTIVE_BYTES = 16e6;

export interface CanvasTargetOwner {
  readonly drawing: Drawing | undefined;
  readonly hasFrame: boolean;
  showFrame(isDrawn: boolean): void;
  wake(): void;
}

const active = new Set<CanvasTarget>();
/** The longest gone first. */
const recentlyActive = new Set<CanvasTarget>();
let holder: CanvasTarget | undefined;

export class CanvasTarget {
  #copy: HTMLCanvasElement | undefined;
  #isLong = false;

  constructor(private readonly owner: CanvasTargetOwner) {}

  get canvas(): HTMLCanvasElement | undefined {
    return holder === this ? sharedSurface().canvas : this.#copy;
  }

  get isNear(): boolean {
    return active.has(this) || recentlyActive.has(this);
  }

  setActive(isActive: boolean): void {
    if (isActive === active.has(this)) return;
    (isActive ? recentlyActive : active).delete(this);
    (isActive ? active : recentlyActive).add(this);
    // Several tags may come into sight in one go, and only the end result matters.
    queueMicrotask(CanvasTarget.#shareOut);
  }

  setLong(isLong: boolean): void {
    if (isLong !== this.#isLong) queueMicrotask(CanvasTarget.#shareOut);
    this.#isLong = isLong;
  }

  scrolled(): void {
    if (this.#isLong) this.owner.drawing?.call((widget) => widget.followView());
  }

  /** The engine asks this before each frame. */
  viewInDrawing(): Float32Array | undefined {
    return this.#isLong && this.#copy ? viewIn(this.#copy) : undefined;
  }

  /** Its canvas is now on the page, so a copy that stood in until then can go. */
  shown(): void {
    if (holder === this) this.#dropCopy();
  }

  /** The engine calls this with each frame, which is in the shared canvas's bottom left corner. */
  copyFrame(from: HTMLCanvasElement, width: number, height: number): void {
    const copy = this.#copy;
    const context = this.#copy?.getContext("2d");
    if (!copy || !context) return;
    if (copy.width !== width || copy.height !== height) Object.assign(copy, { width, height });
    context.globalCompositeOperation = "copy";
    context.drawImage(from, 0, height - from.height);
  }

  /** The same for a part of a frame, whose place counts from the bottom left. */
  copyPart(from: HTMLCanvasElement, left: number, bottom: number, width: number, height: number): void {
    const context = this.#copy?.getContext("2d");
    if (!context) return;
    const top = context.canvas.height - bottom - height;
    context.globalCompositeOperation = "source-over";
    context.clearRect(left, top, width, height);
    context.drawImage(from, 0, from.height - height, width, height, left, top, width, height);
  }

  close(): void {
    this.setActive(false);
    recentlyActive.delete(this);
    this.owner.showFrame(false);
    this.#dropCopy();
    if (holder === this) holder = undefined;
    queueMicrotask(CanvasTarget.#shareOut);
  }

  static #shareOut(): void {
    const [first] = active;
    const previous = holder;
    if (first) holder = active.size === 1 && !first.#isLong ? first : undefined;
    else if (!holder) Object.assign(sharedSurface().canvas, { width: 1, height: 1 });
    if (previous && previous !== holder) {
      // Its pixels are on the canvas that it is about to lose.
      previous.#route();
      previous.owner.showFrame(previous.owner.hasFrame && !!previous.owner.drawing?.call((widget) => widget.drawNow()));
    }
    for (const canvasTarget of active)
      if (canvasTarget === holder ? canvasTarget !== previous : !canvasTarget.#copy) canvasTarget.#route();

    let bytes = 0;
    for (const canvasTarget of [...recentlyActive].reverse().slice(1)) {
      bytes += (canvasTarget.#copy?.width ?? 0) * (canvasTarget.#copy?.height ?? 0) * 4;
      if (canvasTarget === holder || (canvasTarget.#copy && bytes <= MOST_INACTIVE_BYTES)) continue;
      canvasTarget.close();
      canvasTarget.owner.wake();
    }
  }

  #route(): void {
    if (holder !== this) this.#copy ??= document.createElement("canvas");
    this.owner.drawing?.call((widget) => widget.setOutput(holder === this ? undefined : this));
  }

  #dropCopy(): void {
    if (this.#copy) this.#copy.width = 0;
    this.#copy = undefined;
  }
}
