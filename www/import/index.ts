// dist/import.js: shaders and models from files. It brings a second engine, which is the first with importers added.

import type { ImportedShader, Tools } from "../element/engine/importer.js";
import { type ErrorCode, failure, quote } from "../element/errors.js";
import type { Picture } from "../element/source/picture.js";
import * as glue from "../generated/import-glue.js";
import { checkCompiles } from "./compile.js";
import { describeInputs, followAttributes, type Input } from "./inputs.js";

export { glue };
export const wasmUrl: URL = new URL("./import.wasm", import.meta.url);

const MAX_SHADER_BYTES = 500_000;
const MAX_FILES = 6;
const MAX_IMPORTED_SIDE = 4096;
const MAX_LOSSES = 3;
const LOSS_WINDOW_MS = 60_000;
/** Ids below this are built-in effects. */
const FIRST_ID = 100;
/** One file may hold both shaders, where there is no folder for a .vs to lie in. */
const VERTEX_MARK = /^#pragma vertex\b.*$/m;

interface Description {
  inputs: Input[];
  files: string[];
  needsPicture: boolean;
  wantsVertex: boolean;
  mayHaveVertex: boolean;
  vertex: string;
  fragment: string;
}

/** A shader or model may be in use by any number of widgets and recordings, so it goes when nothing holds it. */
const leftovers = new FinalizationRegistry<() => void>((unload) => unload());

function readAnswer<Answer>(json: string | undefined, name: string): Answer {
  if (json === undefined) throw failure("crashed", "motefx stopped on an internal error. Reload the page.");
  const answer = JSON.parse(json) as Answer & { code?: ErrorCode; message: string };
  if (answer.code) throw failure(answer.code, `${name}: ${answer.message}`);
  return answer;
}

async function fetchText(url: string | URL, signal: AbortSignal): Promise<string> {
  const cannot = (why: string): Error =>
    failure("source-fetch", `Could not load the shader ${quote(`${url}`)}: ${why}.`);
  const response = await fetch(url, { signal }).catch(() =>
    Promise.reject(cannot("check the address, CORS and any connect-src policy")),
  );
  if (!response.ok) throw cannot(`the server answered ${response.status}`);
  const file = Number(response.headers.get("content-length")) > MAX_SHADER_BYTES ? undefined : await response.blob();
  if (!file || file.size > MAX_SHADER_BYTES)
    throw failure("limit", `${quote(`${url}`)} is past the limit of ${MAX_SHADER_BYTES} bytes for a shader.`);
  const text = await file.text();
  if (/^\s*<(!doctype|html)/i.test(text)) throw cannot("the server sent a web page in its place");
  return text;
}

export async function loadShader(url: string, tools: Tools, signal: AbortSignal): Promise<ImportedShader> {
  const [id, isLocal] = [FIRST_ID + tools.newId(), /^(blob|data):/.test(url)];
  const name = isLocal ? "The shader" : quote(url);
  const unload = unloader(id, tools);
  const [fragment = "", ownVertex] = (await fetchText(url, signal)).split(VERTEX_MARK);
  const beside = (path: string): string => {
    if (!isLocal) return new URL(path, new URL(url, document.baseURI)).href;
    throw failure("shader", `It needs ${quote(path)} beside it, so serve it from a folder.`);
  };
  const load = (vertex?: string): Description =>
    readAnswer(
      tools.call(() => glue.load_shader(id, fragment, vertex)),
      name,
    );
  try {
    // Blank lines stand for the fragment shader, so that errors give the line in the file.
    let shader = load(ownVertex && fragment.replace(/[^\n]/g, "") + ownVertex);
    if (shader.wantsVertex || (shader.mayHaveVertex && !ownVertex && !isLocal)) {
      const file = isLocal ? "" : (new URL(url, document.baseURI).pathname.split("/").at(-1) ?? "");
      const fetchAs = (extension: string): Promise<string> =>
        fetchText(beside(file.replace(/(\.\w*)?$/, extension)), signal);
      const vertex = fetchAs(/\.[A-Z]+$/.test(file) ? ".VS" : ".vs");
      // Nothing in an ISF file says whether it has a vertex shader, so one that is not needed is only looked for.
      const found = shader.wantsVertex ? await vertex : await vertex.catch(() => "");
      if (shader.wantsVertex || found.includes("vertShaderInit")) shader = load(found);
    }
    if (shader.files.length > MAX_FILES)
      throw failure("limit", `${name} is past the limit of ${MAX_FILES} imported pictures.`);
    await checkCompiles(name, shader.vertex, shader.fragment);
    const pictures = await Promise.all(shader.files.map((path) => tools.loadUrl(beside(path), signal)));
    if (pictures.some(({ width, height }) => Math.max(width, height) > MAX_IMPORTED_SIDE)) {
      throw failure("limit", `${name} imports a picture past the limit of ${MAX_IMPORTED_SIDE} pixels a side.`);
    }
    const params = describeInputs(shader.inputs, tools.fixedAttributes);
    const imported: ImportedShader = {
      id,
      info: { needsPicture: shader.needsPicture, params, presets: {} },
      pictures,
      follow: followAttributes(params),
      blame: lossCounter(name),
    };
    leftovers.register(imported, unload);
    return imported;
  } catch (error) {
    unload();
    throw error;
  }
}

function lossCounter(name: string): () => void {
  let losses: number[] = [];
  return () => {
    losses = [...losses.filter((atMs) => performance.now() - atMs < LOSS_WINDOW_MS), performance.now()];
    if (losses.length >= MAX_LOSSES)
      throw failure("shader", `${name} kept losing the WebGL context, and has been stopped. Make it do less work.`);
  };
}

export async function loadModel(file: Blob, name: string, tools: Pick<Tools, "call" | "newId">): Promise<Picture> {
  const [id, bytes] = [FIRST_ID + tools.newId(), new Uint8Array(await file.arrayBuffer())];
  readAnswer(
    tools.call(() => glue.load_model(id, bytes)),
    name,
  );
  const drawable = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  const picture: Picture = { drawable, width: 1, height: 1, feed: 0, model: id };
  leftovers.register(picture, unloader(id, tools));
  return picture;
}

/** Made out here, since a closure that could see the shader or picture would keep it alive. */
function unloader(id: number, { call }: Pick<Tools, "call">): () => void {
  return () => call(() => glue.unload(id));
}
