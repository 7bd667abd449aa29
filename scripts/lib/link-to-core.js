// A plugin that lets the other scripts use the core without importing it by name.
//
// A browser knows a module by its URL. On a page that loaded `motefx.js?v=2`, a part's `import "./motefx.js"` would
// download the core again and start a second engine. So the core registers its exports in a global, under its release:
//
//   motefx.js   export { failure as a };            globalThis[key] ??= { get a() { return failure; } };
//   a part      import { a } from "./motefx.js";
//               throw a("limit");                   throw __core().a("limit");
//
// Each use reads the getter, so an exported `let` stays live, and export.js may be imported before the core, as long
// as its modules use nothing of the core while they load. A second copy of a release exports the first copy's functions.

import { parseSync, transformSync } from "rolldown/utils";

export function linkToCore({ coreFile, release }) {
  const registered = `globalThis[Symbol.for("motefx@${release}")]`;
  return {
    name: "link-to-core",
    renderChunk(code, chunk, { sourcemap }) {
      const statements = parseSync(chunk.fileName, code).program.body;
      if (chunk.fileName !== coreFile) {
        const imports = statements.filter((each) => each.source?.value.endsWith(`/${coreFile}`));
        return imports.length ? readFromCore(code, imports, { registered, file: chunk.fileName, sourcemap }) : null;
      }
      if (chunk.imports.length) this.error(`${coreFile} must need no other script, but imports ${chunk.imports}.`);
      const publicNames = this.getModuleInfo(chunk.facadeModuleId).exports.toSorted();
      const exports = statements.filter(({ type }) => type === "ExportNamedDeclaration");
      return registerExports(code, exports, { registered, publicNames });
    },
  };
}

function registerExports(code, exports, { registered, publicNames }) {
  const getters = exports
    .flatMap(({ specifiers }) => specifiers)
    .map(({ local, exported }) => `get ${exported.name}() { return ${local.name}; }`);
  const ending = [
    `const __core = (${registered} ??= { ${getters.join(", ")} });`,
    ...publicNames.map((name) => `const __${name} = __core.${name}; export { __${name} as ${name} };`),
  ];
  return { code: [blankOut(code, exports), ...ending].join("\n"), map: null };
}

function readFromCore(code, imports, { registered, file, sourcemap }) {
  const uses = imports
    .flatMap(({ specifiers }) => specifiers)
    .map(({ local, imported }) => [local.name, `__core().${imported.name}`]);
  const message = `${file} needs its motefx.js. Import that too, and serve all of dist/ from the same release.`;
  const accessor = `
var __found;
function __core() {
  __found ??= ${registered};
  if (__found) return __found;
  throw Object.assign(new Error(${JSON.stringify(message)}), { name: "MoteFxError", code: "wasm-load" });
}`;
  // With the imports gone their names are globals, which `define` replaces wherever nothing shadows them.
  const options = { define: Object.fromEntries(uses), sourcemap: !!sourcemap };
  const result = transformSync(file, blankOut(code, imports) + accessor, options);
  if (result.errors.length) throw new AggregateError(result.errors, `Could not link ${file} to the core.`);
  return { code: result.code, map: result.map };
}

/** Spaces keep every other position, and so the source map. */
function blankOut(code, statements) {
  const blank = (text, { start, end }) =>
    text.slice(0, start) + text.slice(start, end).replace(/./g, " ") + text.slice(end);
  return statements.reduce(blank, code);
}
