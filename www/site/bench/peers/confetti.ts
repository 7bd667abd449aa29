import confetti from "canvas-confetti";
import { stepper } from "../harness/frames.js";
import { addCanvas, flush, type Side } from "../harness/side.js";

export function canvasConfetti(count: number): Side {
  const canvas = addCanvas();
  const fire = confetti.create(canvas, { useWorker: false });
  fire({ particleCount: count, spread: 100, ticks: 300, gravity: 0.5 });
  const step = stepper();
  return {
    canvas,
    frame: () => step(1 / 60),
    finish: () => flush(canvas),
    dispose() {
      fire.reset();
      canvas.remove();
    },
  };
}
