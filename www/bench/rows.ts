// The comparisons. Peers load when their row runs.

import type { MountOptions } from "motefx";
import { ours } from "./ours.js";
import { overlapOf, spyOnBalls } from "./pile.js";
import { type Figure, figure, HEIGHT, race, type Schedule, type Side, type Timing } from "./side.js";
import { type Startup, timeStartup } from "./startup.js";

export interface Result {
  work: string;
  peer: string;
  /** The peer's time over ours should be at least this. */
  target: number;
  ours: Figure;
  theirs: Figure;
  screenshots: (string | undefined)[];
  note?: string;
}

const three = (): Promise<typeof import("./peers/three.js")> => import("./peers/three.js");
const pixi = (): Promise<typeof import("./peers/pixi.js")> => import("./peers/pixi.js");

const HEAVY: Schedule = { rounds: 11, frames: 3, stepS: 1 / 60 };
const LIGHT: Schedule = { rounds: 9, frames: 10, stepS: 1 / 60 };
const RADIUS_PX = 2;

function result(
  work: string,
  peer: string,
  target: number,
  [us, them]: (Timing | undefined)[],
  part: "frame" | "mainThread" = "frame",
): Result {
  if (!us || !them) throw new Error(`${work} lacks a side.`);
  return { work, peer, target, ours: us[part], theirs: them[part], screenshots: [us.screenshot, them.screenshot] };
}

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

function summarise(tries: Startup[]): Timing {
  const time = figure(tries.map(({ ms }) => ms));
  return { frame: time, mainThread: time, screenshot: tries[0]?.screenshot };
}

async function startups(...kinds: Parameters<typeof timeStartup>[]): Promise<Timing[]> {
  const tries = kinds.map((): Startup[] => []);
  for (let round = 0; round < 5; round++) {
    for (const [index, kind] of kinds.entries()) tries[index]?.push(await timeStartup(...kind));
  }
  return tries.map(summarise);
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

export const ROWS: Record<string, () => Promise<Result[]>> = {
  async explode() {
    const { threeExplode } = await three();
    const us = await ours({ effect: "explode", preset: "classic", params: { count: 512 ** 2 } }, 2);
    const [a, b, c] = await race([us, await threeExplode(512, true, 2), await threeExplode(512, false, 2)], HEAVY);
    const work = "explode classic, 262,144 particles";
    return [
      result(work, "three.js with glsl-curl-noise", 2, [a, b]),
      result(work, "the same points with no noise", 1 / 1.4, [a, c]),
    ];
  },

  async dust() {
    // A round is one whole run, out and back.
    const schedule = { rounds: 5, frames: 14, stepS: 0.5 };
    const us = await ours({ effect: "explode", params: { count: 512 ** 2 } });
    const timings = await race([us, await (await three()).threeExplode(512, true, 0)], schedule);
    return [result("explode defaults, 262,144, mean of a run", "three.js with glsl-curl-noise", 2, timings)];
  },

  async bokeh() {
    const sides = [await ours({ effect: "bokeh", preset: "classic" }), (await three()).threeBokeh()];
    return [result("bokeh classic", "three.js full-screen shader", 4, await race(sides, LIGHT))];
  },

  async haze() {
    const them = await (await pixi()).pixiHaze();
    return [
      result(
        "haze classic",
        "PixiJS DisplacementFilter",
        1.2,
        await race([await ours({ effect: "haze", preset: "classic" }), them], LIGHT),
      ),
    ];
  },

  async orb() {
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

  async tsparticles() {
    const them = await (await import("./peers/tsparticles.js")).tsParticlesBounce(10_000, RADIUS_PX);
    return [result("bounce, 10,000", "tsParticles", 20, await race([await ours(crowd(10_000), 3), them], HEAVY))];
  },

  async collisions() {
    const [count, size] = [10_000, 0.02];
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
