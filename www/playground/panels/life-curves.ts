// Two small graphs, of a particle's size and of its opacity through its life, whose three points can be dragged.

import { make } from "../common/dom.js";
import { makeDraggable, type Point, percent } from "../controls/draggable.js";
import type { KeyedValues } from "../timeline/keyed-values.js";

const SVG = "http://www.w3.org/2000/svg";
const STAGES = [
  ["Start", "at birth"],
  ["Middle", "in the middle"],
  ["End", "at the end"],
] as const;

export class LifeCurve {
  readonly element: HTMLElement;
  readonly #path = document.createElementNS(SVG, "path");
  readonly #points: HTMLElement[];

  /** `name` begins the names of its three parameters. `top` is the value at the top of the graph. */
  constructor(
    private readonly name: string,
    private readonly top: number,
    private readonly keyedValues: KeyedValues,
  ) {
    const svg = document.createElementNS(SVG, "svg");
    for (const [key, value] of Object.entries({
      viewBox: "0 0 1 1",
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    }))
      svg.setAttribute(key, value);
    svg.append(this.#path);
    this.#points = STAGES.map(([stage, words], nth) => {
      const point = make("button", { type: "button", ariaLabel: `The ${name} ${words}: drag, or use the arrow keys` });
      const moveTo = ([x, y]: Point): void =>
        keyedValues.setNumbers(
          { [name + stage]: Math.min(1 - y, 1) * top, ...(nth === 1 && { middle: x }) },
          name + stage,
        );
      makeDraggable(
        point,
        () => svg.getBoundingClientRect(),
        () => this.#place(nth),
        moveTo,
      );
      return point;
    });
    const graph = make("div", {}, svg, ...this.#points);
    this.element = make("figure", { className: "life-curve" }, make("figcaption", {}, `${name} over life`), graph);
  }

  show(): void {
    const places = STAGES.map((_, nth) => this.#place(nth)) as [Point, Point, Point];
    for (const [nth, [x, y]] of places.entries())
      Object.assign((this.#points[nth] as HTMLElement).style, { left: percent(x), top: percent(Math.max(y, 0)) });
    this.#path.setAttribute("d", pathThrough(places));
  }

  #place(nth: number): Point {
    const value = Number(this.keyedValues.valueOf(this.name + STAGES[nth]?.[0]));
    return [nth === 1 ? Number(this.keyedValues.valueOf("middle")) : nth / 2, 1 - value / this.top];
  }
}

/** The two parabolas of `overLife`, in shaders/emitter/life.glsl, and the area under them. */
function pathThrough([[, start], [middle, between], [, end]]: [Point, Point, Point]): string {
  const before = (between - start) / middle;
  const after = (end - between) / (1 - middle);
  const slope = before * after > 0 ? Math.sign(before) * Math.min(Math.abs(before), Math.abs(after)) : 0;
  const control = (x: number): string => `${x} ${between + slope * (x - middle)}`;
  return `M-1 2V${start}H0Q${control(middle / 2)} ${middle} ${between}Q${control((1 + middle) / 2)} 1 ${end}H2V2z`;
}
