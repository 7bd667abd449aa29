import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { remixOf } from "../../scripts/lib/remix.js";
import { ROOT } from "../../scripts/lib/shell.js";

test("a remix has no function twice, and none that it does not call", () => {
  const folder = join(ROOT, "www/generated/effects");
  const files = readdirSync(folder).filter((file) => file.endsWith("-source.ts"));
  const needless = files.flatMap((file) => {
    const code = JSON.parse(/= (.*);/.exec(readFileSync(join(folder, file), "utf8"))[1]);
    return [...code.matchAll(/^\w+ (?!main)(\w+)\(.*/gm)]
      .filter(([line, name]) => code.split(line).length > 2 || code.split(`${name}(`).length < 3)
      .map(([, name]) => `${file} ${name}`);
  });
  expect([files.length > 0, needless]).toEqual([true, []]);
});

test("a remix has the effect's header, but for its claims", () => {
  const headerOf = (code) => JSON.parse(code.slice(2, code.indexOf("*/")));
  for (const effect of ["gradient", "glass", "aurora"]) {
    const source = readFileSync(join(ROOT, "shaders", effect, "effect.fs"), "utf8");
    const unclaimed = { MOVES: undefined, FADES: undefined, GAIN: undefined, USEFUL_SIDE: undefined, REACH: undefined };
    expect(headerOf(remixOf(source))).toEqual({ ...headerOf(source), ...unclaimed });
  }
});
