import { burst, type EffectName, type MountOptions, mount } from "motefx";
import { stepper } from "./harness/frames.js";
import { addCanvas, finisher, loadPicture, type Side, yieldToPage } from "./harness/side.js";

export interface OurSide extends Side {
  gl: WebGL2RenderingContext;
  /** Lets `bounce` give birth at this rate for a while, and then fall. */
  pour(rate: number, seconds: number): Promise<void>;
}

/** The sample picture, for the effects that are shown with one. */
export async function sourceFor(effect?: EffectName | null): Promise<ImageBitmap | null> {
  return ["explode", "haze", "glass", "swarm"].includes(effect ?? "") ? createImageBitmap(await loadPicture()) : null;
}

/** motefx through its public interface, starting at `startS`. Only one may exist at a time, as they share a loop. */
export async function ours(options: MountOptions, startS = 0): Promise<OurSide> {
  const canvas = addCanvas();
  const source = await sourceFor(options.effect);
  const player = mount(canvas, { ...options, source, quality: "full" });
  player.currentTime = startS;
  const step = stepper();
  let isReady = false;
  const ready = player.ready.finally(() => {
    isReady = true;
  });
  while (!isReady) {
    step(0);
    await yieldToPage();
  }
  await ready;
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  let lastS = 0;
  return {
    canvas,
    gl,
    async pour(rate, seconds) {
      for (const [now, frames] of [
        [rate, seconds * 60 + 1],
        [0, 90],
      ] as const) {
        player.set({ rate: now });
        await yieldToPage();
        for (let frame = 0; frame < frames; frame++) step(1 / 60);
      }
    },
    frame(timeS) {
      step(timeS - lastS);
      lastS = timeS;
    },
    finish: finisher(gl),
    dispose() {
      if (lastS > 0 && player.currentTime === startS) throw new Error("motefx stood still while it was timed.");
      player.destroy();
      step(0);
      canvas.remove();
    },
  };
}

/** Once its first frame has been drawn. */
export async function ourBurst(count: number): Promise<Side> {
  const stop = new AbortController();
  const step = stepper();
  const { drawArrays } = WebGL2RenderingContext.prototype;
  let gl: WebGL2RenderingContext | undefined;
  WebGL2RenderingContext.prototype.drawArrays = function (...args) {
    gl = this;
    drawArrays.apply(this, args);
  };
  // It ends by the wall clock, and has to outlast a slow renderer's rounds.
  burst({ x: innerWidth / 2, y: innerHeight / 2 }, { count, duration: 60, signal: stop.signal }).catch(() => {});
  while (!gl) {
    step(1 / 60);
    await yieldToPage();
  }
  WebGL2RenderingContext.prototype.drawArrays = drawArrays;
  const dispose = (): void => {
    stop.abort();
    step(0);
  };
  return { canvas: gl.canvas, frame: () => step(1 / 60), finish: finisher(gl), dispose };
}
