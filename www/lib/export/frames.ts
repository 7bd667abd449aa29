// A zip of numbered PNGs, which video editors open as one clip with its transparency.

import { Zip, ZipPassThrough } from "fflate";
import { failure } from "../common/errors.js";
import { encodePng } from "../playback/snapshot.js";
import { type ClipSettings, type Encoder, flattener } from "./encoder.js";

/** A zip can count no more files, or bytes, than these. */
const MAX_FRAMES = 65_535;
const MAX_GB = 4;

export function framesEncoder(clip: ClipSettings): Encoder {
  const { frames, alpha } = clip;
  const flatten = flattener(clip);
  if (frames > MAX_FRAMES) throw failure("limit", `${frames} frames are past the limit of ${MAX_FRAMES} for a zip.`);
  // As Blobs, which a browser can keep on disk.
  const parts: Blob[] = [];
  let bytes = 0;
  const zip = new Zip((_, chunk) => {
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
    bytes += chunk.length;
  });
  return {
    async add(image, frame) {
      const file = new ZipPassThrough(`frame-${`${frame}`.padStart(5, "0")}.png`);
      const png = await (alpha ? encodePng(image) : flatten(image).canvas.convertToBlob());
      zip.add(file);
      file.push(new Uint8Array(await png.arrayBuffer()), true);
      if (bytes > MAX_GB * 1e9)
        throw failure("limit", `The frames are past the limit of ${MAX_GB} GB for a zip. Make them smaller or fewer.`);
    },
    async finish() {
      zip.end();
      return new Blob(parts, { type: "application/zip" });
    },
    cancel: async () => {},
  };
}
