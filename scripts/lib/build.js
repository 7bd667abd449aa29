import {
  appendFileSync,
  copyFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import {
  catalogueModule,
  constantsModule,
  documentModule,
  effectModule,
  glslModule,
  lazyEffects,
  lazyTablesModule,
  readCatalogue,
  remixModule,
  typesModule,
} from "./catalogue.js";
import { cratesOf, NOTICES_FILE, noticesText, packagesOf } from "./notices.js";
import { buildRustExample } from "./rust-example.js";
import { announce, ROOT, runPackage } from "./shell.js";
import { standInsModule, stylesheet } from "./stand-ins.js";
import { buildWasm } from "./wasm.js";

export const DIST = join(ROOT, "dist");
/** `npm run dev` builds here, so that dist/ is always fit to ship. */
export const DEV_DIST = join(ROOT, "target", "dev");
const GENERATED = join(ROOT, "www", "generated");
/** By the name of the crate's `bind-` feature. */
const WASM_FILES = {
  engine: "motefx.wasm",
  motion: "motion.wasm",
  shaders: "import.wasm",
  models: "model.wasm",
  scene: "scene.wasm",
};

/** What a page fetches for the first five effects, and what a user's shader adds to that. */
export const DOWNLOADS = { core: ["motefx.js", "motefx.wasm"], shader: ["import.js", "import.wasm"] };

export function downloadKb(files) {
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(join(DIST, file)), { level: 9 }).length / 1000, 0);
}

/** A development build keeps names, source maps and the lines of its shaders. */
export async function buildPackage({ isDev = false } = {}) {
  const out = isDev ? DEV_DIST : DIST;
  if (!isDev) for (const folder of [out, GENERATED]) rmSync(folder, { recursive: true, force: true });
  for (const folder of [out, GENERATED]) mkdirSync(join(folder, "effects"), { recursive: true });

  announce("Compiling the engine and the importer");
  for (const [feature, file] of Object.entries(WASM_FILES))
    buildWasm({ feature, wasmFile: join(out, file), scriptFolder: GENERATED, isDev });
  const catalogue = readCatalogue({ keepsLines: isDev });
  writeFileSync(join(GENERATED, "catalogue.ts"), catalogueModule(catalogue));
  writeFileSync(join(GENERATED, "constants.ts"), constantsModule(catalogue));
  writeFileSync(join(GENERATED, "types.ts"), typesModule(catalogue));
  writeFileSync(join(GENERATED, "document.ts"), documentModule(catalogue));
  writeFileSync(join(GENERATED, "lazy-tables.ts"), lazyTablesModule(catalogue));
  writeFileSync(join(GENERATED, "stand-ins.ts"), standInsModule(catalogue));
  writeFileSync(join(GENERATED, "remixes.ts"), remixModule(catalogue));
  for (const [name, code] of Object.entries(catalogue.sources))
    writeFileSync(
      join(GENERATED, "effects", `${name}-source.ts`),
      `export const code: string = ${JSON.stringify(code)};\n`,
    );
  writeFileSync(join(out, "parameters.json"), JSON.stringify(catalogue.effects, null, 2));

  const lazy = lazyEffects(catalogue);
  for (const name of lazy) writeFileSync(join(GENERATED, "effects", `${name}.ts`), effectModule(catalogue, name));
  mkdirSync(join(GENERATED, "glsl"), { recursive: true });
  // An effect's module has its own GLSL.
  for (const folder of Object.keys(catalogue.glsl).filter((name) => !lazy.includes(name)))
    writeFileSync(join(GENERATED, "glsl", `${folder}.ts`), glslModule(catalogue, folder));

  announce("Bundling the package");
  // Imported late: on a fresh clone, set-up has only just installed the bundler.
  const { bundlePackage } = await import("./bundle.js");
  const modules = await bundlePackage({ folder: out, wasmFiles: Object.values(WASM_FILES), isDev });
  writeFileSync(join(out, "motefx.css"), await stylesheet(catalogue));
  const features = Object.keys(WASM_FILES).map((feature) => `--features=bind-${feature}`);
  const works = [...packagesOf(modules), ...cratesOf("--no-default-features", ...features)];
  writeFileSync(join(out, NOTICES_FILE), noticesText(works));
  // The playground's zip takes these.
  const served = readdirSync(out, { recursive: true }).filter((file) => /\.(js|wasm|css|txt)$/.test(file));
  writeFileSync(join(out, "files.json"), JSON.stringify(served.map((file) => file.replaceAll(sep, "/"))));
  if (isDev) return;

  await describePackage(catalogue);
  const { llmsText } = await import("./manual/llms.js");
  writeFileSync(join(ROOT, "llms.txt"), llmsText(catalogue.effects));
  const sizes = (files) => files.map((file) => `${file} ${downloadKb([file]).toFixed(1)}`).join(", ");
  const [core, shader] = Object.values(DOWNLOADS).map(
    (files) => `${downloadKb(files).toFixed(1)} kB (${sizes(files)})`,
  );
  console.error(`Download with gzip -9: ${core}. A user's shader adds ${shader}.`);
}

/** Types, and the manifest that editors read. */
async function describePackage(catalogue) {
  const { manifest } = await import("./manifest.js");
  writeFileSync(join(DIST, "custom-elements.json"), JSON.stringify(manifest(catalogue), null, 2));
  runPackage("typescript/bin/tsc", ["-p", "www/lib"]);
  copyFileSync(join(ROOT, "www/lib/element/jsx.d.ts"), join(DIST, "types/lib/element/jsx.d.ts"));
  appendFileSync(join(DIST, "types/lib/element/index.d.ts"), 'import "./jsx.js";\n');
}

export async function buildSite() {
  announce("Building the site");
  const { build } = await import("vite");
  const { output } = await build({ root: ROOT, logLevel: "warn" });
  // These are where copied code expects them, and what the playground puts in a zip.
  const filter = (path) => basename(path) !== "types";
  cpSync(DIST, join(ROOT, "site/motefx/dist"), { recursive: true, filter });
  // The examples keep their places beside dist/, and use GSAP and a font.
  const borrowed = ["@fontsource/unbounded/files/unbounded-latin-800-normal.woff2", "gsap/dist/gsap.min.js"].map(
    (path) => `node_modules/${path}`,
  );
  for (const path of ["examples", ...borrowed])
    cpSync(join(ROOT, path), join(ROOT, "site/motefx", path), { recursive: true });
  buildRustExample();
  cpSync(join(ROOT, "www/art/balloons.svg"), join(ROOT, "site/balloons.svg"));
  const { buildManual } = await import("./manual/site.js");
  const chunks = [...output, ...(await buildManual(output))];
  const modules = [...chunks.flatMap(({ moduleIds = [] }) => moduleIds), ...borrowed.map((path) => join(ROOT, path))];
  // The site holds dist/ too, and the example in Rust.
  const notices = noticesText([...packagesOf(modules), ...cratesOf()], readFileSync(join(DIST, NOTICES_FILE), "utf8"));
  writeFileSync(join(ROOT, "site", NOTICES_FILE), notices);
}
