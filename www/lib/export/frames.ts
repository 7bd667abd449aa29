// A zip of numbered PNGs, which video editors open as one clip with its transparency.

import { Zip, ZipPassThrough } from "fflate";
import { failure } from "../common/errors.js";
import { encodePng } from "../playback/snapshot.js";
import { BlobWriter } from "./blob-writer.js";
import { type ClipSettings, type Encoder, flattener } from "./encoder.js";

/** A zip can count no more files, or bytes, than these. */
const MAX_FRAMES = 65_535;
const MAX_GB = 4;

export function framesEncoder(clip: ClipSettings): Encoder {
  const { frames } = clip;
  const flatten = flattener(clip);
  if (frames > MAX_FRAMES) throw failure("limit", `${frames} frames are past the limit of ${MAX_FRAMES} for a zip.`);
  const file = new BlobWriter();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk as Uint8Array<ArrayBuffer>));
  return {
    async add(image, frame) {
      const entry = new ZipPassThrough(`frame-${`${frame}`.padStart(5, "0")}.png`);
      const png = await encodePng(flatten(image));
      zip.add(entry);
      entry.push(new Uint8Array(await png.arrayBuffer()), true);
      await file.write(chunks.splice(0));
      if (file.size > MAX_GB * 1e9)
        throw failure("limit", `The frames are past the limit of ${MAX_GB} GB for a zip. Make them smaller or fewer.`);
    },
    async finish() {
      zip.end();
      await file.write(chunks.splice(0));
      return file.toBlob("application/zip");
    },
  };
}
