import { tsParticles } from "@tsparticles/engine";
import { loadSlim } from "@tsparticles/slim";
import { stepper } from "../frames.js";
import { HEIGHT, type Side, WIDTH } from "../side.js";

let loaded: Promise<void> | undefined;

export async function tsParticlesBounce(count: number, radiusPx: number): Promise<Side> {
  loaded ??= loadSlim(tsParticles);
  await loaded;
  const element = document.createElement("div");
  element.style.cssText = `width:${WIDTH}px;height:${HEIGHT}px`;
  document.getElementById("stage")?.append(element);
  const move = { enable: true, speed: 10, outModes: "bounce", gravity: { enable: true } } as const;
  const particles = { number: { value: count }, size: { value: radiusPx }, paint: { color: { value: "#fff" } }, move };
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
    finish: () => context && read(context.canvas),
    dispose() {
      container?.destroy();
      element.remove();
    },
  };
}

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Through another canvas, since reading this one would move it off the GPU. */
function read(canvas: CanvasImageSource): void {
  probe?.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
  probe?.getImageData(0, 0, 1, 1);
}
