// A poster: a scene's first frame as a small file, which a page shows until the effect runs and wherever it cannot.

import { solidLayer } from "../document/inactive-notes.js";
import { ratioOf, type Scene } from "../document/scene.js";
import type { Asset, Assets } from "../markup/assets.js";
import { withCopy } from "../markup/build.js";
import { onBackdrop, readStill } from "./render.js";

/** It has to arrive well before the effect does, and is seen only for a moment. */
const LONG_SIDE_PX = 1280;
const QUALITY = 0.8;

const TYPES = { jpg: "image/jpeg", webp: "image/webp", png: "image/png" };

const drawn = new WeakMap<Scene, Promise<Blob>>();

/** Safari cannot write a WebP. */
function endingOf(scene: Scene): keyof typeof TYPES {
  if (scene.backdrop !== "checked" || solidLayer(scene)) return "jpg";
  const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  return canvas.toDataURL(TYPES.webp).includes(TYPES.webp) ? "webp" : "png";
}

/** `stem` is the scene's, so that a site can have several. */
export function posterAsset(scene: Scene, stem: string, assets: Assets): Asset {
  return assets.named({ url: "poster:", name: `${stem}-poster.${endingOf(scene)}`, draw: () => posterOf(scene) });
}

/** Each version of a scene is drawn once. */
export function posterOf(scene: Scene): Promise<Blob> {
  const poster = drawn.get(scene) ?? draw(scene);
  drawn.set(scene, poster);
  poster.catch(() => drawn.delete(scene));
  return poster;
}

async function draw(scene: Scene): Promise<Blob> {
  const width = Math.round(LONG_SIDE_PX * Math.min(ratioOf(scene), 1));
  const size = { width, height: Math.round(width / ratioOf(scene)) };
  const still = await withCopy((show) => show(scene).snapshot({ ...size, time: 0 }));
  const context = await readStill(still, "The first frame is empty, so a poster would show nothing.");
  const ending = endingOf(scene);
  const canvas = ending === "jpg" ? onBackdrop(context, scene) : context.canvas;
  return canvas.convertToBlob({ type: TYPES[ending], quality: QUALITY });
}
