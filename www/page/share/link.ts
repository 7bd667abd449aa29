// A scene in a URL's fragment: JSON, deflated, in URL-safe Base64. Deflate's checksum shows a link that was cut short.

import { damaged, parseScene } from "../scene/parse.js";
import type { Scene } from "../scene/scene.js";

export const PREFIX = "#scene=";
/** Enough for a shader of a few thousand lines. */
export const MAX_LENGTH = 60_000;

export async function toFragment(scene: Scene): Promise<string> {
  const stream = new Blob([JSON.stringify(scene)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return (
    PREFIX +
    btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", "")
  );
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
