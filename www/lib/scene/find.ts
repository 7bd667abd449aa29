// Gets a scene's JSON from whatever the page has given. It is in the core, so that a request does not wait for scene.js.

import { MAX_SCENE_MB } from "../../generated/constants.js";
import type { Scene, SceneFile } from "../../generated/document.js";
import { failure, quote } from "../common/errors.js";
import { bodyOf, request } from "../pictures/download.js";
import { kindOf } from "../pictures/picture.js";

/** A scene before it is read. */
export interface Unread {
  readonly json: Blob;
  readonly name?: string;
  readonly address?: string;
  /** By the index of the file whose data each is. */
  readonly blobs?: readonly (Blob | undefined)[];
}

export async function findScene(given: unknown, signal: AbortSignal): Promise<Unread> {
  if (typeof given === "string" && /^\s*\{/.test(given)) return { json: new Blob([given]) };
  if (typeof given === "string" || given instanceof URL) return download(`${given}`.trim(), signal);
  if (kindOf(given) === "Object") return fromObject(given as Scene);
  if (isBlob(given)) {
    checkSize("The file", given.size);
    return { json: given };
  }
  throw failure("invalid-value", `${quote(given)} is not a scene. Use its URL, a Blob or the parsed document.`);
}

async function download(url: string, signal: AbortSignal): Promise<Unread> {
  const name = `the scene ${quote(url)}`;
  const response = await request(url, name, signal);
  const json = await bodyOf(response, name, (_, bytes) => checkSize(quote(url), bytes));
  // After a redirect, its files are beside where it was found.
  const address = /^(blob|data):|^$/.test(response.url) ? undefined : response.url;
  return { json, name: quote(url), address };
}

function fromObject(document: Scene): Unread {
  const files: Partial<SceneFile>[] = Array.isArray(document.files) ? document.files : [];
  const blobs = files.map((file) => (isBlob(file?.data) ? file.data : undefined));
  const written = (_: string, value: unknown): unknown => (isBlob(value) ? `data:${value.type},` : value);
  try {
    return { json: new Blob([JSON.stringify(document, written)]), blobs };
  } catch (cause) {
    throw failure("scene", `This scene is not plain data (${cause}).`, cause);
  }
}

function isBlob(value: unknown): value is Blob {
  return /^(Blob|File)$/.test(kindOf(value));
}

function checkSize(name: string, bytes: number): void {
  if (bytes > MAX_SCENE_MB * 2 ** 20)
    throw failure("limit", `${name} is past the limit of ${MAX_SCENE_MB} MB for a scene.`);
}
