import { buildPackage, buildSite } from "./lib/build.js";
import { setUpBuild } from "./lib/toolchain.js";

const isDev = process.argv.includes("--dev");
setUpBuild();
await buildPackage({ isDev });
if (!isDev && !process.argv.includes("--package")) await buildSite();
