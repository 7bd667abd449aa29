// What a row of the benchmark gives.

import { type Figure, figure, type Schedule, type Timing } from "./harness/side.js";
import { type Startup, timeStartup } from "./startup.js";

export interface Result {
  work: string;
  peer: string;
  /** The peer's time over ours should be at least this. A row against a floor has none. */
  target: number | undefined;
  ours: Figure;
  theirs: Figure;
  screenshots: (string | undefined)[];
  note?: string;
}

export type Rows = Record<string, () => Promise<Result[]>>;

export const HEAVY: Schedule = { rounds: 11, frames: 3, stepS: 1 / 60 };
export const LIGHT: Schedule = { rounds: 9, frames: 10, stepS: 1 / 60 };

export function result(
  work: string,
  peer: string,
  target: number | undefined,
  [us, them]: (Timing | undefined)[],
  part: "frame" | "mainThread" = "frame",
): Result {
  if (!us || !them) throw new Error(`${work} lacks a side.`);
  return { work, peer, target, ours: us[part], theirs: them[part], screenshots: [us.screenshot, them.screenshot] };
}

export function summarise(tries: Startup[]): Timing {
  const time = figure(tries.map(({ ms }) => ms));
  return { frame: time, mainThread: time, screenshot: tries[0]?.screenshot };
}

export async function startups(...kinds: Parameters<typeof timeStartup>[]): Promise<Timing[]> {
  const tries = kinds.map((): Startup[] => []);
  for (let round = 0; round < 5; round++) {
    for (const [index, kind] of kinds.entries()) tries[index]?.push(await timeStartup(...kind));
  }
  return tries.map(summarise);
}
