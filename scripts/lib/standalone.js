// Builds the classic script that holds the whole library.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./shell.js";

const ownFiles = {
  name: "own-files",
  resolveId: (id) => (id.endsWith("/dist-files.js") ? join(ROOT, "www/lib/standalone/dist-files.ts") : null),
};

/** A classic script is read in its page's encoding, and may be pasted between script tags. */
const safeInAnyPage = {
  name: "safe-in-any-page",
  generateBundle(_, bundle) {
    const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const chunk of Object.values(bundle))
      chunk.code &&= chunk.code.replace(/[\u0080-\uffff]|<(?=\/script|!--)/gi, escaped);
  },
};

/** The bundler's options, given the folder in which the rest has been built. */
export function standaloneOptions(folder, wasmFiles) {
  const files = [...wasmFiles, "model-worker.js"].map((name) => [name, readFileSync(join(folder, name), "base64")]);
  const define = { DIST_FILES: JSON.stringify(Object.fromEntries(files)), "import.meta.url": '"motefx:/"' };
  return { plugins: [ownFiles, safeInAnyPage], define, output: { format: "iife", codeSplitting: false } };
}
