// The looks that people ship, with their defaults, each against its nearest peer.

import type { EffectName } from "motefx";
import { HEIGHT, race, WIDTH } from "./harness/side.js";
import { ourBurst, ours } from "./ours.js";
import type { PaperLook } from "./peers/paper.js";
import { HEAVY, LIGHT, type Result, type Rows, result, startups } from "./result.js";

async function againstPaper(effect: EffectName, look: PaperLook, preset?: "aura"): Promise<Result[]> {
  const them = await (await import("./peers/paper.js")).paperSide(look);
  return [
    result(
      preset ? `${effect} ${preset}` : effect,
      `Paper Shaders' ${look}`,
      2,
      await race([await ours({ effect, preset }, 3), them], { ...LIGHT, frames: 5 }),
    ),
  ];
}

export const LOOKS: Rows = {
  haze: () => againstPaper("haze", "water"),
  gradient: () => againstPaper("gradient", "mesh gradient"),
  rays: () => againstPaper("rays", "god rays"),
  beam: () => againstPaper("beam", "pulsing border", "aura"),
  glass: () => againstPaper("glass", "fluted glass"),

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
        10,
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
    const them = await (await import("./peers/three.js")).threeExplode(512, true, 2);
    const us = await ours({ effect: "swarm", params: { count: 512 ** 2 } }, 2);
    return [result("swarm, 262,144 particles", "three.js points, noise for each", 1.5, await race([us, them], HEAVY))];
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
