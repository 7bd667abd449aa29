// The work of a second of play, with each side as it ships. It needs a page to itself, at pixel ratio 2.

import type { EffectName, MoteFxElement } from "motefx";
import { VirtualDisplay } from "./harness/display.js";
import {
  addBox,
  type Figure,
  finisher,
  HEIGHT,
  race,
  type Side,
  type Timing,
  WIDTH,
  yieldToPage,
} from "./harness/side.js";
import { sourceFor } from "./ours.js";
import type { PaperLook } from "./peers/paper.js";
import { workOfFrame } from "./work.js";

export interface Play {
  /** Drawn in a second. */
  frames: number;
  /** What one of them costs. */
  frame: Figure;
  /** In a second. */
  shadedPixels: number;
  canvas: [width: number, height: number];
  screenshot?: string;
}

const WARM_UP_S = 0.5;

/** Tells which contexts draw on their canvas in each of the display's frames. */
class DrawSpy {
  /** Frames that are only counted leave out their last pass, which a software renderer would take minutes over. */
  skipsCanvas = false;
  readonly #display = new VirtualDisplay();
  readonly #drawn = new Set<WebGL2RenderingContext>();

  constructor(readonly hertz: number) {
    const { drawArrays } = WebGL2RenderingContext.prototype;
    const spy = this;
    WebGL2RenderingContext.prototype.drawArrays = function (...args) {
      const isOnCanvas = !this.getParameter(this.FRAMEBUFFER_BINDING);
      if (isOnCanvas) spy.#drawn.add(this);
      if (!isOnCanvas || !spy.skipsCanvas) drawArrays.apply(this, args);
    };
  }

  refresh(): WebGL2RenderingContext[] {
    this.#drawn.clear();
    this.#display.wait(1000 / this.hertz);
    this.#display.refresh();
    return [...this.#drawn];
  }

  /** Returns a context once for each frame that it has drawn. */
  async run(seconds: number): Promise<WebGL2RenderingContext[]> {
    const frames: WebGL2RenderingContext[] = [];
    this.skipsCanvas = true;
    for (let left = seconds * this.hertz; left > 0; left--) {
      frames.push(...this.refresh());
      await yieldToPage();
    }
    this.skipsCanvas = false;
    return frames;
  }
}

/** A tag with its defaults. Its clock stays virtual while it is timed, so adaptive quality sees no slow frame. */
async function ourTag(effect: EffectName, spy: DrawSpy): Promise<Side & { gl: WebGL2RenderingContext }> {
  const tag = document.createElement("mote-fx") as MoteFxElement;
  Object.assign(tag, { effect, source: await sourceFor(effect) });
  tag.style.cssText = "display:block;width:100%;height:100%";
  addBox().append(tag);
  let isSettled = false;
  const ready = tag.ready.finally(() => {
    isSettled = true;
  });
  while (!isSettled) {
    spy.refresh();
    await yieldToPage();
  }
  await ready;
  // A tag that is alone holds the WebGL canvas itself.
  const canvas = tag.shadowRoot?.querySelector("canvas") as HTMLCanvasElement;
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  return {
    canvas,
    gl,
    // The display's frames that it lets pass count towards the one that it draws.
    frame() {
      for (let left = spy.hertz; left > 0; left--) if (spy.refresh().includes(gl)) return;
      throw new Error("motefx drew no frame in a second.");
    },
    finish: finisher(gl),
    dispose() {},
  };
}

/** Ours, and then the peer's. */
export async function measurePlay(effect: EffectName, look: PaperLook, hertz: number): Promise<Play[]> {
  const { paperSide } = await import("./peers/paper.js");
  const spy = new DrawSpy(hertz);
  const them = await paperSide(look);
  const us = await ourTag(effect, spy);

  them.play();
  await spy.run(WARM_UP_S);
  const drawn = await spy.run(1);
  them.pause();

  const ourPixels = workOfFrame(us.gl, () => us.frame(0)).shaded * WIDTH * HEIGHT;
  const timings = await race([us, them], { rounds: 5, frames: 2, stepS: 1 / hertz });
  return [us, them].map(({ gl }, index) => {
    const { width, height } = gl.canvas;
    const { frame, screenshot } = timings[index] as Timing;
    const frames = drawn.filter((each) => each === gl).length;
    // Paper Shaders draws one pass over all of its canvas.
    const pixels = gl === us.gl ? ourPixels : width * height;
    return { frames, frame, shadedPixels: frames * pixels, canvas: [width, height], screenshot };
  });
}
