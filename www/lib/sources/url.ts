import { quote } from "../common/errors.js";
import { bodyOf, request } from "../pictures/download.js";
import { loadImage, type Media, still } from "../pictures/picture.js";
import { loadAnimation } from "./animation.js";
import { loadFile } from "./file.js";
import { loadVideo } from "./video.js";

/** An element goes first, so that whatever a page may show needs no wider policy. The name only says which to try. */
export async function loadUrl(url: string, signal: AbortSignal): Promise<Media> {
  const name = quote(url);
  if (/\.(mp4|m4v|webm|mov|ogv)([?#]|$)/i.test(url)) return loadVideo(url, name, signal);
  const image = !/\.obj([?#]|$)/i.test(url) && (await loadImage(url, true, signal));
  const picture = image && (await still(name, image));
  if (picture) return (await loadAnimation(url, signal)) ?? picture;

  const response = await request(url, name, signal, () => loadImage(url, false, signal));
  if (response.headers.get("content-type")?.startsWith("video/")) {
    response.body?.cancel();
    return loadVideo(url, name, signal);
  }
  return loadFile(await bodyOf(response, name), name, signal);
}
