// A page that shows a scene fitted to the window. It holds its library and its files, since a page that is opened from
// disk may not read those beside it.

import { hasProgress } from "../document/layer.js";
import { isSequence, ratioOf, type Scene, solidBackdrop } from "../document/scene.js";
import type { Locate } from "../markup/assets.js";
import { SOUND_HEIGHT_PX, toMarkup } from "../markup/code.js";
import { needsStylesheet } from "../markup/fallback.js";
import type { Tag } from "../markup/tag.js";

export function toPage(scene: Scene, tag: Tag, locate: Locate, libraryFile: (name: string) => string): string {
  // Scrolling fades a light in as it arrives, and takes a picture apart as it leaves.
  const scrolls = scene.trigger === "scroll";
  const runs = scene.layers.map((layer) => hasProgress(layer) || isSequence(scene));
  const before = scrolls && runs.includes(false) ? "<p>Scroll down</p>\n" : "";
  const after = scrolls && runs.includes(true) ? "<p></p>\n" : "";
  const rules = needsStylesheet(tag) ? `<style>${libraryFile("motefx.css")}</style>\n` : "";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>motefx</title>
<style>
  body { margin: 0; background: ${solidBackdrop(scene)}; color: #888; font: 20px system-ui }
  audio { color-scheme: ${scene.backdrop === "light" ? "light" : "dark"} }
  main, p { display: grid; place-items: center; height: 100svh; margin: 0 }
  main > div { width: min(100%, ${Number(ratioOf(scene).toFixed(6))} * (100svh - ${tag.sound ? SOUND_HEIGHT_PX : 0}px)) }
</style>
${rules}${before}<main><div>
${toMarkup(tag, locate)}
</div></main>
${after}<script>${libraryFile("motefx.standalone.js")}</script>
`;
}
