// Reads a scene, and gets its files ready.

import { effects } from "../../generated/catalogue.js";
import { type Picture, RUNS_PER_LAP, type Scene, type SceneFile } from "../../generated/document.js";
import { LAZY_TABLES } from "../../generated/lazy-tables.js";
import init, { fileBytes, readScene, setEffects } from "../../generated/scene.js";
import type { EffectInfo } from "../../generated/types.js";
import { failure, isFailure, type MoteFxError, quote } from "../common/errors.js";
import type { Effect } from "../engine/effect.js";
import type { Unread } from "./find.js";

export interface ReadScene {
  /** A file's `data` has only its type. */
  readonly document: Scene;
  /** What its relative addresses start from. */
  readonly address: string;
  /** By id: its bytes, or where it is. */
  readonly files: ReadonlyMap<string, File | string>;
}

export interface LoadedScene extends ReadScene {
  /** By layer. */
  readonly shaders: readonly (Effect | undefined)[];
  /** Why a shader does not run. */
  readonly problem: MoteFxError | undefined;
}

export async function start(wasm: WebAssembly.Module): Promise<void> {
  await init({ module_or_path: wasm });
  setEffects({ ...(effects as Record<string, EffectInfo>), ...LAZY_TABLES }, RUNS_PER_LAP);
}

export async function readSceneFile(unread: Unread): Promise<ReadScene> {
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
  return { document, address, files };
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
