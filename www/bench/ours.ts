import { type MountOptions, mount } from "motefx";
import { stepper } from "./frames.js";
import { addCanvas, breathe, finisher, loadPicture, type Side } from "./side.js";

export interface OurSide extends Side {
  gl: WebGL2RenderingContext;
  /** Lets `bounce` give birth at this rate for a while, and then fall. */
  pour(rate: number, seconds: number): Promise<void>;
}

/** motefx through its public interface, starting at `startS`. Only one may exist at a time, as they share a loop. */
export async function ours(options: MountOptions, startS = 0): Promise<OurSide> {
  const canvas = addCanvas();
  const source = ["explode", "haze"].includes(options.effect ?? "")
    ? await createImageBitmap(await loadPicture())
    : null;
  const player = mount(canvas, { ...options, source, quality: "full" });
  player.currentTime = startS;
  const step = stepper();
  let isReady = false;
  const ready = player.ready.finally(() => {
    isReady = true;
  });
  while (!isReady) {
    step(0);
    await breathe();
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
        await breathe();
        for (let frame = 0; frame < frames; frame++) step(1 / 60);
      }
    },
    frame(timeS) {
      step(timeS - lastS);
      lastS = timeS;
    },
    finish: finisher(gl),
    dispose() {
      player.destroy();
      step(0);
      canvas.remove();
    },
  };
}
