// What makes the zip's motefx folder a package that npm installs, besides the files that a page loads.
// The types are some 200 small files, so they come in this one script, which loads with the first zip.

import licence from "../../../LICENSE?raw";
import ours from "../../../package.json" with { type: "json" };

const ROOT = "../../../";

const built = import.meta.glob("../../../dist/{types/**/*,custom-elements.json,parameters.json}", {
  query: "?raw",
  import: "default",
  eager: true,
});

// For a folder, npm would run our build and install the tools for it.
const { scripts, devDependencies, overrides, engines, ...manifest } = ours;

/** By their paths in the folder. */
export const packageFiles: Record<string, string> = {
  "package.json": `${JSON.stringify({ ...manifest, files: ["dist"] }, null, 2)}\n`,
  LICENSE: licence,
  // Most projects have git ignore every folder of this name, and a clone would then not build.
  ".gitignore": "!dist\n",
  ...Object.fromEntries(Object.entries(built).map(([path, text]) => [path.slice(ROOT.length), text])),
};
