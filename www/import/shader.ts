// A user's shader, with the files beside it, as an effect.

import type { ShaderLogs } from "../element/engine/outcome.js";
import type { Effect } from "../element/engine/scene.js";
import { failure, quote } from "../element/errors.js";
import type { Picture } from "../element/source/picture.js";
import { withAttributes } from "./attributes.js";
import { compileShader, type ShaderAnswer } from "./compiler.js";
import { loadCompiler } from "./wasm.js";

const MAX_SHADER_BYTES = 500_000;
const MAX_FILES = 6;
const MAX_IMPORTED_SIDE = 4096;
/** One file may hold both shaders, where there is no folder for a .vs to lie in. */
const VERTEX_MARK = /^#pragma vertex\b.*$/m;

/** What the core lends. */
export interface Tools {
  loadUrl(url: string, signal: AbortSignal): Promise<Picture>;
  /** The driver's logs, if it will not compile the plan. */
  findErrors(plan: Uint8Array): Promise<ShaderLogs | undefined>;
  takenAttributes: readonly string[];
}

export async function loadShader(url: string, tools: Tools, signal: AbortSignal): Promise<Effect> {
  const isLocal = /^(blob|data):/.test(url);
  const name = isLocal ? "The shader" : quote(url);
  const [text] = await Promise.all([fetchText(url, signal), loadCompiler()]);
  const [fragment = "", ownVertex] = text.split(VERTEX_MARK);
  const beside = (path: string): string => {
    if (!isLocal) return new URL(path, new URL(url, document.baseURI)).href;
    throw failure("shader", `It needs ${quote(path)} beside it, so serve it from a folder.`);
  };
  const compile = (vertex?: string): Extract<ShaderAnswer, { payload: unknown }> => {
    const answer = compileShader(fragment, vertex);
    if (answer.code) throw failure(answer.code, `${name}: ${answer.message}`);
    return answer;
  };

  // Blank lines stand for the fragment shader, so that errors give the line in the file.
  let shader = compile(ownVertex && fragment.replace(/[^\n]/g, "") + ownVertex);
  if (shader.wantsVertex || (shader.mayHaveVertex && !ownVertex && !isLocal)) {
    const file = isLocal ? "" : (new URL(url, document.baseURI).pathname.split("/").at(-1) ?? "");
    const vertex = fetchText(beside(file.replace(/(\.\w*)?$/, /\.[A-Z]+$/.test(file) ? ".VS" : ".vs")), signal);
    // Nothing in an ISF file says whether it has a vertex shader, so one that is not needed is only looked for.
    const found = shader.wantsVertex ? await vertex : await vertex.catch(() => "");
    if (shader.wantsVertex || found.includes("vertShaderInit")) shader = compile(found);
  }
  if (shader.files.length > MAX_FILES)
    throw failure("limit", `${name} is past the limit of ${MAX_FILES} imported pictures.`);
  const logs = await tools.findErrors(shader.payload);
  if (logs) throw failure("shader", `${name}: ${explain(logs)}`);
  const pictures = await Promise.all(shader.files.map((path) => tools.loadUrl(beside(path), signal)));
  if (pictures.some(({ width, height }) => Math.max(width, height) > MAX_IMPORTED_SIDE)) {
    throw failure("limit", `${name} imports a picture past the limit of ${MAX_IMPORTED_SIDE} pixels a side.`);
  }
  return { name, plan: shader.payload, pictures, ...withAttributes(shader.info, tools.takenAttributes) };
}

async function fetchText(url: string, signal: AbortSignal): Promise<string> {
  const cannot = (why: string): Error => failure("source-fetch", `Could not load the shader ${quote(url)}: ${why}.`);
  const response = await fetch(url, { signal }).catch(() =>
    Promise.reject(cannot("check the address, CORS and any connect-src policy")),
  );
  if (!response.ok) throw cannot(`the server answered ${response.status}`);
  const file = Number(response.headers.get("content-length")) > MAX_SHADER_BYTES ? undefined : await response.blob();
  if (!file || file.size > MAX_SHADER_BYTES)
    throw failure("limit", `${quote(url)} is past the limit of ${MAX_SHADER_BYTES} bytes for a shader.`);
  const text = await file.text();
  if (/^\s*<(!doctype|html)/i.test(text)) throw cannot("the server sent a web page in its place");
  return text;
}

/** The first few errors, in the user's own lines and names. */
function explain([fragment, vertex, linker]: ShaderLogs): string {
  const errorsIn = (log: string, where: string): string =>
    [...log.matchAll(/ERROR: \d+:(\d+): (.*)/g)]
      .slice(0, 3)
      .map(([, line, cause]) => `Line ${line}${where}: ${cause}`)
      .join("\n");
  const text = errorsIn(fragment, "") || errorsIn(vertex, " of the vertex shader") || fragment + vertex + linker;
  return text.replaceAll("mfx_main", "main").replaceAll("mfx_color", "gl_FragColor");
}
