// The looks that people ship, with their defaults, each against its nearest peer.

import type { EffectName } from "motefx";
import { HEIGHT, race, WIDTH } from "./harness/side.js";
import { ourBurst, ours } from "./ours.js";
import type { PaperLook } from "./peers/paper.js";
import { HEAVY, LIGHT, type Result, type Rows, result, startups } from "./result.js";
import { workOf } from "./work.js";

async function againstPaper(effect: EffectName, look: PaperLook, target: number, preset?: "aura"): Promise<Result[]> {
  const them = await (await import("./peers/paper.js")).paperSide(look);
  return [
    result(
      preset ? `${effect} ${preset}` : effect,
      `Paper Shaders' ${look}`,
      target,
      await race([await ours({ effect, preset }, 3), them], { ...LIGHT, frames: 5 }),
    ),
  ];
}

export const LOOKS: Rows = {
  haze: () => againstPaper("haze", "water", 2),
  gradient: () => againstPaper("gradient", "mesh gradient", 2),
  rays: () => againstPaper("rays", "god rays", 2),
  beam: () => againstPaper("beam", "pulsing border", 2, "aura"),
  glass: () => againstPaper("glass", "fluted glass", 1.2),

  async links() {
    // Our `count` is for each square of the frame, and a point is joined to those up to 1.8 cells away.
    const points = 1000;
    const count = Math.round((1000 * HEIGHT) / WIDTH);
    const them = await (await import("./peers/tsparticles.js")).tsParticlesLinks(
      points,
      (1.8 * HEIGHT) / Math.sqrt(count),
    );
    return [
      result(
        "links, 1,000 points",
        "tsParticles",
        3,
        await race([await ours({ effect: "links", params: { count } }, 3), them], HEAVY),
      ),
    ];
  },

  async burst() {
    const them = (await import("./peers/confetti.js")).canvasConfetti(2000);
    const timings = await race([await ourBurst(2000), them], { ...LIGHT, frames: 6 });
    return [
      result("burst, 2,000 pieces, main thread", "canvas-confetti, without its worker", 10, timings, "mainThread"),
    ];
  },

  async emitter() {
    const params = { rate: 50_000, lifetime: 2, lifeVariety: 0, size: 0.004, variety: 0 };
    const them = (await import("./peers/quarks.js")).quarksFountain(params.rate, params.lifetime, params.size);
    const timings = await race([await ours({ effect: "emitter", params }, 3), them], { ...HEAVY, rounds: 7 });
    return [
      result("emitter, 100,000", "three.quarks", 2, timings),
      result("emitter, 100,000, main thread", "three.quarks", 20, timings, "mainThread"),
    ];
  },

  async fluid() {
    const them = (await import("./peers/fluid.js")).webglFluid(64, 420);
    return [
      result(
        "fluid",
        "webgl-fluid-enhanced, the same grids",
        1.5,
        await race([await ours({ effect: "fluid" }), them], HEAVY),
      ),
    ];
  },

  async swarm() {
    const side = 512;
    const options = { effect: "swarm", params: { count: side ** 2 } } as const;
    // Our points differ in size. The peer's are all alike, and shade as many pixels between them.
    const { shaded } = await workOf(options, 2);
    const sizePx = Math.sqrt(shaded * WIDTH * HEIGHT) / side;
    const them = await (await import("./peers/three.js")).threeSwarm(side, sizePx);
    const timings = await race([await ours(options, 2), them], HEAVY);
    const note = `points of ${sizePx.toFixed(1)} px, as ours are on average`;
    return [{ ...result("swarm, 262,144 particles", "three.js points, noise for each", 1.5, timings), note }];
  },

  async first() {
    return [
      result(
        "script loaded to first frame, one haze",
        "Paper Shaders' water",
        1,
        await startups(["motefx", 1], ["paper", 1]),
      ),
    ];
  },
};
