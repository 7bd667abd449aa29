// Reads a scene with the library's own reader, as one that the playground can edit.

import { readScene } from "../../generated/scene.js";
import { fileIn, newId, pictureIn, putIn, type Scene, slotsOf } from "./scene.js";

const UNCHANGED = "Nothing has been changed.";

export function damaged(why: string): Error {
  return new Error(`This scene is damaged: ${why}. ${UNCHANGED}`);
}

/** Only web addresses: anything else could run script or read a local file. */
export function webAddress(text: string): string | undefined {
  return URL.canParse(text) && /^https?:$/.test(new URL(text).protocol) ? new URL(text).href : undefined;
}

/** Takes every format, and gives the present one. */
export function parseScene(json: string | Uint8Array): Scene {
  try {
    return sortAddresses(readScene(typeof json === "string" ? new TextEncoder().encode(json) : json));
  } catch (cause) {
    throw new Error(`${(cause as Error).message} ${UNCHANGED}`, { cause });
  }
}

/** Nothing lies beside a scene here. So a picture that did becomes a file, which may be missing, and one on the web does not. */
function sortAddresses(scene: Scene): Scene {
  for (const slot of slotsOf(scene)) {
    const picture = pictureIn(scene, slot);
    const file = fileIn(scene, slot);
    const url = picture?.kind === "url" ? picture.url : file?.data ? undefined : file?.url;
    if (url === undefined) continue;
    const address = webAddress(url);
    if (address) putIn(scene, slot, { ...(!file && picture), kind: "url", url: address });
    else if (!file) putIn(scene, slot, { kind: "file", id: fileAt(scene, url) });
  }
  return scene;
}

function fileAt({ files }: Scene, url: string): string {
  const known = files.find((file) => file.url === url);
  if (known) return known.id;
  const id = newId();
  files.push({ id, name: fileNameOf(url), url });
  return id;
}

/** The last part of a relative address. */
export function fileNameOf(url: string): string {
  const name = url
    .replace(/[?#].*/s, "")
    .split("/")
    .at(-1) as string;
  return (new URLSearchParams(`=${name.replace(/[+&]/g, encodeURIComponent)}`).get("") as string).slice(0, 1000);
}
