// Where a widget is on the page: its box, whether that is in sight, and what shows in it.

import type { Surface } from "../engine/surface.js";
import type { Widget } from "../player/widget.js";
import type { Source } from "../types.js";
import type { Controls } from "./controls.js";

export abstract class View {
  abstract readonly surface: Surface;
  abstract readonly controls: Controls;
  /** An element in the widget's cascade, for colours such as `var(--brand)`. */
  abstract readonly colorProbe: HTMLElement;
  /** In CSS pixels. */
  box = { width: 0, height: 0 };
  protected readonly resizes = new ResizeObserver(() => this.measure());
  #intersects: boolean | undefined;
  readonly #intersections = new IntersectionObserver((entries) => {
    this.#intersects = entries.at(-1)?.isIntersecting;
    this.measure();
  });

  constructor(
    private readonly element: HTMLElement,
    protected readonly widget: Widget,
  ) {}

  /** `undefined` until the browser has said. */
  get inSight(): boolean | undefined {
    return this.#intersects && this.box.width * this.box.height > 0;
  }

  connect(): void {
    this.resizes.observe(this.element);
    this.#intersections.observe(this.element);
  }

  disconnect(): void {
    this.resizes.disconnect();
    this.#intersections.disconnect();
    this.#intersects = undefined;
  }

  measure(): void {
    const wasEmpty = !this.box.width;
    this.box = this.layOut();
    if (wasEmpty && this.box.width && this.#intersects === false) {
      // It has just been shown. The observer would say so only after the next frame.
      const { top, bottom, left, right } = this.element.getBoundingClientRect();
      this.#intersects = bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
      this.#intersections.unobserve(this.element);
      this.#intersections.observe(this.element);
    }
    this.widget.wake();
  }

  childSource(): Source | null {
    return null;
  }

  /** Whether the widget is in sight and able to draw. */
  setActive(_isActive: boolean): void {}

  /** Shows the frame just drawn, or the fallback. */
  showFrame(_isDrawn: boolean): void {}

  protected abstract layOut(): { width: number; height: number };
}

/** An element's content box, from the corner of its border box. Unlike a bounding rectangle, it ignores transforms. */
export function contentBox(element: HTMLElement): { left: number; top: number; width: number; height: number } {
  const style = getComputedStyle(element);
  const px = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) || 0;
  const inset = (side: string): number => px(`padding-${side}`) + px(`border-${side}-width`);
  const extent = (size: string, start: string, end: string): number =>
    element.getClientRects().length &&
    Math.max(px(size) - (style.boxSizing === "border-box" ? inset(start) + inset(end) : 0), 0);
  return {
    left: inset("left"),
    top: inset("top"),
    width: extent("width", "left", "right"),
    height: extent("height", "top", "bottom"),
  };
}
