// What to do with the copied code, and where the zip's files go.

import { make } from "../common/dom.js";
import type { Scene } from "../document/scene.js";
import { compiledOf } from "../document/shaders.js";
import { missingFiles } from "../document/shown.js";

export const LANGUAGES = ["HTML", "React", "Scene file"] as const;
export type Language = (typeof LANGUAGES)[number];

/** `names` are of the files that the code needs, other than the library. */
export function stepsFor(language: Language, names: string[], hasCard: boolean): HTMLElement[] {
  const files = names.map((name) => `\`${name}\``);
  const steps = language === "React" ? reactSteps(files) : pageSteps(language, files);
  if (hasCard) steps.push("Put your own card or button in place of the sample, and remove the tag's `style`.");
  // Names are between backticks, and have none of their own.
  const partsOf = (step: string): (Node | string)[] =>
    step.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
  return steps.map((step) => make("li", {}, ...partsOf(step)));
}

function listOf(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

function pageSteps(language: Language, files: string[]): string[] {
  return [
    `Download the zip, and put its ${listOf(["`motefx` folder", ...files])} in the same folder as your page.`,
    "Paste the code into the page. It needs a web server, and shows no effect in a page that is opened from disk. The zip's own `index.html` opens with a double click.",
    ...(language === "Scene file"
      ? ["To change the effect later, replace the scene file. The code stays as it is."]
      : []),
  ];
}

function reactSteps(files: string[]): string[] {
  const served = `Put ${listOf(files)} in your \`public\` folder. The code's addresses start with \`/\`, so they work on every route.`;
  return [
    "Download the zip, put its `motefx` folder beside your `package.json`, and run `npm install ./motefx`. Keep the folder there, and commit it.",
    ...(files.length ? [served] : []),
    "Save the code as `Effect.tsx` or `Effect.jsx`, and use `<Effect />`.",
  ];
}

/** How the code differs from what the user may expect. */
export function cautionFor(scene: Scene): string {
  const [missing] = missingFiles(scene);
  if (missing)
    return `"${missing.name.slice(0, 100)}" is not on this device, so it is left out, as it is in the preview.`;
  if (scene.layers.some((layer) => layer.effect === "shader" && !compiledOf(layer)))
    return "A shader that is not running is left out, as it is in the preview.";
  const hasDraft = scene.layers.some(({ draft }) => draft !== undefined);
  return hasDraft ? "The code in the editor has not compiled, so this has the last that did, as the preview does." : "";
}
