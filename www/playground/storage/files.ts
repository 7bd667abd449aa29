// Finds a file's bytes and its thumbnail, and tries a new one before it enters a scene.

import type { MoteFxError } from "motefx";
import { MAX_SOUND_S } from "../../lib/common/limits.js";
import { make, toDataUrl } from "../common/dom.js";
import { probe } from "../common/probe.js";
import { sampleOf } from "../document/sample.js";
import type { Medium, Picture } from "../document/scene.js";
import { holdUpload, identify, mediaTraitsOf, type Upload, uploadOf } from "../document/uploads.js";
import { readBytes, readThumbnail, writeThumbnail } from "./database.js";
import { readOldBytes } from "./format-1.js";

const THUMBNAIL_PX = 112;

/** By id or by address. */
const thumbnails = new Map<string, Promise<string | undefined>>();
/** Many tiles may ask for one at once. */
const drawing = new Map<string, Promise<void>>();

/** After this `uploadOf` has the file, if it is on this device. */
export async function loadStoredFile(id: string): Promise<void> {
  if (uploadOf(id)) return;
  const bytes = (await readBytes(id).catch(() => {})) ?? (await readOldBytes(id).catch(() => {}));
  const upload = bytes && (await identify(bytes));
  if (upload) holdUpload(id, upload);
}

/** Rejects with the cause if the library cannot read it. Any other fault is no reason to turn a file away. */
export async function trySource(key: string, source: File | string): Promise<void> {
  const tag = probe({ effect: "explode", ...(typeof source === "string" ? { src: source } : { source }) });
  tag.set({ count: 20_000 });
  try {
    const still = await tag.snapshot({ width: THUMBNAIL_PX, height: THUMBNAIL_PX });
    thumbnails.set(key, toDataUrl(still));
  } catch (error) {
    if (/^source-|^limit$/.test((error as MoteFxError).code)) throw error;
  } finally {
    // That frees a video.
    Object.assign(tag, { source: null, src: null });
  }
}

export async function tryUpload(id: string, name: string, { blob, medium }: Upload): Promise<void> {
  if (medium !== "sound") return trySource(id, new File([blob], name, { type: blob.type }));
  const lengthS = await playedLength(blob).catch(() => {
    throw new Error(`"${name.slice(0, 100)}" is a sound that this browser cannot play.`);
  });
  if (lengthS > MAX_SOUND_S)
    throw new Error(`"${name.slice(0, 100)}" is past the limit of ${MAX_SOUND_S / 60} minutes for a sound.`);
}

/** Seconds. Rejects if it cannot be played. */
export async function playedLength(blob: Blob): Promise<number> {
  const element = make("audio", { preload: "metadata", src: URL.createObjectURL(blob) });
  await new Promise((onloadedmetadata, onerror) => Object.assign(element, { onloadedmetadata, onerror })).finally(() =>
    URL.revokeObjectURL(element.src),
  );
  // A file from a recorder may not say how long it is.
  return Number.isFinite(element.duration) ? element.duration : soundLength(blob);
}

/** Seconds. It is decoded as it is for an export, and so rejects for a video with no sound, which an element would play. */
export async function soundLength(blob: Blob): Promise<number> {
  return (await new OfflineAudioContext(1, 1, 8000).decodeAudioData(await blob.arrayBuffer())).duration;
}

export async function thumbnailOf(picture: Picture): Promise<string | undefined> {
  if (picture.kind === "sample") return sampleOf(picture.art).url;
  const key = picture.kind === "file" ? picture.id : picture.url;
  const known = (await thumbnails.get(key)) ?? (await readThumbnail(key));
  const source = picture.kind === "file" ? uploadOf(key)?.url : key;
  if (known || !source || mediaTraitsOf(picture).medium === "sound") return known;
  if (!drawing.has(key))
    drawing.set(
      key,
      trySource(key, source).catch(() => {}),
    );
  await drawing.get(key);
  drawing.delete(key);
  return thumbnails.get(key);
}

/** Call only once a scene lists the file. */
export async function saveThumbnail(id: string): Promise<void> {
  const thumbnail = await thumbnails.get(id);
  if (thumbnail) await writeThumbnail(id, thumbnail);
}

/** For an address that the library can read: what no element shows is a model. */
export async function mediumAt(url: string): Promise<Medium> {
  for (const [medium, tag, event] of [
    ["picture", "img", "load"],
    ["video", "video", "loadedmetadata"],
  ] as const) {
    const element = make(tag, { crossOrigin: "anonymous", src: url });
    const shows = await new Promise((resolve) => {
      element.addEventListener(event, () => resolve(true));
      element.onerror = () => resolve(false);
    });
    element.src = "";
    if (shows) return medium;
  }
  return "model";
}
