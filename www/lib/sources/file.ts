// Pictures that arrive as bytes. The content decides what a file is, never its name.

import { failure } from "../common/errors.js";
import { wasmPartLoader } from "../common/wasm-part.js";
import { checkFileSize } from "../pictures/download.js";
import { withRevokedUrl } from "../pictures/image-file.js";
import { checkPixels, loadImage, type Media, still } from "../pictures/picture.js";
import { loadAnimation } from "./animation.js";
import { whyUnreadable } from "./format-errors.js";
import { loadVideo } from "./video.js";

/** Enough to get past a camera's metadata to the frame header. */
const HEAD_BYTES = 1 << 20;

const loadModelPart = wasmPartLoader(
  "model",
  () => import("./model/index.js"),
  () => new URL("./model.wasm", import.meta.url),
);

export async function loadFile(file: Blob, name: string, signal: AbortSignal): Promise<Media> {
  if (!file.size) throw failure("source-format", `${name} is empty. Choose another file.`);
  if (file.type.startsWith("video/")) return loadVideo(file, name, signal);
  const head = new DataView(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const text = new TextDecoder("latin1").decode(head);
  if (/^(.{4}ftyp(?!avi|hei|hev|m[is]f1|crx)|.Eß£)/s.test(text)) return loadVideo(file, name, signal);
  checkFileSize(name, file.size);
  checkPixels(name, ...declaredSize(head, text));

  if (/^(ï»¿)?[ \t]*v[ \t]+[-+.\d]/m.test(text) && !text.includes("\0") && !/^\s*</.test(text))
    return (await loadModelPart()).loadModel(file, name, signal);
  const isSvg = /^\W*</.test(text.replace("ï»¿", "")) && /<svg[\s>]/.test(text) && !/<(!doctype )?html/i.test(text);
  const animation = await loadAnimation(file, signal);
  if (animation) return animation;
  // An SVG has to stay a vector, and only an <img> keeps it one.
  const bitmap = isSvg ? undefined : await createImageBitmap(file).catch(() => undefined);
  const drawable = bitmap ?? (await loadBlob(isSvg ? file.slice(0, file.size, "image/svg+xml") : file, signal));
  if (drawable) return still(name, drawable);
  throw await whyUnreadable(name, text, isSvg);
}

async function loadBlob(file: Blob, signal: AbortSignal): Promise<HTMLImageElement | undefined> {
  const url = URL.createObjectURL(file);
  const image = await loadImage(url, false, signal).finally(() => URL.revokeObjectURL(url));
  if (image) withRevokedUrl.add(image);
  return image;
}

/** The size in the header, so that a small file which claims a huge picture is refused before it is decoded. */
function declaredSize(head: DataView, text: string): [number, number] {
  if (head.byteLength < 24) return [0, 0];
  if (text.startsWith("PNG", 1)) return [head.getUint32(16), head.getUint32(20)];
  if (text.startsWith("GIF8")) return [head.getUint16(6, true), head.getUint16(8, true)];
  if (head.getUint16(0) === 0xffd8) {
    for (let at = 2; at + 9 <= head.byteLength; at += 2 + head.getUint16(at + 2)) {
      const marker = head.getUint16(at);
      if (marker >= 0xffc0 && marker <= 0xffc2) return [head.getUint16(at + 7), head.getUint16(at + 5)];
    }
  }
  return [0, 0];
}
