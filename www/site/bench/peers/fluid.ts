import WebGLFluidEnhanced from "webgl-fluid-enhanced";
import { stepper } from "../harness/frames.js";
import { addBox, finisher, type Side } from "../harness/side.js";

/** With the short sides of our two grids, and without its bloom and its rays, which ours does not have. */
export function webglFluid(simResolution: number, dyeResolution: number): Side {
  const box = addBox();
  const fluid = new WebGLFluidEnhanced(box);
  fluid.setConfig({
    simResolution,
    dyeResolution,
    bloom: false,
    sunrays: false,
    hover: false,
    densityDissipation: 0.2,
  });
  fluid.start();
  fluid.multipleSplats(12);
  const step = stepper();
  const canvas = box.querySelector("canvas") as HTMLCanvasElement;
  return {
    canvas,
    frame: () => step(1 / 60),
    finish: finisher(canvas.getContext("webgl2") as WebGL2RenderingContext),
    dispose() {
      fluid.stop();
      box.remove();
    },
  };
}
