import { buildPackage, buildSite } from "./lib/build.js";
import { setUpBuild } from "./lib/toolchain.js";

setUpBuild();
await buildPackage();
if (!process.argv.includes("--package")) await buildSite();
