import { buildPackage, buildSite } from "./lib/build.js";
import { ROOT } from "./lib/shell.js";
import { setUpBuild } from "./lib/toolchain.js";

setUpBuild();
await buildPackage();
await buildSite();
const { preview } = await import("vite");
const server = await preview({ root: ROOT, preview: { host: "127.0.0.1", port: Number(process.env.PORT ?? 5173) } });
console.log(`\nThe playground is at ${server.resolvedUrls.local[0]}`);
