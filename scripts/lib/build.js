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
import { basename, dirname, join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { catalogueModule, codeModule, effectModule, readCatalogue, remixModule } from "./catalogue.js";
import { announce, ROOT, runPackage } from "./shell.js";
import { standaloneOptions } from "./standalone.js";
import { buildWasm } from "./wasm.js";

export const DIST = join(ROOT, "dist");
/** `npm run dev` builds here, so that dist/ is always fit to ship. */
export const DEV_DIST = join(ROOT, "target", "dev");
const GENERATED = join(ROOT, "www", "generated");

/** What a page fetches for the Rust effects, and what a user's shader adds to that. */
export const DOWNLOADS = { core: ["motefx.js", "motefx.wasm"], shader: ["import.js", "import.wasm"] };

const MEDIABUNNY = "/*! Includes mediabunny (MPL-2.0, https://github.com/Vanilagy/mediabunny). */";
const ENCODERS = "/*! Includes gifenc (MIT, Matt DesLauriers) and fflate (MIT, Arjun Barrett). */";
const SCREENSHOT = "/*! Includes modern-screenshot (MIT, wxm). */";

/** Our users' bundlers read these. */
const BUNDLER_HINTS = { annotation: true, legal: false, jsdoc: false };

/** The source of each part that loads on first use, by its name in dist/. */
const PARTS = {
  burst: "www/lib/burst/launch.ts",
  capture: "www/lib/capture/index.ts",
  flipbook: "www/lib/sources/animated-image.ts",
  footage: "www/lib/sources/video-decoder.ts",
  formats: "www/lib/sources/format-errors.ts",
  gap: "www/lib/dissolve/collapse.ts",
  import: "www/lib/shaders/index.ts",
  ink: "www/lib/text/text-effects.ts",
  model: "www/lib/sources/model/index.ts",
  motion: "www/lib/motion/index.ts",
  photo: "www/lib/pictures/large-image.ts",
  sprites: "www/lib/layers/sprites.ts",
};

/** Keeps each part that loads on first use out of the core, under its name in dist/. */
const lazyParts = {
  name: "lazy-parts",
  resolveDynamicImport(id, importer) {
    const source = join(dirname(importer), id.replace(/\.js$/, ".ts"));
    const part = Object.keys(PARTS).find((name) => join(ROOT, PARTS[name]) === source);
    return { id: part ? `./${part}.js` : id, external: true };
  },
};

export function downloadKb(files) {
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(join(DIST, file)), { level: 9 }).length / 1000, 0);
}

/** A development build keeps names, source maps and the lines of its shaders. */
export async function buildPackage({ isDev = false } = {}) {
  const out = isDev ? DEV_DIST : DIST;
  if (!isDev) for (const folder of [out, GENERATED]) rmSync(folder, { recursive: true, force: true });
  for (const folder of [out, GENERATED]) mkdirSync(join(folder, "effects"), { recursive: true });

  announce("Compiling the engine and the importer");
  for (const [feature, file] of Object.entries({ engine: "motefx", shaders: "import", models: "model" }))
    buildWasm({ feature, wasmFile: join(out, `${file}.wasm`), scriptFolder: GENERATED, isDev });
  const catalogue = readCatalogue({ keepsLines: isDev });
  writeFileSync(join(GENERATED, "catalogue.ts"), catalogueModule(catalogue));
  writeFileSync(join(GENERATED, "code.ts"), codeModule(catalogue));
  writeFileSync(join(GENERATED, "remixes.ts"), remixModule(catalogue));
  for (const [name, code] of Object.entries(catalogue.sources))
    writeFileSync(
      join(GENERATED, "effects", `${name}-source.ts`),
      `export const code: string = ${JSON.stringify(code)};\n`,
    );
  writeFileSync(join(out, "parameters.json"), JSON.stringify(catalogue.effects, null, 2));

  announce("Bundling the package");
  // Imported late: on a fresh clone, set-up has only just installed it.
  const { build } = await import("rolldown");
  const bundle = (input, file, { plugins, transform, ...output } = {}) =>
    build({
      input,
      plugins,
      transform,
      makeAbsoluteExternalsRelative: false,
      output: { file: join(out, file), minify: !isDev, sourcemap: isDev, comments: false, ...output },
    });
  for (const name of catalogue.lazy) {
    const module = join(GENERATED, "effects", `${name}.ts`);
    writeFileSync(module, effectModule(catalogue, name));
    await bundle(module, `effects/${name}.js`);
  }
  await bundle(join(ROOT, "www/lib/element/index.ts"), "motefx.js", { plugins: [lazyParts], comments: BUNDLER_HINTS });
  for (const part of ["import", "model", "flipbook", "ink", "motion", "sprites", "burst", "gap", "formats", "photo"])
    await bundle(join(ROOT, PARTS[part]), `${part}.js`);
  await bundle(join(ROOT, PARTS.capture), "capture.js", { postBanner: SCREENSHOT });
  await bundle(join(ROOT, "www/lib/sources/model/worker.ts"), "model-worker.js", { format: "iife" });
  await bundle(join(ROOT, "www/lib/export/index.ts"), "export.js", { postBanner: MEDIABUNNY + ENCODERS });
  await bundle(join(ROOT, PARTS.footage), "footage.js", { postBanner: MEDIABUNNY });
  const standalone = { ...standaloneOptions(out), postBanner: MEDIABUNNY + ENCODERS + SCREENSHOT };
  await bundle(join(ROOT, "www/lib/standalone/index.ts"), "motefx.standalone.js", standalone);
  // The playground's zip takes these.
  const served = readdirSync(out, { recursive: true }).filter((file) => /\.(js|wasm)$/.test(file));
  writeFileSync(join(out, "files.json"), JSON.stringify(served.map((file) => file.replaceAll(sep, "/"))));
  if (isDev) return;

  await describePackage(catalogue);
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
  await build({ root: ROOT, logLevel: "warn" });
  // These are where copied code expects them, and what the playground puts in a zip.
  const filter = (path) => basename(path) !== "types";
  cpSync(DIST, join(ROOT, "site/motefx/dist"), { recursive: true, filter });
  // The examples keep their places beside dist/, and use GSAP and a font.
  for (const path of [
    "examples",
    "node_modules/@fontsource/unbounded/files/unbounded-latin-800-normal.woff2",
    "node_modules/@fontsource/unbounded/LICENSE",
    ...["index", "gsap-core", "CSSPlugin"].map((file) => `node_modules/gsap/${file}.js`),
  ])
    cpSync(join(ROOT, path), join(ROOT, "site/motefx", path), { recursive: true });
  cpSync(join(ROOT, "www/art/balloons.svg"), join(ROOT, "site/balloons.svg"));
}
