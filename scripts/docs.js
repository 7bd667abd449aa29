// Writes the generated parts of docs/. With --gallery, also the pictures, from dist/ as last built.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalogue, referencePage } from "./lib/catalogue.js";
import { renderSheet } from "./lib/sheet.js";
import { ROOT } from "./lib/shell.js";
import { setUpBuild } from "./lib/toolchain.js";

const MOMENTS = { explode: 1.75, bounce: 5.2 };

setUpBuild();
const catalogue = readCatalogue();
writeFileSync(join(ROOT, "docs/parameters.md"), referencePage(catalogue));
if (process.argv.includes("--gallery")) {
  for (const effect of Object.keys(catalogue.effects)) {
    const out = join(ROOT, "docs/images", `${effect}.jpg`);
    const picture = effect === "haze" ? join(ROOT, "www/art/desert.svg") : undefined;
    await renderSheet({ out, picture, wanted: [effect], size: [320, 200], times: [MOMENTS[effect] ?? 2], columns: 4 });
  }
}
