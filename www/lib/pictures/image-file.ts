/** Those whose file is gone. To ask for it would log an error. */
export const withRevokedUrl = new WeakSet<HTMLImageElement>();

/** Decodes an <img>'s file off the main thread. Nothing if the file cannot be had, and the <img> then serves. */
export async function decodeFile(image: HTMLImageElement): Promise<ImageBitmap | undefined> {
  if (withRevokedUrl.has(image)) return;
  const url = image.currentSrc;
  // Only for the page's own origin can a request be kept from ever downloading it again.
  const request: RequestInit =
    new URL(url).origin === location.origin
      ? { cache: "only-if-cached", mode: "same-origin" }
      : { cache: "force-cache", credentials: image.crossOrigin === "use-credentials" ? "include" : "omit" };
  try {
    const response = await fetch(url, { ...request, referrerPolicy: image.referrerPolicy as ReferrerPolicy });
    const file = await response.blob();
    // An SVG has to stay a vector.
    return response.ok && !file.type.includes("svg") ? await createImageBitmap(file) : undefined;
  } catch {}
}
