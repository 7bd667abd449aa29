// Writes the generated parts of docs/. With --gallery, also the pictures, from dist/ as last built.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalogue, referencePage } from "./lib/catalogue.js";
import { settingOf } from "./lib/gallery.js";
import { renderHero } from "./lib/hero.js";
import { looksOf, renderSheet } from "./lib/sheet.js";
import { ROOT } from "./lib/shell.js";
import { setUpBuild } from "./lib/toolchain.js";

setUpBuild();
const catalogue = readCatalogue();
writeFileSync(join(ROOT, "docs/parameters.md"), referencePage(catalogue));
if (process.argv.includes("--gallery")) {
  for (const effect of Object.keys(catalogue.effects)) {
    const tiles = looksOf([effect]).map(({ preset }) => ({
      effect,
      preset,
      label: preset || "default",
      ...settingOf(effect, preset),
    }));
    const columns = tiles.length % 3 ? 4 : 3;
    await renderSheet({ out: join(ROOT, "docs/images", `${effect}.jpg`), tiles, size: [320, 200], columns });
  }
  await renderHero(join(ROOT, "docs/images/hero.gif"));
}
