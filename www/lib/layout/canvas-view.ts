// A canvas that the page owns, with a context of its own.

import { contentBox } from "../common/geometry.js";
import { Surface } from "../engine/surface.js";
import { outlineOf } from "./outline.js";
import { attachStyledShadow, OVERLAY } from "./styles.js";
import { View, type ViewOwner } from "./view.js";

const PINNED = ["contain", "contain-intrinsic-size", "aspect-ratio"];

/** For each canvas whose context has been or is about to be given up, how to get it back. */
const restorers = new WeakMap<HTMLCanvasElement, () => void>();

export class CanvasView extends View {
  readonly surface: Surface;
  readonly frame: HTMLElement;
  /** A canvas cannot hold the button or the words, so this lies over it. */
  #overlay: HTMLElement | undefined;
  /** The page's own inline style, while ours covers the viewport. */
  #ownStyle: string | undefined;
  #unpin: (() => void) | undefined;
  #isDrawn = false;
  #standIn: { image: string; animation: Animation } | undefined;

  constructor(canvas: HTMLCanvasElement, owner: ViewOwner) {
    super(canvas, owner);
    this.surface = new Surface(canvas);
    this.frame = canvas;
    restorers.get(canvas)?.();
    restorers.delete(canvas);
  }

  override disconnect(): void {
    super.disconnect();
    const { canvas, state } = this.surface;
    this.#overlay?.remove();
    this.#overlay = undefined;
    this.#cover(false);
    this.showStandIn(() => "");
    this.#unpin?.();
    // The widget's textures go first.
    queueMicrotask(() => this.surface.close());
    if (state === "open") giveUpContext(canvas);
    else if (state === "lost") giveUpOnceRestored(canvas);
  }

  get panel(): ShadowRoot {
    this.#overlay ??= document.createElement("span");
    return this.#overlay.shadowRoot ?? attachStyledShadow(this.#overlay);
  }

  override showFrame(isDrawn: boolean): void {
    this.#isDrawn = isDrawn;
  }

  /** An animation gives the canvas a background with no change of its markup. A canvas cannot fade over its own. */
  showStandIn(imageOf: () => string): void {
    const image = this.#isDrawn ? "" : imageOf();
    if (image === (this.#standIn?.image ?? "")) return;
    this.#standIn?.animation.cancel();
    const frame = { backgroundImage: image, backgroundSize: "cover", backgroundPosition: "center" };
    this.#standIn = image ? { image, animation: this.element.animate([frame, frame], { fill: "both" }) } : undefined;
  }

  protected layOut(): { width: number; height: number } {
    const { canvas } = this.surface;
    // A page that is morphed into its server's markup loses the inline style.
    if (canvas.isConnected && !(this.#unpin && canvas.style.contain)) this.#unpin = pinSize(canvas);
    this.#cover(this.isOverlay);
    const box = contentBox(canvas);
    this.setOutline(this.attaches ? outlineOf(canvas, canvas, false) : undefined);
    if (this.#overlay) {
      if (canvas.nextSibling !== this.#overlay) canvas.after(this.#overlay);
      const left = canvas.offsetLeft + box.left;
      const top = canvas.offsetTop + box.top;
      const place = `left:${left}px;top:${top}px;width:${box.width}px;height:${box.height}px`;
      const { font, color } = getComputedStyle(canvas);
      this.#overlay.style.cssText = `position:absolute;pointer-events:none;--words:0;font:${font};color:${color};${place}`;
    }
    return canvas.isConnected ? box : { width: canvas.width, height: canvas.height };
  }

  #cover(covers: boolean): void {
    const { style } = this.element;
    const own = this.#ownStyle;
    if (covers === (own !== undefined)) return;
    this.#ownStyle = covers ? style.cssText : undefined;
    style.cssText = own ?? style.cssText + OVERLAY;
  }
}

/** A canvas with no CSS size is as large as its pixels, and would grow every time those were set to match. */
function pinSize(canvas: HTMLCanvasElement): () => void {
  const { width, height, style } = canvas;
  const own = PINNED.map((name) => style.getPropertyValue(name));
  const ratio = getComputedStyle(canvas).aspectRatio;
  const pins = ["size", `${width}px ${height}px`, ratio.startsWith("auto") ? `${width}/${height}` : ratio];
  const apply = (values: string[]): void => {
    for (const [index, name] of PINNED.entries()) style.setProperty(name, values[index] ?? "");
  };
  apply(pins);
  return () => {
    Object.assign(canvas, { width, height });
    apply(own);
  };
}

/** Loses the context, so that it stops counting against the browser's limit, in a way that a later mount can undo. */
function giveUpContext(canvas: HTMLCanvasElement): void {
  const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
  let isWanted = false;
  let isRestorable = false;
  const onLost = (event: Event): void => {
    event.preventDefault();
    // A restore is allowed only once this event is over.
    setTimeout(() => {
      isRestorable = true;
      if (isWanted) extension?.restoreContext();
    });
  };
  restorers.set(canvas, () => {
    isWanted = true;
    if (isRestorable) extension?.restoreContext();
  });
  // React's StrictMode destroys and mounts again at once, and keeps the context.
  queueMicrotask(() => {
    if (isWanted) return;
    canvas.addEventListener("webglcontextlost", onLost, { once: true });
    extension?.loseContext();
  });
}

/** The browser has been asked to restore this context, and would leave it alive with no owner. */
function giveUpOnceRestored(canvas: HTMLCanvasElement): void {
  const onRestored = (): void => giveUpContext(canvas);
  canvas.addEventListener("webglcontextrestored", onRestored, { once: true });
  restorers.set(canvas, () => canvas.removeEventListener("webglcontextrestored", onRestored));
}
