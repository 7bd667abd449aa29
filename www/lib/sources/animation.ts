// An animated GIF, WebP or AVIF. `drawImage` gives only an <img>'s first frame, so the file is decoded again.

import type { Picture } from "../pictures/picture.js";
import { animatedPicture } from "./animated-image.js";

/** Resolves with nothing for a still, and wherever the file or a decoder cannot be had. */
export async function loadAnimation(url: string, signal: AbortSignal): Promise<Picture | undefined> {
  // These are nearly always still, and not worth a second request.
  if (!("ImageDecoder" in globalThis) || /(\.|image\/)(jpe?g|png|svg|bmp)\b/i.test(url)) return;
  let decoder: ImageDecoder | undefined;
  try {
    const { body, headers } = await fetch(url, { cache: "force-cache", signal });
    const named = /(?:\.|image\/)(gif|webp|avif|a?png)\b/i.exec(`${headers.get("content-type")} ${url}`)?.[1];
    if (!named || !body) return void body?.cancel();
    decoder = new ImageDecoder({ data: body, type: `image/${named.toLowerCase().replace("apng", "png")}` });
    decoder.completed.catch(() => {});
    await decoder.tracks.ready;
    if (decoder.tracks.selectedTrack?.animated) await decoder.completed;
    if ((decoder.tracks.selectedTrack?.frameCount ?? 0) > 1) return await animatedPicture(decoder);
  } catch {
    signal.throwIfAborted();
  }
  decoder?.close();
}
