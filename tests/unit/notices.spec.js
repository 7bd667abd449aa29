import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { noticesText, packagesOf } from "../../scripts/lib/notices.js";
import { ROOT } from "../../scripts/lib/shell.js";

test("notices have each package once, with its text, and take in earlier ones", () => {
  const of = (...paths) => packagesOf(paths.map((path) => join(ROOT, path)));
  const first = noticesText(of("node_modules/fflate/a.js", "node_modules/fflate/lib/b.js", "www/lib/own.ts"));
  const both = noticesText(of("node_modules/@codemirror/state/a.js", "node_modules/fflate/a.js"), first);
  expect(both.match(/^\S+(?= [\d.]+\nLicence: MIT)/gm)).toEqual(["@codemirror/state", "fflate"]);
  expect(both.match(/Permission is hereby granted/g)).toHaveLength(3);
});
