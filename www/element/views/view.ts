// Where a widget is on the page: its box, whether that is in sight, and what shows in it.

import type { Drawing } from "../engine/engine.js";
import type { Surface } from "../engine/surface.js";
import type { Look } from "../look/look.js";
import { Words } from "../source/words.js";
import type { Source } from "../types.js";
import { Controls } from "./controls.js";

export interface ViewOwner {
  /** Something that it reads from the view may have changed. */
  readonly wake: () => void;
  readonly drawing: Drawing | undefined;
  togglePaused(): void;
}

export abstract class View {
  abstract readonly surface: Surface;
  readonly controls: Controls;
  /** The element whose box the effect fills. It is in the widget's cascade, for colours such as `var(--brand)`. */
  abstract readonly frame: HTMLElement;
  /** In CSS pixels. */
  box = { width: 0, height: 0 };
  protected readonly resizes = new ResizeObserver(() => this.measure());
  protected lettering: Words | undefined;
  #intersects: boolean | undefined;
  readonly #intersections = new IntersectionObserver((entries) => {
    this.#intersects = entries.at(-1)?.isIntersecting;
    this.measure();
  });

  constructor(
    readonly element: HTMLElement,
    protected readonly owner: ViewOwner,
  ) {
    this.controls = new Controls(
      () => owner.togglePaused(),
      (button) => {
        this.shadow().append(button);
        this.measure();
      },
    );
  }

  /** `undefined` until the browser has said. */
  get inSight(): boolean | undefined {
    return this.#intersects && this.box.width * this.box.height > 0;
  }

  connect(): void {
    this.resizes.observe(this.element);
    if (this.lettering) this.resizes.observe(this.lettering.gauge);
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
    this.owner.wake();
  }

  childSource(): Source | null {
    return null;
  }

  childLayers(): Look[] {
    return [];
  }

  /** Lays out the `text` source, or takes it away. */
  words(text: string | false | undefined): Words | undefined {
    if (!text) {
      if (this.lettering) this.resizes.unobserve(this.lettering.gauge);
      this.lettering?.element.remove();
      this.lettering = undefined;
    } else if (text !== this.lettering?.element.textContent) {
      this.lettering ??= new Words(this.frame);
      const { element, gauge } = this.lettering;
      this.lettering.setText(text);
      this.resizes.observe(gauge);
      // The style sheet gives colour a transition, which is the only way to hear that it changed.
      element.ontransitionend = this.owner.wake;
      this.shadow().append(element);
      this.measure();
    }
    return this.lettering;
  }

  /** Makes room outside the box where that is possible, and returns how much in CSS pixels. */
  allowBleed(_shortSides: number): number {
    return 0;
  }

  /** Where the drawing is in the viewport. */
  drawnRect(): DOMRect {
    return this.frame.getBoundingClientRect();
  }

  /** Whether a frame is showing. */
  get hasFrame(): boolean {
    return false;
  }

  /** Whether the widget is in sight and able to draw. */
  setActive(_isActive: boolean): void {}

  /** Wakes the owner when the element or a layer in it changes one of these. */
  watchAttributes(_names: readonly string[]): void {}

  /** Shows the frame just drawn, or the fallback. */
  showFrame(_isDrawn: boolean): void {}

  /** Where the button and the words go. */
  abstract shadow(): ShadowRoot;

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
