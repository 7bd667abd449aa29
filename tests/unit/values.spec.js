import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { readValue } from "../../www/lib/common/values.ts";
import { EffectSlot } from "../../www/lib/layers/effect-slot.ts";
import { withAttributes } from "../../www/lib/shaders/attributes.ts";

// The engine's reader is held to the same cases.
for (const { info, read, refused } of JSON.parse(readFileSync("tests/values.json", "utf8"))) {
  test(`values are read as ${JSON.stringify(info)}`, () => {
    for (const [given, kept] of read) expect(readValue("it", info, given)).toEqual(kept);
    for (const given of refused) expect(() => readValue("it", info, given)).toThrow("is not a valid it");
  });
}

test("values that JSON cannot hold are read too", () => {
  expect(() => readValue("it", { type: "number" }, Number.NaN)).toThrow("is not a valid it");
  expect(() => readValue("it", { type: "integer" }, Infinity)).toThrow("is not a valid it");
  expect(readValue("it", { type: "vector", default: [0, 0] }, [3, "4"])).toEqual([3, 4]);
});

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
