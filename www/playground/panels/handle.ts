// Drags what has a place on the preview: a region, a light, or an emitter with its size, its aim and the point that pulls.

import { byId, make } from "../common/dom.js";
import { makeDraggable, type Point, percent } from "../controls/draggable.js";
import { hasKeys } from "../document/keys.js";
import { ratioOf } from "../document/scene.js";
import type { Store } from "../document/store.js";
import type { Clock } from "../preview/clock.js";
import type { KeyedValues } from "../timeline/keyed-values.js";
import { applies } from "./parameters.js";

/** The aim's handle is this many short sides from the emitter, and further by the root of its launch. */
const AIM_NEAREST = 0.1;
const AIM_PER_ROOT = 0.25;

interface Handle {
  id: string;
  /** What it moves. Nothing while it is not shown. */
  subject(): string | false;
  place(): Point;
  valuesAt(to: Point): Record<string, number>;
}

export function setUpHandle(store: Store, clock: Clock, keyedValues: KeyedValues): void {
  const has = (name: string): boolean => store.layer.effect !== "shader" && applies(store.layer, name);
  const value = (name: string, otherwise = 0): number => (has(name) ? Number(keyedValues.valueOf(name)) : otherwise);
  const isEmitter = (): boolean => store.layer.effect === "emitter";
  const isRegion = (): boolean => store.layer.effect === "haze" && has("reach");
  const hasExtent = (): boolean => isEmitter() && (has("breadth") || has("radius"));
  const centre = (): Point => [value("x", 0.5), value("y", 0.5)];
  /** Those of the layer's box, in short sides. */
  const sides = (): Point => {
    const [, , width, height] = keyedValues.box;
    const ratio = (ratioOf(store.scene) * width) / height;
    return [Math.max(ratio, 1), Math.max(1 / ratio, 1)];
  };
  const fromCentre = (radians: number, shortSides: number): Point => [
    centre()[0] + (Math.cos(radians) * shortSides) / sides()[0],
    centre()[1] - (Math.sin(radians) * shortSides) / sides()[1],
  ];
  const offsetOf = ([x, y]: Point): Point => [(x - centre()[0]) * sides()[0], (centre()[1] - y) * sides()[1]];

  const handles: Handle[] = [
    {
      id: "handle",
      subject: () => has("y") && (isRegion() ? "region" : has("launch") ? "emitter" : "light"),
      place: centre,
      valuesAt: ([x, y]) => ({ x, y }),
    },
    {
      id: "extent-handle",
      subject: () => hasExtent() && "emitter's edge",
      place: () =>
        has("radius")
          ? fromCentre(0, value("radius"))
          : [centre()[0] + value("breadth") / 2, centre()[1] + value("reach") / 2],
      valuesAt: (to) => ({
        radius: Math.hypot(...offsetOf(to)),
        breadth: 2 * Math.abs(to[0] - centre()[0]),
        reach: 2 * Math.abs(to[1] - centre()[1]),
      }),
    },
    {
      id: "aim-handle",
      subject: () => isEmitter() && has("y") && !has("radius") && "emitter's aim",
      place: () =>
        fromCentre((value("direction") * Math.PI) / 180, AIM_NEAREST + AIM_PER_ROOT * Math.sqrt(value("launch"))),
      valuesAt(to) {
        const [right, up] = offsetOf(to);
        const launch = (Math.max(Math.hypot(right, up) - AIM_NEAREST, 0) / AIM_PER_ROOT) ** 2;
        return { direction: Math.round((Math.atan2(up, right) * 180) / Math.PI), launch };
      },
    },
    {
      id: "pull-handle",
      subject: () => isEmitter() && !!(value("pull") || value("swirl")) && "point that pulls",
      place: () => [value("pullX"), value("pullY")],
      valuesAt: ([pullX, pullY]) => ({ pullX, pullY }),
    },
  ];

  const buttons = handles.map(({ id, place, valuesAt }) => {
    const button = make("button", { type: "button", id, className: "handle", hidden: true });
    const moveTo = (to: Point): void =>
      keyedValues.setNumbers(Object.fromEntries(Object.entries(valuesAt(to)).filter(([name]) => has(name))), id);
    makeDraggable(button, () => byId("layer-box").getBoundingClientRect(), place, moveTo);
    return button;
  });
  byId("layer-box").append(...buttons);

  const showOutline = (): void => {
    const outline = byId("outline");
    const [x, y] = centre();
    const [across, down] = sides().map((side) => (2 * value("radius")) / side) as [number, number];
    const isRing = hasExtent() && has("radius");
    outline.hidden = !isRegion() && !hasExtent();
    Object.assign(outline.style, {
      left: percent(x),
      top: percent(y),
      width: percent(isRing ? across : value("breadth", 1.1)),
      height: percent(isRing ? down : value("reach")),
      borderRadius: isRing || (isRegion() && has("x")) ? "50%" : "0",
    });
  };
  const show = (): void => {
    for (const [index, button] of buttons.entries()) {
      const handle = handles[index] as Handle;
      const subject = handle.subject();
      button.hidden = !subject;
      if (!subject) continue;
      button.title = `Move the ${subject}`;
      button.ariaLabel = `Move the ${subject}: drag, or use the arrow keys`;
      // It stays within reach even when its place is outside the frame.
      const [left, top] = handle.place().map((share) => `clamp(16px, ${percent(share)}, 100% - 16px)`);
      Object.assign(button.style, { left, top });
    }
    showOutline();
  };
  store.watch(show);
  clock.watch(() => hasKeys(store.layer) && show());
}
