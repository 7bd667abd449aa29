// An <img> is decoded when it is first drawn, which for a photo holds a frame up. Its file can be decoded off the main thread.

import { decodeFile } from "../pictures/image-file.js";
import type { Media } from "../pictures/picture.js";

/** A smaller one takes a few milliseconds. */
const SLOW_PIXELS = 1e6;

/** Nothing if that is not worth it. */
export function decodeAhead({ drawable, width = 0, height = 0 }: Media): Promise<ImageBitmap | undefined> | undefined {
  const image = drawable as HTMLImageElement | undefined;
  if (image?.localName !== "img" || width * height < SLOW_PIXELS || /^$|(\.|image\/)svg/i.test(image.currentSrc))
    return;
  return decodeFile(image);
}
