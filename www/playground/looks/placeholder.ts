// What a tile shows until its look has been drawn, which takes a slow GPU many seconds: its colours, over its picture.

import { paletteOf } from "../document/palette.js";
import type { Scene } from "../document/scene.js";
import { shownSource } from "../document/shown.js";
import { thumbnailOf } from "../storage/files.js";

export async function showPlaceholder({ style }: HTMLElement, scene: Scene): Promise<void> {
  const { picture } = shownSource(scene);
  const colors = [...paletteOf(scene.layers[0]).values()].map(({ value }) => `${value.slice(0, 7)}80`);
  if (colors.length > 1) style.setProperty("--colors", colors.join());
  const url = picture && (await thumbnailOf(picture));
  style.setProperty("--picture", url ? `url("${url}")` : "none");
}
