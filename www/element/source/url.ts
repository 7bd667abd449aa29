import { failure, type MoteFxError, quote } from "../errors.js";
import { checkFileSize, loadFile } from "./file.js";
import { loadImage, type Picture, still } from "./picture.js";
import { loadVideo } from "./video.js";

export function needsCors(name: string): MoteFxError {
  const fix = "Serve it with Access-Control-Allow-Origin, or from this origin.";
  return failure("source-cors", `${name} comes from another origin without CORS, so its pixels cannot be read. ${fix}`);
}

/** An <img> goes first, so that whatever a page may show needs no wider policy. A fetch can say why it failed. */
export async function loadUrl(url: string, signal: AbortSignal): Promise<Picture> {
  const name = quote(url);
  if (/\.(mp4|m4v|webm|mov|ogv)([?#]|$)/i.test(url)) return loadVideo(url, name, signal);
  const image = await loadImage(url, true, signal);
  if (image) return still(name, image);

  // A plain <img> may have left a reply without CORS headers in the cache.
  const response = await fetch(url, { cache: "reload", signal }).catch(() => undefined);
  if (!response) {
    if (await loadImage(url, false, signal)) throw needsCors(name);
    throw failure(
      "source-fetch",
      `Could not load ${name}. Check the address, the connection, CORS and any img-src policy.`,
    );
  }
  if (!response.ok)
    throw failure("source-fetch", `Could not load ${name}: the server answered ${response.status}. Check the address.`);
  if (response.headers.get("content-type")?.startsWith("video/")) {
    response.body?.cancel();
    return loadVideo(url, name, signal);
  }
  checkFileSize(name, Number(response.headers.get("content-length")));
  return loadFile(await response.blob(), name, signal);
}
