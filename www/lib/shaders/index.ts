// dist/import.js: a user's shader, with the files beside it, as an effect.

import { MAX_IMPORTED_SIDE } from "../../generated/constants.js";
import type { ImportedShader, ShaderData } from "../../generated/types.js";
import { failure, quote } from "../common/errors.js";
import { delay } from "../common/waiting.js";
import type { Effect } from "../engine/effect.js";
import { compileOnSurface, loadEngine } from "../engine/engine.js";
import { sharedSurface } from "../engine/surface.js";
import type { Media, Picture } from "../pictures/picture.js";
import { loadUrl } from "../sources/url.js";
import { withAttributes } from "./attributes.js";
import { compileShader } from "./compiler.js";
import { downloadShader, type ShaderFile } from "./download.js";

export { start } from "./compiler.js";

/** How long a shader waits for a .vs that may not exist. */
const VERTEX_WAIT_MS = 1000;
/** How long that is then still looked for. */
const VERTEX_SEARCH_MS = 30_000;

export async function loadShader(url: string, { text, address }: ShaderFile, signal: AbortSignal): Promise<Effect> {
  const isLocal = /^(blob|data):/.test(url);
  const name = isLocal ? "The shader" : quote(url);
  // After a redirect, its files are beside where it was found.
  const beside = (path: string): string => {
    if (!isLocal) return new URL(path, address).href;
    throw failure("shader", `It needs ${quote(path)} beside it, so serve it from a folder.`);
  };
  const compile = (vertex?: string): ImportedShader => compileNamed(name, text, vertex);
  const finish = ({ data }: ImportedShader): Promise<Effect> =>
    toEffect(data, name, (path) => loadUrl(beside(path), signal));

  const shader = compile();
  if (!shader.wantsVertex && (!shader.mayHaveVertex || isLocal)) return finish(shader);
  const file = isLocal ? "" : (new URL(address).pathname.split("/").at(-1) ?? "");
  const vertexUrl = beside(file.replace(/(\.\w*)?$/, /\.[A-Z]+$/.test(file) ? ".VS" : ".vs"));
  if (shader.wantsVertex) return finish(compile((await downloadShader(vertexUrl, signal)).text));

  // Nothing in an ISF file says whether it has a vertex shader, so one that is not needed is only looked for.
  const found = findVertex(vertexUrl, signal);
  const vertex = await Promise.race([found, delay(VERTEX_WAIT_MS)]);
  if (vertex !== undefined) return finish(vertex ? compile(vertex) : shader);
  const later = found.then((late) => (late ? finish(compile(late)) : undefined)).catch(() => undefined);
  return { ...(await finish(shader)), later };
}

/** For code that is in a scene. The pictures that it imports are beside `address`. */
export async function loadCode(code: string, name: string, address: string, signal: AbortSignal): Promise<Effect> {
  const { data, wantsVertex } = compileNamed(name, code);
  if (wantsVertex) throw failure("shader", `${name} needs its vertex shader, after a line that says #pragma vertex.`);
  return toEffect(data, name, (path) => loadUrl(new URL(path, address).href, signal));
}

function compileNamed(name: string, fragment: string, vertex?: string): ImportedShader {
  const result = compileShader(fragment, vertex);
  if (result.code) throw failure(result.code, `${name}: ${result.message}`);
  return result.payload;
}

/** Resolves with nothing in it if there is none to be had. */
async function findVertex(url: string, signal: AbortSignal): Promise<string> {
  const search = new AbortController();
  const giveUp = (): void => search.abort();
  const timer = setTimeout(giveUp, VERTEX_SEARCH_MS);
  signal.addEventListener("abort", giveUp, { signal: search.signal });
  const { text } = await downloadShader(url, search.signal).catch(() => ({ text: "" }));
  clearTimeout(timer);
  giveUp();
  return text.includes("vertShaderInit") ? text : "";
}

async function toEffect(shader: ShaderData, name: string, loadFile: (path: string) => Promise<Media>): Promise<Effect> {
  const effect = { name, shader, ...withAttributes(shader.info) };
  const compiling = compileOnGpu(effect).catch((error) => {
    throw failure(error.code, `${name}: ${error.message}`);
  });
  const loadImport = async (path: string): Promise<Picture> => {
    const picture = await loadFile(path);
    if (picture.pointCloud) throw failure("source-format", `${name} imports ${quote(path)}, which is not a picture.`);
    if (Math.max(picture.width, picture.height) <= MAX_IMPORTED_SIDE) return picture;
    throw failure("limit", `${name} imports a picture past the limit of ${MAX_IMPORTED_SIDE} pixels a side.`);
  };
  const loading = Promise.all(shader.imports.map((it) => ("file" in it ? loadImport(it.file) : undefined)));
  // The pictures do not wait for the engine, but a fault in the code is told ahead of theirs.
  const [pictures] = await Promise.all([loading.finally(() => compiling), compiling]);
  return { ...effect, pictures };
}

/** Compiling it first means that a broken shader never replaces one that works. */
async function compileOnGpu(shader: Effect): Promise<void> {
  await loadEngine();
  const surface = sharedSurface();
  surface.start();
  while (!compileOnSurface(surface.id, shader)) await delay(4);
}
