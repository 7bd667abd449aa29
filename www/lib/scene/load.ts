// Fetches and reads a scene, and gets its files and its shaders ready.

import { effects } from "../../generated/catalogue.js";
import { MAX_SCENE_MB } from "../../generated/constants.js";
import { type Picture, RUNS_PER_LAP, type Scene, type SceneFile } from "../../generated/document.js";
import { LAZY_TABLES } from "../../generated/lazy-tables.js";
import init, { fileBytes, readScene, setEffects } from "../../generated/scene.js";
import type { EffectInfo } from "../../generated/types.js";
import { failure, isFailure, type MoteFxError, quote } from "../common/errors.js";
import { wasmLoader } from "../common/wasm-file.js";
import type { Effect } from "../engine/effect.js";
import { bodyOf, request } from "../pictures/download.js";
import { kindOf } from "../pictures/picture.js";
import { loadShaders } from "./shaders.js";

export interface LoadedScene {
  /** A file's `data` has only its type. */
  readonly document: Scene;
  /** What its relative addresses start from. */
  readonly address: string;
  /** By id: its bytes, or where it is. */
  readonly files: ReadonlyMap<string, File | string>;
  /** By layer. */
  readonly shaders: readonly (Effect | undefined)[];
  /** Why a shader does not run. */
  readonly problem: MoteFxError | undefined;
}

/** A scene before it is read. */
interface Unread {
  readonly json: Blob;
  readonly name?: string;
  readonly address?: string;
  /** By the index of the file whose data each is. */
  readonly blobs?: readonly (Blob | undefined)[];
}

const loadReader: () => Promise<void> = wasmLoader(
  "scene.wasm",
  () => new URL("./scene.wasm", import.meta.url),
  async (wasm) => {
    await init({ module_or_path: wasm });
    setEffects({ ...(effects as Record<string, EffectInfo>), ...LAZY_TABLES }, RUNS_PER_LAP);
  },
);

export async function loadScene(given: unknown, signal: AbortSignal): Promise<LoadedScene> {
  const [unread] = await Promise.all([find(given, signal), loadReader()]);
  const { json, name, address = globalThis.document.baseURI, blobs } = unread;
  const bytes = new Uint8Array(await json.arrayBuffer());
  const files = new Map<string, File | string>();
  let document: Scene;
  try {
    document = readScene(bytes);
    checkAddresses(document, address);
    for (const [index, file] of document.files.entries()) files.set(file.id, takeOut(file, address, blobs?.[index]));
  } catch (cause) {
    const { code, message } = isFailure(cause) ? cause : failure("scene", `This scene cannot be read (${cause}).`);
    throw failure(code, name ? `${name}: ${message}` : message, cause);
  }
  return { document, address, files, ...(await loadShaders(document, address, signal)) };
}

async function find(given: unknown, signal: AbortSignal): Promise<Unread> {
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

/** The reader knows their schemes, and only the browser all the rest. */
function checkAddresses({ steps, to, mask, layers, files }: Scene, base: string): void {
  const check = (place: string, holder: Picture | SceneFile | null): void => {
    const url = holder && "url" in holder ? holder.url : undefined;
    try {
      if (url !== undefined) new URL(url, base);
    } catch {
      throw failure("scene", `This scene is damaged: ${place}.url is ${quote(url)}, not an address.`);
    }
  };
  for (const [index, { picture }] of steps.entries()) check(`steps.${index}.picture`, picture);
  for (const [index, { clip }] of layers.entries()) if (typeof clip === "object") check(`layers.${index}.clip`, clip);
  check("to", to);
  check("mask", mask);
  for (const [index, file] of files.entries()) check(`files.${index}`, file);
}

/** Leaves only the type of its bytes in the document. */
function takeOut(file: SceneFile, address: string, blob: Blob | undefined): File | string {
  const { name, data, url } = file;
  if (data === undefined) return new URL(url ?? name.split("/").map(encodeURIComponent).join("/"), address).href;
  const [, type = ""] = /^data:([^;,]*)/i.exec(data) ?? [];
  file.data = `data:${type},`;
  return new File([blob ?? (fileBytes(name, data) as Uint8Array<ArrayBuffer>)], name, { type });
}

function isBlob(value: unknown): value is Blob {
  return /^(Blob|File)$/.test(kindOf(value));
}

function checkSize(name: string, bytes: number): void {
  if (bytes > MAX_SCENE_MB * 2 ** 20)
    throw failure("limit", `${name} is past the limit of ${MAX_SCENE_MB} MB for a scene.`);
}
