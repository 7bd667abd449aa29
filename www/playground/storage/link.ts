// A scene in a URL's fragment: JSON, deflated, in URL-safe Base64. Deflate's checksum shows a link that was cut short.

import { strToU8, zlibSync } from "fflate";
import { damaged, parseScene } from "../document/parse.js";
import { filesInUse, type Scene } from "../document/scene.js";

export const PREFIX = "#scene=";
/** Enough for a shader of a few thousand lines. */
export const MAX_LENGTH = 60_000;

/** A link has what shows, and nothing that was put aside. Equal scenes give equal text. */
export function linkedText(scene: Scene): string {
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const layers = scene.layers.map((layer) => ({ ...layer, earlier: undefined, tuned: undefined, spare: undefined }));
  return JSON.stringify({ ...scene, files: filesInUse(scene), layers }, sorted);
}

/** At once, since Safari lets only the click itself write to the clipboard. */
export function toFragment(scene: Scene): string {
  const bytes = Array.from(zlibSync(strToU8(linkedText(scene))), (byte) => String.fromCharCode(byte));
  return PREFIX + btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<Scene> {
  if (fragment.length > MAX_LENGTH) throw damaged(`the link is past the limit of ${MAX_LENGTH} characters`);
  let json: string;
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    json = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  } catch {
    throw damaged("the link is incomplete or has been altered");
  }
  return parseScene(json);
}
