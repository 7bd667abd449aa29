// Serves the playground from its source, on a development build of the package that follows every change.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { DEV_DIST } from "./lib/build.js";
import { ROOT } from "./lib/shell.js";
import { setUpBuild } from "./lib/toolchain.js";

/** Vite itself follows the rest, which is the playground. */
const PACKAGE_SOURCE = /^(Cargo\.|(src|shaders|scripts.shaders|www.lib)[\\/])/;

/** In a process of its own, so that a mistake in the code ends only that build. */
async function build() {
  const child = spawn(process.execPath, [join(ROOT, "scripts/build.js"), "--dev"], { stdio: "inherit" });
  const [status] = await once(child, "exit");
  return status === 0;
}

setUpBuild();
await build();
const { createServer } = await import("vite");
const built = (file) => join(DEV_DIST, file);
/** The playground's zip takes the library from here, as it is on disk. */
const sendBuilt = ({ url }, response, next) =>
  readFile(built(new URL(url, "file:///").pathname)).then(
    (bytes) => response.end(bytes),
    () => next(),
  );
const server = await createServer({
  root: ROOT,
  clearScreen: false,
  plugins: [{ name: "library", configureServer: ({ middlewares }) => void middlewares.use("/motefx/dist", sendBuilt) }],
  resolve: {
    alias: [
      { find: /^motefx$/, replacement: built("motefx.js") },
      { find: "motefx/dist", replacement: DEV_DIST },
      { find: "motefx/export", replacement: built("export.js") },
      { find: "motefx/react", replacement: built("react.js") },
      { find: "motefx/parameters.json", replacement: built("parameters.json") },
    ],
  },
  server: {
    host: "127.0.0.1",
    port: Number(process.env.PORT ?? 5173),
    watch: { ignored: ["target", "dist", "site", "www/generated"].map((folder) => join(ROOT, folder, "**")) },
  },
});

let building = Promise.resolve();
let isQueued = false;
server.watcher.on("all", (_, path) => {
  if (isQueued || !PACKAGE_SOURCE.test(relative(ROOT, path))) return;
  isQueued = true;
  building = building.then(async () => {
    isQueued = false;
    if (!(await build())) return;
    server.moduleGraph.invalidateAll();
    server.ws.send({ type: "full-reload" });
  });
});
await server.listen();
console.log(`\nThe playground is at ${server.resolvedUrls.local[0]}`);
