import { strToU8, zipSync } from "fflate";
import { effects } from "motefx";
import { fileOf, SAMPLE } from "../scene/files.js";
import { type Scene, shownPicture } from "../scene/scene.js";
import { LIBRARY, pictureName, shaderName, toHtml } from "./code.js";

async function fetchBytes(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not fetch ${url}: the server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** A site that is ready for any static host: the page, the library and the picture. */
export async function toZip(scene: Scene): Promise<Blob> {
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>motefx</title>
<body style="margin:0;background:${scene.backdrop === "light" ? "#fff" : "#060609"}">
${toHtml(scene)}
`;
  const files: Record<string, Uint8Array> = { "index.html": strToU8(page) };
  for (const layer of scene.layers) {
    const name = shaderName(scene, layer);
    if (name) files[name] = strToU8(layer.code ?? "");
  }
  // A file may be a model whatever its name, and the importer loads only if it is needed.
  const library = ["motefx.js", "motefx.wasm", "import.js", "import.wasm", "model.js", "model.wasm", "model-worker.js"];
  const lazy = scene.layers.filter(({ effect }) => effect !== "shader" && !(effect in effects));
  for (const name of new Set([...library, ...lazy.map(({ effect }) => `effects/${effect}.js`)]))
    files[LIBRARY + name] = await fetchBytes(LIBRARY + name);
  const [name, file] = [pictureName(scene), fileOf(shownPicture(scene))];
  if (name) files[name] = file ? new Uint8Array(await file.arrayBuffer()) : await fetchBytes(SAMPLE);
  // Pictures are compressed already, and trying again would hold up the page.
  return new Blob([zipSync(files, { level: 0 }) as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}
