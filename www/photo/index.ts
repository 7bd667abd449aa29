// dist/photo.js: a browser decodes an <img> when it is drawn, which for a large photo holds the page up for a tenth of a
// second or more. Its file can be decoded off the main thread, for the first frames.

/** A bitmap of 12 megapixels takes 48 MB, so only a few are held, and not for long. */
const [MOST_HELD, HELD_MS] = [2, 5000];

let held = 0;

/** It never downloads the file again, so only one from the page's own origin is decoded. */
export async function decodedAhead<Picture>(picture: Picture, image: HTMLImageElement): Promise<Picture> {
  const url = image.currentSrc;
  if (held >= MOST_HELD || new URL(url).origin !== location.origin) return picture;
  held++;
  let bitmap = await decode(url).catch(() => undefined);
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

async function decode(url: string): Promise<ImageBitmap | undefined> {
  const file = await (await fetch(url, { cache: "only-if-cached", mode: "same-origin" })).blob();
  // An SVG has to stay a vector.
  return file.type.includes("svg") ? undefined : createImageBitmap(file);
}
