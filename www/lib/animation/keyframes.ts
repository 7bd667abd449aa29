// Checks a list of keyframes, and flattens each value's keys into a curve for the engine.

import { failure, notOneOf, quote } from "../common/errors.js";
import type { ParamInfo, ParamValue } from "../common/types.js";
import { readNumber, readValue } from "../common/values.js";
import type { Curve } from "../engine/scene.js";
import type { LayerState } from "../layers/layer-state.js";
import { curveOf, type Point } from "./curve.js";
import { type Easing, readEasing } from "./easing.js";
import { checkList, MAX_SECONDS, withErrorPrefix } from "./parsed-attributes.js";
import { mix, readingOf, tableOf, type Vector, vectorOf } from "./vectors.js";

const MAX_KEYFRAMES = 1000;
/** For all values together. A value takes 2 with no easing, and about 50 with one such as `ease`. */
const MAX_POINTS = 500_000;
/** How far a flattened colour may stray. */
const TOLERANCE = 0.001;
const MAX_HALVINGS = 6;
const STEP: ParamInfo = { type: "number", default: 0, min: 0 };
const LINEAR: Easing = [
  [0, 0],
  [1, 1],
];

interface Key {
  timeS: number;
  /** With none it is the value that the parameter has apart from its keyframes. */
  value: ParamValue | undefined;
  easing: Easing;
}

export interface Keyframes {
  /** As it was given. */
  readonly list: readonly unknown[];
  /** By index among the layer's values. The tag's step comes after those. */
  readonly tracks: ReadonlyMap<number, Track>;
  readonly lengthS: number;
}

export class Track {
  readonly keys: Key[] = [];
  #made: { from: string; curve: Curve } | undefined;

  constructor(readonly info: ParamInfo) {}

  /** The same object for as long as it is the same curve. */
  curve(own: Vector, periodS: number, probe: HTMLElement): Curve {
    const { info, keys } = this;
    const vector = ({ value }: Key): Vector => (value === undefined ? own : vectorOf(info, value, probe));
    const mayChange = ({ value }: Key): boolean =>
      value === undefined || (typeof value === "string" && /var\(|currentcolor|light-dark/i.test(value));
    const from = `${periodS} ${keys.filter(mayChange).map(vector)}`;
    if (from !== this.#made?.from) {
      const vectors = keys.map(vector);
      const points = keys.flatMap(({ timeS, easing }, index): Point[] => {
        const start = vectors[index] as Vector;
        const end = vectors[index + 1];
        const lengthS = (keys[index + 1]?.timeS ?? timeS) - timeS;
        const own: Point = [timeS, mix(info, start, start, 0)];
        if (!end) return [own];
        return [
          own,
          ...flatten(easing, (amount) => mix(info, start, end, amount)).map(
            ([x, value]): Point => [timeS + x * lengthS, value],
          ),
        ];
      });
      this.#made = { from, curve: curveOf(points, readingOf(info), periodS) };
    }
    return this.#made.curve;
  }
}

/** Throws an error that names the entry at fault. Only a tag has a step. */
export function readKeyframes(given: unknown, layerState: LayerState, isTag: boolean): Keyframes {
  const parsed =
    typeof given === "string"
      ? withErrorPrefix("keyframes is not JSON", () => JSON.parse(given.trim() || "[]"))
      : given;
  const list = checkList("keyframes", parsed, MAX_KEYFRAMES, '[{ "time": 0, "size": 1 }]');
  const table = isTag ? [...tableOf(layerState), ["step", STEP] as const] : tableOf(layerState);
  const names = table.map(([name]) => name);
  const spellings = new Map(layerState.attributes);
  const tracks = new Map<number, Track>();
  const easings = new Map<unknown, Easing>([["linear", LINEAR]]);
  let lengthS = 0;
  let points = 0;

  for (const [index, entry] of list.entries()) {
    withErrorPrefix(`keyframes[${index}]`, () => {
      if (!entry || typeof entry !== "object")
        throw failure("invalid-value", `${quote(entry)} is not an object with a time.`);
      const { time, easing: css, ...values } = entry as Record<string, unknown>;
      const timeS = readTime(time, lengthS);
      const easing = easings.get(css ?? "linear") ?? readEasing(css);
      easings.set(css ?? "linear", easing);
      for (const [name, value] of Object.entries(values)) {
        const at = names.indexOf(names.includes(name) ? name : (spellings.get(name) ?? name));
        const info = table[at]?.[1];
        if (!info)
          throw notOneOf("unknown-parameter", `a parameter of ${layerState.name || "the shader"}`, name, names);
        if (value === undefined) continue;
        const track = tracks.get(at) ?? new Track(info);
        // As in Web Animations, a value whose first key comes later starts from what it would otherwise be.
        if (!tracks.has(at) && timeS > 0) track.keys.push({ timeS: 0, value: undefined, easing: LINEAR });
        track.keys.push({ timeS, value: value === null ? undefined : readValue(name, info, value), easing });
        tracks.set(at, track);
        points += easing.length;
      }
      if (points > MAX_POINTS)
        throw failure("limit", `By here the easings come to more than the limit of ${MAX_POINTS} points.`);
      lengthS = timeS;
    });
  }
  return { list, tracks, lengthS };
}

function readTime(time: unknown, earliestS: number): number {
  const timeS = readNumber("time", time);
  if (timeS > MAX_SECONDS) throw failure("limit", `Its time is past the limit of ${MAX_SECONDS}. It is in seconds.`);
  if (timeS < earliestS)
    throw failure("invalid-value", `Its time, ${timeS}, is before ${earliestS}. List keyframes in order, from 0.`);
  return timeS;
}

/** A colour, or a number that meets the end of its range, does not change in a straight line where its easing does. */
function flatten(easing: Easing, mixAt: (amount: number) => Vector): Point[] {
  const points: Point[] = [];
  const halve = ([left, low]: Easing[0], [right, high]: Easing[0], depth: number): void => {
    const middle = [(left + right) / 2, (low + high) / 2] as const;
    const [from, between, to] = [low, middle[1], high].map(mixAt) as [Vector, Vector, Vector];
    const strays = between.some(
      (part, index) => Math.abs(part - ((from[index] ?? 0) + (to[index] ?? 0)) / 2) > TOLERANCE,
    );
    if (!strays || left === right || depth === MAX_HALVINGS) return void points.push([right, to]);
    halve([left, low], middle, depth + 1);
    halve(middle, [right, high], depth + 1);
  };
  for (const [index, point] of easing.entries()) halve(easing[index - 1] ?? point, point, 0);
  return points;
}
