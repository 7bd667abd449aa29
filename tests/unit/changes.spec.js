import { expect, test } from "@playwright/test";
import { changesBetween } from "../../www/lib/engine/changes.ts";

const layer = (id, more) => ({
  id,
  effect: {},
  values: [undefined, [1], [1, 0, 0, 1]],
  blend: "normal",
  ...more,
});
const scene = (more) => ({
  layers: [layer(1), layer(2)],
  seed: 0,
  framing: { fit: "cover" },
  pictures: ["photo"],
  ...more,
});
const changes = (before, after) =>
  [...changesBetween(before, after)].map((change) => change.map((part) => part?.id ?? part).join(" "));

test("the same scene sends nothing, and one value sends one", () => {
  expect(changes(scene(), scene())).toEqual([]);
  const withValues = (values) => scene({ layers: [layer(1), layer(2, { values })] });
  expect(changes(scene(), withValues([undefined, [1], [1, 0, 0.5, 1]]))).toEqual(["value 2 2"]);
  expect(changes(withValues([[0], [1], [1, 0, 0, 1]]), scene())).toEqual(["value 2 0"]);
});

test("a curve is sent again only when it is another", () => {
  const curve = { points: [0] };
  const other = { points: [0] };
  const withCurve = (value) => scene({ layers: [layer(1, { values: [value] })] });
  expect(changes(withCurve(curve), withCurve(curve))).toEqual([]);
  expect(changes(withCurve(curve), withCurve(other))).toEqual(["value 1 0"]);
});

test("a new layer has its values before it is put in order, and a reorder remakes nothing", () => {
  const first = [
    "layer 1",
    "code 1",
    "value 1 1",
    "value 1 2",
    "mixing 1 0",
    "order",
    "seed",
    "framing",
    "picture 0 photo",
  ];
  expect(changes(undefined, scene({ layers: [layer(1)] }))).toEqual(first);
  expect(changes(scene(), scene({ layers: [layer(2), layer(1)] }))).toEqual(["order"]);
});

test("imported pictures follow their layers, and the slots that they leave are emptied", () => {
  const lower = layer(1, { effect: { pictures: ["a", "b"] } });
  const upper = layer(2, { effect: { pictures: ["c"] } });
  expect(changes(scene({ layers: [lower, upper] }), scene({ layers: [upper] }))).toEqual([
    "mixing 2 3",
    "order",
    "picture 3 c",
    "picture 4 ",
    "picture 5 ",
  ]);
});
