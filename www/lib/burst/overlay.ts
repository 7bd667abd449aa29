// The transparent overlay over the page that bursts are drawn on.

import { Drawing } from "../engine/drawing.js";
import { sharedSurface } from "../engine/surface.js";
import { CanvasTarget, type CanvasTargetOwner } from "../layout/canvas-target.js";
import { OVERLAY } from "../layout/styles.js";
import { Strips } from "./strips.js";

export class BurstOverlay implements CanvasTargetOwner {
  readonly drawing: Drawing;
  readonly strips: Strips;
  /** Its shadow root keeps the page's styles, such as one for `::backdrop`, off the overlay. */
  readonly #host = document.createElement("div");
  readonly #box = Object.assign(document.createElement("div"), { popover: "manual" });
  readonly #canvasTarget: CanvasTarget;
  readonly #resizes = new ResizeObserver(() => this.#fit());

  /** `onFailure` hears that it cannot be drawn. */
  constructor(onFailure: () => void) {
    this.drawing = new Drawing(sharedSurface().id, ({ kind }) =>
      kind === "drawn" ? this.showFrame(true) : onFailure(),
    );
    this.drawing.call((widget) => widget.addBurstLayer());
    this.drawing.setPace(true, 1);
    this.strips = new Strips(this.drawing);
    this.#canvasTarget = new CanvasTarget(this);
    this.#host.style.cssText = "all:initial!important;display:contents!important";
    this.#host.ariaHidden = "true";
    this.#box.style.cssText = `all:initial;display:block;${OVERLAY}`;
    const root = this.#host.attachShadow({ mode: "open" });
    const unprinted = new CSSStyleSheet({ media: "print" });
    unprinted.replaceSync("*{display:none!important}");
    root.adoptedStyleSheets = [unprinted];
    root.append(this.#box);
    this.#resizes.observe(this.#box);
    this.#canvasTarget.setActive(true);
  }

  get hasFrame(): boolean {
    return !!this.#box.firstChild;
  }

  /** Puts it above all that is now open, and returns where it is in the viewport. */
  raise(): DOMRect {
    const box = this.#box;
    // Beside the body, it is in none of the page's layouts, and no framework minds it.
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
    else box.hidePopover?.();
    box.showPopover?.();
    return this.#fit();
  }

  showFrame(isDrawn: boolean): void {
    const canvas = isDrawn ? this.#canvasTarget.canvas : undefined;
    if (canvas !== (this.#box.firstChild ?? undefined)) this.#box.replaceChildren(...(canvas ? [canvas] : []));
    if (!canvas) return;
    canvas.style.cssText = "display:block;width:100%;height:100%";
    this.#canvasTarget.shown();
  }

  wake(): void {}

  close(): void {
    this.#resizes.disconnect();
    this.drawing.close();
    this.#canvasTarget.close();
    this.#host.remove();
  }

  #fit(): DOMRect {
    const view = this.#box.getBoundingClientRect();
    this.drawing.setBox(view.width, view.height, 0);
    return view;
  }
}
