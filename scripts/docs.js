import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalogue, referencePage } from "./lib/catalogue.js";
import { ROOT } from "./lib/shell.js";
import { setUpBuild } from "./lib/toolchain.js";

setUpBuild();
writeFileSync(join(ROOT, "docs/parameters.md"), referencePage(readCatalogue()));
