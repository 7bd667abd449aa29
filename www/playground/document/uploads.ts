// The open scene's files, as bytes of our own: what happens to the originals on disk no longer matters.

import { fileTypeFromBuffer } from "file-type";
import type { MediaTraits } from "../../generated/document.js";
import { guessTraits } from "../../generated/scene.js";
import type { Medium, Picture } from "./scene.js";

export const MAX_FILE_MB = 256;
/** Enough to get past a file's comments and metadata. */
const HEAD_BYTES = 1 << 20;

export interface Upload {
  /** Has the type that its content says. */
  blob: Blob;
  ending: string;
  medium: Medium;
  /** A video or an animated picture. */
  moves: boolean;
}

const uploads = new Map<string, Upload & { url: string }>();

/** By content, never by name. Other text is no upload. */
export async function identify(bytes: ArrayBuffer): Promise<Upload | undefined> {
  const text = new TextDecoder().decode(bytes.slice(0, HEAD_BYTES));
  const { ext, mime } = text.includes("\0") ? ((await fileTypeFromBuffer(bytes)) ?? UNKNOWN) : typeOfText(text);
  if (!mime) return;
  const medium = MEDIA[mime.split("/")[0] as string] ?? "picture";
  const moves = medium === "video" || (await isAnimated(bytes, mime));
  return { blob: new Blob([bytes], { type: mime }), ending: ext, medium, moves };
}

const MEDIA: Record<string, Medium> = { video: "video", audio: "sound", model: "model" };
const UNKNOWN = { ext: "bin", mime: "application/octet-stream" };

function typeOfText(text: string): { ext: string; mime?: string } {
  if (/^\s*</.test(text))
    return {
      ext: "svg",
      mime: /<svg[\s>]/.test(text) && !/<(!doctype )?html/i.test(text) ? "image/svg+xml" : undefined,
    };
  return { ext: "obj", mime: /^[ \t]*v[ \t]+[-+.\d][^;\r\n]*$/m.test(text) ? "model/obj" : undefined };
}

/** With no decoder, the library shows it still too. */
async function isAnimated(data: ArrayBuffer, type: string): Promise<boolean> {
  if (!/gif|webp|avif|apng/.test(type) || !("ImageDecoder" in globalThis)) return false;
  const decoder = new ImageDecoder({ data, type: type.replace("apng", "png") });
  await Promise.all([decoder.tracks.ready, decoder.completed]).catch(() => {});
  const frames = decoder.tracks.selectedTrack?.frameCount ?? 0;
  decoder.close();
  return frames > 1;
}

export function holdUpload(id: string, upload: Upload): void {
  if (!uploads.has(id)) uploads.set(id, { ...upload, url: URL.createObjectURL(upload.blob) });
}

/** Nothing if the file is not on this device, or has not been called for. */
export function uploadOf(id: string): (Upload & { url: string }) | undefined {
  return uploads.get(id);
}

export function dropUploads(kept: readonly { id: string }[]): void {
  for (const [id, { url }] of uploads) {
    if (kept.some((file) => file.id === id)) continue;
    URL.revokeObjectURL(url);
    uploads.delete(id);
  }
}

/** An address that was never tried here goes by its name. */
export function mediaTraitsOf(picture: Picture): MediaTraits {
  if (picture.kind === "url") return guessTraits(picture.url, picture.medium);
  const { medium = "picture", moves = false } = (picture.kind === "file" && uploads.get(picture.id)) || {};
  return { medium, moves };
}
