// A scene's keys as the library's `keyframes`.

import { EASINGS, type Key, type Keys, played } from "../document/keys.js";
import type { Scene } from "../document/scene.js";
import { lengthOf, startsOf, stepTiming } from "../document/timing.js";

/** Values that have the same time and easing share an entry. */
export function keyframesOf(scene: Scene, keys: Keys): string | undefined {
  const entries = new Map<string, { time: number }>();
  const lengthS = lengthOf(scene);
  for (const [name, track] of Object.entries(keys)) {
    const all = played(track, lengthS, scene.loops);
    for (const [index, { time, value, easing }] of all.entries()) {
      const leads = easing !== EASINGS.linear && index < all.length - 1 && { easing };
      const place = JSON.stringify([time, leads]);
      entries.set(place, { time, ...entries.get(place), [name]: value, ...leads });
    }
  }
  return entries.size ? JSON.stringify([...entries.values()].sort((a, b) => a.time - b.time)) : undefined;
}

/** For steps that play once. */
export function stepKeys(scene: Scene): Key[] {
  const timing = stepTiming(scene);
  const starts = startsOf(timing);
  const times = timing.holdsS.flatMap((holdS, step) => [starts[step] as number, (starts[step] as number) + holdS]);
  return times
    .slice(0, -1)
    .map((timeS, at) => ({ time: Number(timeS.toFixed(4)), value: at >> 1, easing: EASINGS.linear }));
}
