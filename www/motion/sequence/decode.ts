// An <img> is decoded when it is first drawn, which for a photo holds a frame up. Its file can be decoded off the main thread.

import type { Picture } from "../../element/source/picture.js";

/** A smaller one takes a few milliseconds. */
const SLOW_PIXELS = 1e6;

/** Nothing if that is not worth it. It resolves with nothing if the file cannot be had, and the <img> then serves. */
export function decodeAhead({ drawable, width, height }: Picture): Promise<ImageBitmap | undefined> | undefined {
  const url =
    (drawable as Partial<HTMLImageElement> | undefined)?.localName === "img" &&
    (drawable as HTMLImageElement).currentSrc;
  if (!url || width * height < SLOW_PIXELS || /(\.|image\/)svg/i.test(url)) return;
  const decode = async (): Promise<ImageBitmap | undefined> => {
    const file = await (await fetch(url, { cache: "force-cache" })).blob();
    return file.type.includes("svg") ? undefined : createImageBitmap(file);
  };
  return decode().catch(() => undefined);
}
