import { expect, test } from "@playwright/test";
import { formatNumber, parseNumber, stepFrom } from "../../www/playground/controls/numbers.ts";

const COUNT = { min: 100, max: 2e6, isWhole: true, logarithmic: true };
const RATE = { min: 0, max: 30, isWhole: false };

test("a number is read as people type it, or refused where it could be two", () => {
  const typed = ["1,5", " 1.5 ", "1,500", "1.500", "0,125", "−2", "１２", "2e-5"];
  expect(typed.map((text) => parseNumber(text, RATE))).toEqual([1.5, 1.5, 1.5, 1.5, 0.125, -2, 12, 0.00002]);
  for (const text of ["300,000", "300.000", "300 000", "300'000"]) expect(parseNumber(text, COUNT)).toBe(300_000);
  expect(() => parseNumber("1,500", { ...COUNT, isWhole: false })).toThrow("could be 1.5 or 1500");
  for (const text of ["1,2,3", "fast", "Infinity"]) expect(() => parseNumber(text, RATE)).toThrow("not a number");
  expect([0.00002, 0.1 + 0.2, 2e6].map(formatNumber)).toEqual(["0.00002", "0.3", "2000000"]);
});

test("steps go from end to end of any scale in a few hundred presses, and come back by the same values", () => {
  for (const scale of [
    COUNT,
    RATE,
    { min: 0, max: 0.1, logarithmic: true },
    { min: -180, max: 180 },
    { ...COUNT, min: 1, max: 200 },
  ]) {
    const values = [scale.min];
    while (values.at(-1) < scale.max && values.length < 999) values.push(stepFrom(values.at(-1), 1, scale));
    expect([values.at(-1), values.length > 49 && values.length < 600]).toEqual([scale.max, true]);
    expect(values.slice(1).map((value) => stepFrom(value, -1, scale) + 0)).toEqual(values.slice(0, -1));
  }
});
