import { expect, test } from "@playwright/test";
import { readValue } from "../../www/lib/common/values.ts";
import { EffectSlot } from "../../www/lib/layers/effect-slot.ts";
import { withAttributes } from "../../www/lib/shaders/attributes.ts";

for (const [info, good, bad] of [
  [
    { type: "number", min: 0, max: 2 },
    [
      [" 1.5 ", 1.5],
      [9, 2],
      ["-1e3", 0],
    ],
    ["", "1,5", Number.NaN, true, [1]],
  ],
  [{ type: "integer" }, [["2.6", 3]], [Infinity]],
  [{ type: "choice", options: ["cover"] }, [[" Cover ", "cover"]], ["covers", 0]],
  [
    { type: "boolean" },
    [
      ["", true],
      ["FALSE", false],
      [0, false],
    ],
    ["no"],
  ],
  [
    { type: "vector", default: [0, 0] },
    [
      ["1, 2", [1, 2]],
      [
        [3, "4"],
        [3, 4],
      ],
    ],
    ["1", [1, 2, 3], "1 x"],
  ],
  [
    { type: "integer", values: [0, 7], labels: ["Few", "Many"] },
    [
      ["many", 7],
      [" 0", 0],
    ],
    [5, ""],
  ],
]) {
  test(`values are read as ${JSON.stringify(info)}`, () => {
    for (const [given, kept] of good) expect(readValue("it", info, given)).toEqual(kept);
    for (const given of bad) expect(() => readValue("it", info, given)).toThrow("is not a valid it");
  });
}

test("a shader's input never takes an attribute that means something else", () => {
  const { info, spellings } = withAttributes({ params: { blurAmount: {}, speed: {}, title: {}, Gain: {}, size: {} } }, [
    "speed",
  ]);
  const attributes = Object.values(info.params).map(({ attribute }) => attribute);
  expect(attributes).toEqual(["blur-amount", "param-speed", "param-title", "gain", "size"]);
  expect([spellings.blurAmount.toSorted(), spellings.speed]).toEqual([
    ["blur-amount", "bluramount", "param-blur-amount"],
    ["param-speed"],
  ]);
});

test("of two loads the later request wins, and a failed one keeps the effect", async () => {
  let loads = 0;
  const slot = new EffectSlot(() => loads++);
  const slow = new Promise((resolve) => setTimeout(resolve, 0, "slow"));
  slot.want(() => slow);
  slot.want(async () => "quick");
  await slow;
  slot.want(() => Promise.reject("broken"));
  await slot.loading;
  expect([slot.effect, slot.failure, loads]).toEqual(["quick", "broken", 2]);
});

test("only three context losses within a minute stop a shader, and a restart counts afresh", () => {
  const slot = new EffectSlot(() => {});
  const isStoppedAt = (seconds) => slot.noteContextLoss(seconds * 1000) ?? !!slot.stop;
  expect([0, 40, 80, 90].map(isStoppedAt)).toEqual([false, false, false, true]);
  expect([slot.restart(), isStoppedAt(91), slot.restart()]).toEqual([true, false, false]);
});
