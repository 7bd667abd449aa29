import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { ROOT } from "../../scripts/lib/shell.js";

test("neither stage of a remix has a function that it does not call", () => {
  const folder = join(ROOT, "www/generated/effects");
  const files = readdirSync(folder).filter((file) => file.endsWith("-source.ts"));
  const idle = files.flatMap((file) => {
    const code = JSON.parse(/= (.*);/.exec(readFileSync(join(folder, file), "utf8"))[1]);
    return code.split("#pragma vertex").flatMap((stage) => {
      const names = [...stage.matchAll(/^\w+ (\w+)\(/gm)].map(([, name]) => name);
      return names
        .filter((name) => name !== "main" && stage.split(`${name}(`).length < 3)
        .map((name) => `${file} ${name}`);
    });
  });
  expect([files.length > 0, idle]).toEqual([true, []]);
});
