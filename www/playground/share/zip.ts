import { strFromU8, strToU8, zipSync } from "fflate";
import { toDataUrl } from "../common/dom.js";
import { loadScript } from "../common/messages.js";
import type { Scene } from "../document/scene.js";
import { type Asset, Assets } from "../markup/assets.js";
import { LIBRARY } from "../markup/code.js";
import { markupOf } from "../markup/describe.js";
import { withPoster } from "../markup/fallback.js";
import { assetsOf } from "../markup/tag.js";
import { embedOf, sceneStem } from "./embed.js";
import { toPage } from "./page.js";
import { posterAsset } from "./poster.js";

async function fetchBlob(url: string): Promise<Blob> {
  const response = await fetch(url).catch(() => undefined);
  const blob = response?.ok && (await response.blob().catch(() => undefined));
  if (blob) return blob;
  throw new Error(
    `Could not load ${url}. ${response?.ok === false ? `The server answered ${response.status}.` : "Check the connection."}`,
  );
}

/** A page that opens anywhere, and beside it all that any of the copied code needs. */
export async function toZip(scene: Scene, sceneName: string, hasPoster: boolean): Promise<Blob> {
  const assets = new Assets(scene);
  const markup = markupOf(scene, scene.trigger, assets);
  // Its files are among the markup's.
  const embed = embedOf(scene, sceneName, assets);
  const poster = hasPoster ? posterAsset(scene, sceneStem(sceneName), assets) : undefined;
  const tag = withPoster(markup, poster);
  const files: Record<string, Uint8Array> = { [embed.name]: strToU8(embed.json) };
  const inlined = new Map<Asset, string>();
  const add = async (name: string, blob: Blob): Promise<void> => {
    files[name] = new Uint8Array(await blob.arrayBuffer());
  };
  const library: string[] = JSON.parse(await (await fetchBlob(`${LIBRARY}files.json`)).text());
  const { packageFiles } = await loadScript("The package", () => import("./package-files.js"));
  for (const [path, text] of Object.entries(packageFiles)) files[`motefx/${path}`] = strToU8(text);
  // The scene file's code may have a poster where the page has none.
  const needed = new Set([...assetsOf(tag), ...(poster ? [poster] : [])]);
  await Promise.all([
    ...library.map(async (name) => add(LIBRARY + name, await fetchBlob(LIBRARY + name))),
    ...[...needed].map(async (asset) => {
      const blob = await (asset.draw?.() ?? fetchBlob(asset.url));
      inlined.set(asset, await toDataUrl(blob));
      if (asset.name) await add(asset.name, blob);
    }),
  ]);
  const libraryFile = (name: string): string => strFromU8(files[LIBRARY + name] as Uint8Array);
  const page = toPage(scene, tag, (asset) => inlined.get(asset) as string, libraryFile);
  // Pictures are compressed already, and trying again would hold up the page.
  const zip = zipSync({ "index.html": strToU8(page), ...files }, { level: 0 });
  return new Blob([zip as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}
