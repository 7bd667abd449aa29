import { appendFileSync, copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { catalogueModule, readCatalogue } from "./catalogue.js";
import { manifest } from "./manifest.js";
import { minify } from "./minify.js";
import { announce, ROOT, runPackage } from "./shell.js";
import { buildWasm } from "./wasm.js";

const DIST = join(ROOT, "dist");
const GENERATED = join(ROOT, "www", "generated");

const withoutDescriptions = (key, value) => (key === "description" ? undefined : value);

/** Writes dist/, and returns the kilobytes that a page downloads. */
export async function buildPackage() {
  for (const folder of [DIST, GENERATED]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
  }
  announce("Compiling the engine");
  buildWasm(join(DIST, "motefx.wasm"), join(GENERATED, "glue"));
  buildWasm(join(DIST, "import.wasm"), join(GENERATED, "import-glue"), ["import"]);
  const catalogue = readCatalogue();
  writeFileSync(join(GENERATED, "catalogue.ts"), catalogueModule(catalogue));
  writeFileSync(join(DIST, "parameters.json"), JSON.stringify(catalogue, null, 2));
  writeFileSync(join(DIST, "custom-elements.json"), JSON.stringify(manifest(catalogue), null, 2));

  announce("Bundling the package");
  // Imported late: on a fresh clone, set-up has only just installed it.
  const { build } = await import("rolldown");
  const lazyImporter = {
    name: "lazy-importer",
    resolveId: (id) => (id.endsWith("import/index.js") ? { id: "./import.js", external: true } : null),
  };
  const { output } = await build({
    input: join(ROOT, "www/element/index.ts"),
    plugins: [lazyImporter],
    makeAbsoluteExternalsRelative: false,
    write: false,
  });
  await build({ input: join(ROOT, "www/import/index.ts"), output: { file: join(DIST, "import.js"), minify: true } });
  writeFileSync(join(DIST, "motefx.js"), await minify(output[0].code, JSON.stringify(catalogue, withoutDescriptions)));
  const banner =
    "/*! Includes mediabunny (MPL-2.0, https://github.com/Vanilagy/mediabunny) and gifenc (MIT, Matt DesLauriers). */";
  const exporter = { file: join(DIST, "export.js"), minify: true, comments: false, postBanner: banner };
  await build({ input: join(ROOT, "www/export/index.ts"), output: exporter });
  runPackage("typescript/bin/tsc", ["-p", "www/element"]);
  copyFileSync(join(ROOT, "www/element/jsx.d.ts"), join(DIST, "types/element/jsx.d.ts"));
  appendFileSync(join(DIST, "types/element/index.d.ts"), 'import "./jsx.js";\n');

  const [script, wasm] = ["motefx.js", "motefx.wasm"].map(
    (file) => gzipSync(readFileSync(join(DIST, file)), { level: 9 }).length / 1000,
  );
  console.error(
    `Download with gzip -9: ${(script + wasm).toFixed(1)} kB (script ${script.toFixed(1)}, wasm ${wasm.toFixed(1)})`,
  );
  return script + wasm;
}

export async function buildSite() {
  announce("Building the site");
  const { build } = await import("vite");
  await build({ root: ROOT, logLevel: "warn" });
  // These are where copied code expects them, and what the playground puts in a zip.
  for (const name of ["motefx.js", "motefx.wasm", "import.js", "import.wasm"])
    cpSync(join(DIST, name), join(ROOT, "site/motefx/dist", name));
  cpSync(join(ROOT, "www/art/balloons.svg"), join(ROOT, "site/balloons.svg"));
}
