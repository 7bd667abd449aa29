// Bundles the package's scripts: the core, the React components, what loads on first use, the model's worker and the standalone script.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, normalize } from "node:path";
import { rolldown } from "rolldown";
import { linkToCore } from "./link-to-core.js";
import { licenceBanner } from "./notices.js";
import { exportRelease, markWasm, PLACEHOLDER, releaseOf } from "./release.js";
import { ROOT } from "./shell.js";
import { standaloneOptions } from "./standalone.js";

const source = (path) => join(ROOT, "www/lib", path);

const ENTRIES = {
  motefx: source("element/index.ts"),
  export: source("export/index.ts"),
  react: source("react/index.ts"),
};
/** linkToCore takes away the import that defines the tag, and a minifier may drop a directive, so these come last. */
const REACT_HEADER = '"use client";\nimport "./motefx.js";';
const WORKER = source("sources/model/worker.ts");
const STANDALONE = source("standalone/index.ts");
/** The features that load on first use, by their names in dist/. Anything under about 3 kB belongs in the core. */
const PARTS = {
  burst: source("burst/launch.ts"),
  capture: source("capture/index.ts"),
  footage: source("sources/video-decoder.ts"),
  import: source("shaders/index.ts"),
  model: source("sources/model/index.ts"),
  motion: source("motion/index.ts"),
  scene: source("scene/index.ts"),
};
const EFFECTS_FOLDER = join(ROOT, "www/generated/effects");

/**
 * Writes every script into `folder`, and marks them and the `wasmFiles` that are there as one release.
 * A development build keeps names and has source maps. Returns the modules that the scripts hold.
 */
export async function bundlePackage({ folder, wasmFiles, isDev }) {
  const wasmPaths = wasmFiles.map((name) => join(folder, name));
  const unmarked = [
    ...(await generate(splitOptions(), PLACEHOLDER, folder, isDev)),
    ...(await generate(workerOptions(), PLACEHOLDER, folder, isDev)),
  ];
  const release = releaseOf([...unmarked.map(({ text }) => text), ...wasmPaths.map((path) => readFileSync(path))]);
  for (const { path, text } of unmarked) write(path, text.replaceAll(PLACEHOLDER, release));
  for (const path of wasmPaths) markWasm(path, release);

  // Last, because it holds the wasm and the worker as they have just been written.
  const standalone = { input: { "motefx.standalone": STANDALONE }, ...standaloneOptions(folder, wasmFiles) };
  for (const { path, text } of await generate(standalone, release, folder, isDev)) write(path, text);
  return unmarked.flatMap(({ moduleIds }) => moduleIds);
}

function splitOptions() {
  let coreModules;
  const chunkOf = (id, graph) => {
    coreModules ??= findCoreModules(graph);
    return coreModules.has(id) ? "motefx" : null;
  };
  return {
    input: ENTRIES,
    external: ["react"],
    // The core also exports what the parts use of it, until linkToCore takes that away.
    preserveEntrySignatures: "allow-extension",
    plugins: [linkToCore({ coreFile: "motefx.js", release: PLACEHOLDER })],
    output: {
      codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf, debugName: "core" }] },
      chunkFileNames: chunkFileName,
      postBanner: (chunk) => (chunk.name === "react" ? REACT_HEADER : licenceBanner(chunk)),
      // Our users' bundlers read annotations.
      comments: { annotation: true, legal: false, jsdoc: false },
    },
  };
}

/** A worker cannot use the page's modules, and our users' bundlers copy its script as it is, so it stands alone. */
function workerOptions() {
  return { input: { "model-worker": WORKER }, output: { format: "iife" } };
}

/** What the entry imports, and whatever else of ours two parts share, which would otherwise be one more small file. */
function findCoreModules(graph) {
  const importedBy = (root) => {
    const found = new Set([root]);
    for (const id of found) for (const imported of graph.getModuleInfo(id).importedIds) found.add(imported);
    return [...found];
  };
  const ofParts = [ENTRIES.export, ENTRIES.react, ...Object.values(PARTS)]
    .flatMap(importedBy)
    .filter((id) => !packageOf(id));
  const shared = ofParts.filter((id, index) => ofParts.indexOf(id) !== index);
  return new Set([...importedBy(ENTRIES.motefx), ...shared]);
}

function chunkFileName({ isDynamicEntry, facadeModuleId, moduleIds }) {
  // Two parts share this library. They import it directly, so its hash is what keeps releases apart.
  if (!isDynamicEntry) return `${moduleIds.map(packageOf).find(Boolean) ?? "shared"}-[hash].js`;
  const name = partName(facadeModuleId);
  if (!name) throw new Error(`${facadeModuleId} is loaded with import(). Import it statically, or add it to PARTS.`);
  return `${name}.js`;
}

function partName(id) {
  const path = normalize(id);
  if (dirname(path) === EFFECTS_FOLDER) return `effects/${basename(path, ".ts")}`;
  return Object.keys(PARTS).find((name) => PARTS[name] === path);
}

function packageOf(id) {
  return /node_modules[\\/]([^\\/]+)/.exec(id)?.[1];
}

async function generate({ plugins = [], define, output, ...input }, release, folder, isDev) {
  const build = await rolldown({
    ...input,
    plugins: [exportRelease(partName, release), ...plugins],
    transform: { define: { MOTEFX_RELEASE: JSON.stringify(release), ...define } },
  });
  const common = { dir: folder, minify: !isDev, sourcemap: isDev, comments: false, postBanner: licenceBanner };
  const result = await build.generate({ ...common, ...output }).finally(() => build.close());
  return result.output.map((file) => ({
    path: join(folder, file.fileName),
    text: file.code ?? file.source,
    moduleIds: file.moduleIds ?? [],
  }));
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
