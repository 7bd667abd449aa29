import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { fileCircle, folderCircle, moduleCircle, readSources } from "../../scripts/lib/folders.js";
import { ROOT } from "../../scripts/lib/shell.js";

test("the folders of www/ depend one way", () => {
  // What the build writes is not source, and imports none.
  const written = Object.entries(readSources(join(ROOT, "www"))).filter(([file]) => !file.startsWith("generated/"));
  const sources = Object.fromEntries(written);
  expect(folderCircle(sources)).toEqual([]);
  const upward = { "lib/common/new.ts": 'import "../engine/engine.js";' };
  expect(folderCircle({ ...sources, ...upward })).toContain("lib/common/new.ts imports lib/engine/engine.js");
});

test("the crate's modules depend one way", () => {
  const sources = readSources(join(ROOT, "src"));
  expect(moduleCircle(sources)).toEqual([]);
  const tangled = { "import/new.rs": "use crate::extra::Item;", "extra.rs": "use crate::import::new::Item;" };
  expect(moduleCircle({ ...sources, ...tangled })).toHaveLength(2);
});

test("the files of src/import depend one way", () => {
  expect(fileCircle(readSources(join(ROOT, "src")), "import")).toEqual([]);
});

for (const code of [
  'import { a } from "../a/two.js";',
  'import type { A } from "../a/two.js";',
  'export { a } from "../a/two.js";',
  'export * from "../a/two.js";',
  'const load = () => import("../a/two.js");',
  'type A = typeof import("../a/two.js");',
]) {
  test(`a circle of folders is closed by ${code}`, () => {
    const sources = { "a/one.ts": 'import "../b/one.js";', "b/two.ts": code };
    expect(folderCircle(sources)).toEqual(["a/one.ts imports b/one.js", "b/two.ts imports a/two.js"]);
    expect(folderCircle({ ...sources, "b/two.ts": `// ${code}` })).toEqual([]);
  });
}

test("a circle may pass through many folders, a subfolder, a style sheet or a folder's own files", () => {
  const around = { "a/x.ts": 'import "../b/in/x.js";', "b/x.ts": 'import "../c/x.js";' };
  expect(folderCircle(around)).toEqual([]);
  expect(folderCircle({ ...around, "c/x.css": '@import "../a/x.css";' })).toHaveLength(3);
  expect(folderCircle({ "a/x.ts": 'import "./in/x.js";', "a/in/y.ts": 'import "../y.js";' })).toHaveLength(2);
});

for (const [code, closes] of [
  ["use crate::a::Item;", true],
  ["use crate::{c::{self, Other as Named}, a::Item,};", true],
  ["fn f() { super::super::a::g::<u8>() }", true],
  ["macro_rules! m { () => { $crate::a::Item } }", true],
  ["fn f() { exported!() }", true],
  ["use crate::Item;", true],
  ["const QUOTE: char = '\"'; fn f<'x>(_: &'x crate::a::Item, _: &'x str) { g(\"\") }", true],
  ['const URL: &str = "http://host"; use crate::a::Item;', true],
  ["/// See [`crate::a::Item`].\n/* crate::a */", false],
  ['const TEXT: &str = r#"" crate::a::Item"#;', false],
  ["use crate::{c::{a, Other}, b::Item};", false],
  ["mod tests { use super::super::a; }", false],
]) {
  test(`a circle of modules is ${closes ? "" : "not "}closed by ${JSON.stringify(code)}`, () => {
    const a = "use crate::b::Item; #[macro_export] macro_rules! exported { () => {} }";
    const sources = { "lib.rs": "mod a; mod b; pub use a::Item;", "a.rs": a, "b/inner.rs": code, "c.rs": "" };
    expect(moduleCircle(sources)).toHaveLength(closes ? 2 : 0);
  });
}

test("what a mod.rs defines or re-exports counts as that file, but its list of modules does not", () => {
  const list = "mod one;\nmod two;\npub use one::Item;\npub(crate) use self::two::Other;";
  const sources = { "m/mod.rs": list, "m/one.rs": "use super::two::Other;", "m/two.rs": "use super::Item;" };
  expect(fileCircle(sources, "m")).toEqual([]);
  expect(fileCircle({ ...sources, "m/mod.rs": `${list} fn f() { two::g() }` }, "m")).toEqual([
    "m/mod.rs uses crate::m::two::g",
    "m/two.rs uses crate::m::Item",
  ]);
  for (const code of ["use super::{Item, one::Part};", "use crate::m::one;"])
    expect(fileCircle({ ...sources, "m/two.rs": code }, "m")).toHaveLength(2);
});
