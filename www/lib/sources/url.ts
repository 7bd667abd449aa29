import { quote } from "../common/errors.js";
import { bodyOf, request } from "../pictures/download.js";
import { loadImage, type Media, still } from "../pictures/picture.js";
import { loadAnimation } from "./animation.js";
import { loadFile } from "./file.js";
import { loadVideo } from "./video.js";

const VIDEO = /\.(mp4|m4v|webm|mov|ogv)([?#]|$)/i;
const MODEL = /\.obj([?#]|$)/i;

/** An element goes first, so that whatever a page may show needs no wider policy. The name only says which to try. */
export async function loadUrl(url: string, signal: AbortSignal): Promise<Media> {
  const name = quote(url);
  if (VIDEO.test(url)) return loadVideo(url, name, signal);
  const image = !MODEL.test(url) && (await loadImage(url, true, signal));
  const picture = image && (await still(name, image));
  if (picture) return (await loadAnimation(url, signal)) ?? picture;

  const response = await request(url, name, signal, () => loadImage(url, false, signal));
  if (response.headers.get("content-type")?.startsWith("video/")) {
    response.body?.cancel();
    return loadVideo(url, name, signal);
  }
  return loadFile(await bodyOf(response, name), name, signal);
}

/** Requests a picture that `loadUrl` will soon ask for. A browser shares one download among the elements that show it. */
export function preloadUrl(source: unknown, signal: AbortSignal = new AbortController().signal): void {
  const url = typeof source === "string" || source instanceof URL ? `${source}`.trim() : "";
  if (url && !VIDEO.test(url) && !MODEL.test(url)) loadImage(url, true, signal).catch(() => {});
}
