// A browser decodes an <img> when it is drawn, which for a large photo holds the page up for a tenth of a
// second or more. Its file can be decoded off the main thread, for the first frames.

import { delay } from "../common/waiting.js";
import { decodeFile } from "./image-file.js";

/** A bitmap of 12 megapixels takes 48 MB, so it is let go after `MOST_MS`, or after this if another is waiting. */
const LEAST_MS = 400;
const MOST_MS = 5000;

/** Each holds one bitmap at a time, and resolves with a function that lets it go. */
const lanes = [0, 1].map(async () => (): void => {});

export async function decodedAhead<Picture>(picture: Picture, image: HTMLImageElement): Promise<Picture> {
  let bitmap: ImageBitmap | undefined;
  const letGo = (): void => {
    bitmap = undefined;
  };
  const decoded = (async (): Promise<void> => {
    (await lanes.shift())?.();
    bitmap = await decodeFile(image);
    setTimeout(letGo, MOST_MS);
  })();
  lanes.push(decoded.then(() => delay(bitmap ? LEAST_MS : 0)).then(() => letGo));
  await decoded;
  return {
    ...picture,
    get drawable() {
      return bitmap ?? image;
    },
  };
}
