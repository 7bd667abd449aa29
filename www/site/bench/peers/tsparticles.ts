import { tsParticles } from "@tsparticles/engine";
import { loadSlim } from "@tsparticles/slim";
import { stepper } from "../harness/frames.js";
import { addBox, flush, type Side } from "../harness/side.js";

let loaded: Promise<void> | undefined;

/** `reachPx` is how far apart two points may be, and be joined. */
export async function tsParticlesLinks(count: number, reachPx: number): Promise<Side> {
  loaded ??= loadSlim(tsParticles);
  await loaded;
  const element = addBox();
  const particles = {
    number: { value: count },
    size: { value: 1.5 },
    paint: { color: { value: "#fff" } },
    move: { enable: true, speed: 1 },
    links: { enable: true, distance: reachPx, opacity: 0.5 },
  };
  const options = {
    fullScreen: false,
    detectRetina: false,
    fpsLimit: 1000,
    pauseOnOutsideViewport: false,
    pauseOnBlur: false,
    particles,
  };
  const container = await tsParticles.load({ element, options });
  const step = stepper();
  const context = container?.canvas.render.draw((own) => own);
  return {
    canvas: context?.canvas,
    frame: () => step(1 / 60),
    finish: () => context && flush(context.canvas),
    dispose() {
      container?.destroy();
      element.remove();
    },
  };
}
