// A WebGL2 canvas through loss and recovery. Recovery is the ordinary start: the engine opens the canvas again.

import { failure, type MoteFxError } from "../common/errors.js";
import { closeSurface, isEngineReady, openSurface } from "./engine.js";
import { newId } from "./id.js";

const RESTORE_WAIT_MS = 2000;
const MAX_NEW_CANVASES = 3;
/** A context that lasted this long was healthy, and its loss starts the count afresh. */
const HEALTHY_MS = 60_000;
/** As src/web/surface.rs asks for them. It is handed this context, whatever it asks for. */
const CONTEXT_ATTRIBUTES: WebGLContextAttributes = { antialias: false, depth: false };

export class Surface {
  readonly id: number = newId();
  /** Called whenever the surface is lost, comes back or gives up. */
  readonly watchers = new Set<() => void>();
  /** It is "lost" while it waits for its context to come back. */
  state: "closed" | "open" | "lost" = "closed";
  failure: MoteFxError | undefined;
  #isStarted = false;
  /** Null if the browser had none to give. */
  #earlyContext: WebGL2RenderingContext | null | undefined;
  #newCanvases = 0;
  #openedAtMs = 0;
  #timer: number | undefined;

  /** `newCanvas` makes a replacement for a canvas whose context does not come back. */
  constructor(
    public canvas: HTMLCanvasElement,
    private readonly newCanvas?: () => HTMLCanvasElement,
  ) {}

  /** Makes the context while files download. A page's own canvas is left alone until there is something to draw. */
  prepare(): void {
    if (this.#isStarted || !this.newCanvas || this.#earlyContext !== undefined) return;
    this.#earlyContext = this.canvas.getContext("webgl2", CONTEXT_ATTRIBUTES);
  }

  /** Opens it once, as soon as the engine has loaded. */
  start(): void {
    if (this.#isStarted || !isEngineReady) return;
    this.#isStarted = true;
    // Nothing was listening for that loss, so the browser will not restore the context.
    if (this.newCanvas && this.#earlyContext?.isContextLost()) this.canvas = this.newCanvas();
    this.#listen("addEventListener");
    this.#open();
  }

  close(): void {
    this.#listen("removeEventListener");
    this.#forget();
  }

  handleEvent(event: Event): void {
    if (event.type === "webglcontextrestored") {
      this.#open();
      return;
    }
    // Without this the browser never restores the context.
    event.preventDefault();
    if (performance.now() - this.#openedAtMs > HEALTHY_MS) this.#newCanvases = 0;
    this.#awaitRestore();
  }

  #listen(method: "addEventListener" | "removeEventListener"): void {
    this.canvas[method]("webglcontextlost", this);
    this.canvas[method]("webglcontextrestored", this);
  }

  #open(): void {
    clearTimeout(this.#timer);
    if (openSurface(this.id, this.canvas)) {
      this.state = "open";
      this.failure = undefined;
      this.#openedAtMs = performance.now();
      if (this.canvas.getContext("webgl2")?.isContextLost()) this.#awaitRestore();
    } else if (this.#openedAtMs) {
      this.#awaitRestore();
    } else {
      const forMount = this.newCanvas ? "" : ", and give mount() a canvas that has no other context";
      const advice = `Turn on hardware acceleration${forMount}.`;
      this.failure = failure("no-webgl2", `WebGL2 is not available. ${advice}`);
    }
    this.#notify();
  }

  #forget(): void {
    clearTimeout(this.#timer);
    this.state = "closed";
    closeSurface(this.id);
  }

  #awaitRestore(): void {
    this.#forget();
    this.state = "lost";
    this.#timer = window.setTimeout(() => this.#retry(), RESTORE_WAIT_MS);
    this.#notify();
  }

  #retry(): void {
    if (this.newCanvas && this.#newCanvases++ < MAX_NEW_CANVASES) {
      this.#listen("removeEventListener");
      this.canvas.remove();
      this.canvas = this.newCanvas();
      this.#listen("addEventListener");
      this.#open();
    } else {
      this.failure = failure("context-lost", "The WebGL context was lost and has not come back. Reload the page.");
      this.#notify();
    }
  }

  #notify(): void {
    for (const watcher of this.watchers) watcher();
  }
}

let shared: Surface | undefined;

/** The one that all tags draw on, since browsers allow as few as eight contexts. */
export function sharedSurface(): Surface {
  const newCanvas = (): HTMLCanvasElement => Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  shared ??= new Surface(newCanvas(), newCanvas);
  return shared;
}
