// Gives a test's script or app React. A bundle has the development build, which has the warnings.

import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { ROOT } from "../fixtures.js";

export const VERSIONS = [18, 19];

/** For a browser, the core stays a file of its own, which finds its wasm in /dist/. */
export async function bundle(input, version, platform) {
  const installed = (name) => join(ROOT, "node_modules", version === 18 ? `${name}18` : name);
  const alias = {
    "motefx/react": join(ROOT, "dist/react.js"),
    ...(version === 18 && { react: installed("react"), "react-dom": installed("react-dom") }),
  };
  const core = {
    name: "core",
    resolveId: (id) => (id === "./motefx.js" ? { id: "/dist/motefx.js", external: "absolute" } : null),
  };
  const { output } = await build({
    input: join(ROOT, "tests/browser", input),
    platform,
    plugins: platform === "browser" ? [core] : [],
    transform: { define: { "process.env.NODE_ENV": '"development"' } },
    resolve: { alias },
    write: false,
    logLevel: "silent",
    output: { codeSplitting: false },
  });
  return output[0].code;
}

/** An app outside the checkout gets the checkout's React and its types. */
export function linkReact(app) {
  mkdirSync(join(app, "node_modules/@types"));
  for (const name of ["react", "react-dom", "@types/react", "@types/react-dom"])
    symlinkSync(join(ROOT, "node_modules", name), join(app, "node_modules", name), "junction");
}

/** The list grows as the page logs warnings and errors. */
export function warningsOf(page) {
  const warnings = [];
  const isWarning = (message) =>
    /error|warning/.test(message.type()) && !message.location().url.endsWith("favicon.ico");
  page.on("console", (message) => isWarning(message) && warnings.push(message.text()));
  return warnings;
}
