// A scene as a file with its pictures beside it, and the two lines that play it.

import type { Scene } from "../document/scene.js";
import { type Asset, type Assets, stemOf } from "../markup/assets.js";
import type { Tag } from "../markup/tag.js";
import { published } from "./published.js";

export interface Embed {
  /** Of the scene's file. */
  name: string;
  json: string;
  assets: Asset[];
  tag: Tag;
}

/** What the names of a scene's own files start with. */
export function sceneStem(sceneName: string): string {
  return stemOf(`${sceneName}.`).toLowerCase() || "scene";
}

export function embedOf(scene: Scene, sceneName: string, assets: Assets): Embed {
  const name = `${sceneStem(sceneName)}.motefx.json`;
  const shown = published(scene);
  const beside = shown.files.map((file) => assets.ofFile(file) as Asset);
  const files = shown.files.map((file, index) => ({ ...file, url: beside[index]?.name }));
  const json = JSON.stringify({ ...shown, files }, null, 2);
  // A visitor needs a way to start a sound, and to stop it.
  const controls = shown.sound !== null && { controls: true as const };
  return { name, json, assets: beside, tag: { name: "mote-fx", attributes: { scene: name, ...controls } } };
}
