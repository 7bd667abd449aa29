// An animated GIF, PNG, WebP or AVIF. `drawImage` gives only an <img>'s first frame, so the file is decoded again.

import { RESPONSE_MS, waitAtMost, waitFor } from "../common/waiting.js";
import type { Picture } from "../pictures/picture.js";
import { animatedPicture } from "./animated-image.js";

/** By how a file begins, in Latin-1. */
const TYPES = { gif: /^GIF8/, png: /^.PNG/, webp: /^RIFF.{4}WEBP/s, avif: /^.{4}ftypavi/s };

/** Resolves with nothing for a still, and wherever the file or a decoder cannot be had. */
export async function loadAnimation(file: string | Blob, signal: AbortSignal): Promise<Picture | undefined> {
  // These cannot move, and are not worth a second request.
  if (!("ImageDecoder" in globalThis) || /(\.|image\/)(jpe?g|svg|bmp)\b/i.test(`${file}`.slice(0, 2000))) return;
  const reading = new AbortController();
  let decoder: ImageDecoder | undefined;
  const readHeader = async (): Promise<void> => {
    const body =
      typeof file === "string"
        ? (await fetch(file, { cache: "force-cache", signal: reading.signal })).body
        : file.stream();
    const [head, data] = (body as ReadableStream<Uint8Array<ArrayBuffer>>).tee();
    const text = new TextDecoder("latin1").decode((await head.getReader().read()).value?.subarray(0, 16));
    const [type] = Object.entries(TYPES).find(([, start]) => start.test(text)) ?? [];
    if (!type) return;
    decoder = new ImageDecoder({ data, type: `image/${type}` });
    decoder.completed.catch(() => {});
    await decoder.tracks.ready;
  };
  try {
    await waitAtMost(RESPONSE_MS, readHeader(), signal);
    if (decoder?.tracks.selectedTrack?.animated) await waitFor(decoder.completed, signal);
    if (decoder && (decoder.tracks.selectedTrack?.frameCount ?? 0) > 1) return await animatedPicture(decoder);
  } catch {
    // It shows as a still.
  }
  reading.abort();
  decoder?.close();
  signal.throwIfAborted();
}
