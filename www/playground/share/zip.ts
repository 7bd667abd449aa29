import { strFromU8, strToU8, zipSync } from "fflate";
import { toDataUrl } from "../common/dom.js";
import type { Scene } from "../document/scene.js";
import { type Asset, Assets } from "../markup/assets.js";
import { LIBRARY } from "../markup/code.js";
import { markupOf } from "../markup/describe.js";
import { assetsOf } from "../markup/tag.js";
import { embedOf } from "./embed.js";
import { toPage } from "./page.js";

async function fetchBlob(url: string): Promise<Blob> {
  const response = await fetch(url).catch(() => undefined);
  const blob = response?.ok && (await response.blob().catch(() => undefined));
  if (blob) return blob;
  throw new Error(
    `Could not load ${url}. ${response?.ok === false ? `The server answered ${response.status}.` : "Check the connection."}`,
  );
}

/** A page that opens anywhere, and beside it all that any of the copied code needs. */
export async function toZip(scene: Scene, sceneName: string): Promise<Blob> {
  const assets = new Assets(scene);
  const tag = markupOf(scene, scene.trigger, assets);
  // Its files are among the markup's.
  const embed = embedOf(scene, sceneName, assets);
  const files: Record<string, Uint8Array> = { [embed.name]: strToU8(embed.json) };
  const inlined = new Map<Asset, string>();
  const add = async (name: string, blob: Blob): Promise<void> => {
    files[name] = new Uint8Array(await blob.arrayBuffer());
  };
  const library: string[] = JSON.parse(await (await fetchBlob(`${LIBRARY}files.json`)).text());
  await Promise.all([
    ...library.map(async (name) => add(LIBRARY + name, await fetchBlob(LIBRARY + name))),
    ...assetsOf(tag).map(async (asset) => {
      const blob = await fetchBlob(asset.url);
      inlined.set(asset, await toDataUrl(blob));
      if (asset.name) await add(asset.name, blob);
    }),
  ]);
  const script = strFromU8(files[`${LIBRARY}motefx.standalone.js`] as Uint8Array);
  const page = toPage(scene, tag, (asset) => inlined.get(asset) as string, script);
  // Pictures are compressed already, and trying again would hold up the page.
  const zip = zipSync({ "index.html": strToU8(page), ...files }, { level: 0 });
  return new Blob([zip as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}
