// The `classic` presets against the tutorials that they come from, and crowds. Peers load when their row runs.

import type { MountOptions } from "motefx";
import { overlapOf, spyOnBalls } from "./harness/pile.js";
import { HEIGHT, race, type Side, type Timing } from "./harness/side.js";
import { ours } from "./ours.js";
import { HEAVY, LIGHT, type Result, type Rows, result, startups, summarise } from "./result.js";
import type { Startup } from "./startup.js";

const three = (): Promise<typeof import("./peers/three.js")> => import("./peers/three.js");
const pixi = (): Promise<typeof import("./peers/pixi.js")> => import("./peers/pixi.js");

const RADIUS_PX = 2;

/** Balls born all along the widget's middle, flying every way. */
function crowd(count: number): MountOptions<"bounce"> {
  const params = {
    count,
    burst: Math.min(count, 100_000),
    rate: count / 20,
    size: (RADIUS_PX * 4.2) / HEIGHT,
    wind: 0,
  };
  return { effect: "bounce", preset: "classic", params: { ...params, launch: 7, spread: 360, breadth: 1 } };
}

/** Our own widgets share a loop and so cannot take turns by rounds. Each is set up several times in turn instead. */
async function inTurn(...makers: (() => Promise<Side>)[]): Promise<Timing[]> {
  const tries = makers.map((): Startup[] => []);
  for (let round = 0; round < 5; round++) {
    for (const [index, make] of makers.entries()) {
      const [timing] = await race([await make()], { rounds: 1, frames: 2, stepS: 1 / 60 });
      tries[index]?.push({ ms: timing?.frame.ms ?? Number.NaN, screenshot: timing?.screenshot ?? "" });
    }
  }
  return tries.map(summarise);
}

export const BASICS: Rows = {
  async explode() {
    const { threeExplode } = await three();
    const us = await ours({ effect: "explode", preset: "classic", params: { count: 512 ** 2 } }, 2);
    const [a, b, c] = await race([us, await threeExplode(512, true, 2), await threeExplode(512, false, 2)], HEAVY);
    const work = "explode classic, 262,144 particles";
    return [
      result(work, "three.js with glsl-curl-noise", undefined, [a, b]),
      result(work, "its floor: the same points with no noise", undefined, [a, c]),
    ];
  },

  async "bokeh-classic"() {
    const { threeBokeh, threeFill } = await three();
    const [a, b, c] = await race(
      [await ours({ effect: "bokeh", preset: "classic" }), threeBokeh(), threeFill()],
      LIGHT,
    );
    return [
      result("bokeh classic", "three.js full-screen shader", undefined, [a, b]),
      result("bokeh classic", "its floor: a bare gradient", undefined, [a, c]),
    ];
  },

  async "orb-classic"() {
    const sides = [await ours({ effect: "orb", preset: "classic" }), (await three()).threeOrb()];
    return [result("orb classic", "three.js, a mesh a snake", 1.2, await race(sides, LIGHT))];
  },

  async bounce() {
    const them = await (await pixi()).pixiBounce(100_000, RADIUS_PX);
    const timings = await race([await ours(crowd(100_000), 3), them], { ...HEAVY, frames: 6 });
    const peer = "PixiJS ParticleContainer";
    return [
      result("bounce, 100,000", peer, 1.7, timings),
      result("bounce, 100,000, main thread", peer, 8, timings, "mainThread"),
    ];
  },

  async collisions() {
    const count = 10_000;
    const size = 0.02;
    // A lifetime keeps our pile from falling asleep, which would make a step free.
    const params = { count, size, variety: 0, rate: count / 3, lifetime: 60, shape: "disc" } as const;
    const us = await ours({ effect: "bounce", preset: "ballpit", params: { ...params, rate: 0 } });
    await us.pour(params.rate, 3);
    const them = await (await import("./peers/rapier.js")).rapierPile(
      spyOnBalls(us.gl, count, () => us.frame(1 / 60)),
      size,
    );
    let pile = them.balls();
    const dispose = (): void => {
      pile = spyOnBalls(us.gl, count, () => us.frame(9));
      us.dispose();
    };
    const timings = await race([{ ...us, dispose }, them], LIGHT);
    const [ourOverlap, theirOverlap] = [pile, them.balls()].map((balls) => overlapOf(balls, size).toFixed(2));
    const note = `overlap for each ball: ${ourOverlap} radii against ${theirOverlap}`;
    return [{ ...result("one step of 10,000 colliding balls", "Rapier 2D SIMD", 5, timings, "mainThread"), note }];
  },

  async startup() {
    return [
      result(
        "12 widgets, to all first frames",
        "12 three.js renderers",
        2,
        await startups(["motefx", 12], ["three", 12]),
      ),
    ];
  },

  async growth() {
    const grown = (work: string, [small, large]: (Timing | undefined)[]): Result => {
      const { ours, theirs, ...rest } = result(work, "ten times a tenth of it", 1, [large, small]);
      return { ...rest, ours, theirs: { ms: theirs.ms * 10, low: theirs.low * 10, high: theirs.high * 10 } };
    };
    const dust = (count: number): Promise<Side> => ours({ effect: "explode", params: { count, progress: 0.5 } });
    const balls = (count: number): Promise<Side> =>
      ours({ ...crowd(count), params: { ...crowd(count).params, rate: count } }, 2);
    return [
      grown(
        "growth: explode, 1,000,000",
        await inTurn(
          () => dust(1e5),
          () => dust(1e6),
        ),
      ),
      grown(
        "growth: bounce, 1,000,000",
        await inTurn(
          () => balls(1e5),
          () => balls(1e6),
        ),
      ),
      grown("growth: 50 widgets, to all first frames", await startups(["motefx", 5], ["motefx", 50])),
    ];
  },
};
