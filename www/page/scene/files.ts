// Uploaded pictures, kept in this browser so that a reload or an undo finds them.

import { delMany, get, keys, set } from "idb-keyval";
import { say } from "../dom.js";

export type Picture =
  | { kind: "sample" }
  /** `id` finds it in this browser's store. Only a saved file has `data`. */
  | { kind: "file"; id: string; name: string; data?: string }
  | { kind: "url"; url: string }
  | { kind: "text"; text: string; size: number; color: string };

const KEPT = 12;
const open = new Map<string, File>();

export const SAMPLE = new URL("../../art/balloons.svg", import.meta.url).href;

/** Ids start with the time, so they sort by age. */
export async function keepFile(file: File): Promise<Picture> {
  const id = `motefx-${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
  open.set(id, file);
  try {
    await set(id, file);
    await delMany(
      (await keys<string>())
        .filter((key) => `${key}`.startsWith("motefx-"))
        .sort()
        .slice(0, -KEPT),
    );
  } catch (error) {
    say(`This browser could not store the picture (${error}), so a reload will lose it. Save the scene to keep it.`);
  }
  return { kind: "file", id, name: file.name };
}

/** Whether the file is to be had here. After that, `fileOf` has it. */
export async function recallFile(id: string): Promise<boolean> {
  const file = open.get(id) ?? (await get<File>(id).catch(() => undefined));
  if (file instanceof Blob) open.set(id, file);
  return open.has(id);
}

export function fileOf(picture: Picture | undefined): File | undefined {
  return picture?.kind === "file" ? open.get(picture.id) : undefined;
}
