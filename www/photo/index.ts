// dist/photo.js: a browser decodes an <img> when it is drawn, which for a large photo holds the page up for a tenth of a
// second or more. Its file can be decoded off the main thread, for the first frames.

import { decodeFile } from "./file.js";

/** A bitmap of 12 megapixels takes 48 MB, so only a few are held, and not for long. */
const [MOST_HELD, HELD_MS] = [2, 5000];

let held = 0;

export async function decodedAhead<Picture>(picture: Picture, image: HTMLImageElement): Promise<Picture> {
  if (held >= MOST_HELD) return picture;
  held++;
  let bitmap = await decodeFile(image);
  setTimeout(
    () => {
      held--;
      bitmap = undefined;
    },
    bitmap ? HELD_MS : 0,
  );
  return {
    ...picture,
    get drawable() {
      return bitmap ?? image;
    },
  };
}
