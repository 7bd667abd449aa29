// Bundles a test's script with React 18 or 19, in its development build, which has the warnings.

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

/** The list grows as the page logs warnings and errors. */
export function warningsOf(page) {
  const warnings = [];
  const isWarning = (message) =>
    /error|warning/.test(message.type()) && !message.location().url.endsWith("favicon.ico");
  page.on("console", (message) => isWarning(message) && warnings.push(message.text()));
  return warnings;
}
