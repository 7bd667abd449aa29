// dist/import.js: a user's shader, with the files beside it, as an effect.

import { failure, quote } from "../common/errors.js";
import { delay } from "../common/waiting.js";
import type { ShaderLogs } from "../engine/outcome.js";
import type { Effect } from "../engine/scene.js";
import type { Picture } from "../pictures/picture.js";
import { loadUrl } from "../sources/url.js";
import { withAttributes } from "./attributes.js";
import { compileShader, loadCompiler, type ShaderResult } from "./compiler.js";
import { findErrors } from "./find-errors.js";

const MAX_SHADER_BYTES = 500_000;
const MAX_FILES = 6;
const MAX_IMPORTED_SIDE = 4096;
const AUDIO_SAMPLES = 512;
/** How long a shader waits for a .vs that may not exist. */
const VERTEX_WAIT_MS = 1000;
/** How long that is then still looked for. */
const VERTEX_SEARCH_MS = 30_000;
/** As in the importer: the nth tab's lines start at n times this. */
const TAB_LINES = 1e6;
/** And what follows the user's code is numbered as its last line plus this. */
const PAST_THE_END = 600_000;
/** One file may hold both shaders, where there is no folder for a .vs to lie in. */
const VERTEX_MARK = /^#pragma vertex\b.*$/m;

type Imported = Extract<ShaderResult, { payload: unknown }>;

export async function loadShader(url: string, signal: AbortSignal): Promise<Effect> {
  const isLocal = /^(blob|data):/.test(url);
  const name = isLocal ? "The shader" : quote(url);
  const [{ text, address }] = await Promise.all([fetchText(url, signal), loadCompiler()]);
  const [fragment = "", ownVertex] = text.split(VERTEX_MARK);
  // After a redirect, its files are beside where it was found.
  const beside = (path: string): string => {
    if (!isLocal) return new URL(path, address).href;
    throw failure("shader", `It needs ${quote(path)} beside it, so serve it from a folder.`);
  };
  const compile = (vertex?: string): Imported => {
    const result = compileShader(fragment, vertex);
    if (result.code) throw failure(result.code, `${name}: ${result.message}`);
    return result;
  };
  const finish = (shader: Imported): Promise<Effect> => toEffect(shader, name, (path) => loadUrl(beside(path), signal));

  // Blank lines stand for the fragment shader, so that errors give the line in the file.
  const shader = compile(ownVertex && fragment.replace(/[^\n]/g, "") + ownVertex);
  if (!shader.wantsVertex && (!shader.mayHaveVertex || ownVertex || isLocal)) return finish(shader);
  const file = isLocal ? "" : (new URL(address).pathname.split("/").at(-1) ?? "");
  const vertexUrl = beside(file.replace(/(\.\w*)?$/, /\.[A-Z]+$/.test(file) ? ".VS" : ".vs"));
  if (shader.wantsVertex) return finish(compile((await fetchText(vertexUrl, signal)).text));

  // Nothing in an ISF file says whether it has a vertex shader, so one that is not needed is only looked for.
  const found = findVertex(vertexUrl, signal);
  const vertex = await Promise.race([found, delay(VERTEX_WAIT_MS)]);
  if (vertex !== undefined) return finish(vertex ? compile(vertex) : shader);
  const later = found.then((late) => (late ? finish(compile(late)) : undefined)).catch(() => undefined);
  return { ...(await finish(shader)), later };
}

/** Resolves with nothing in it if there is none to be had. */
async function findVertex(url: string, signal: AbortSignal): Promise<string> {
  const search = new AbortController();
  const giveUp = (): void => search.abort();
  const timer = setTimeout(giveUp, VERTEX_SEARCH_MS);
  signal.addEventListener("abort", giveUp, { signal: search.signal });
  const { text } = await fetchText(url, search.signal).catch(() => ({ text: "" }));
  clearTimeout(timer);
  giveUp();
  return text.includes("vertShaderInit") ? text : "";
}

async function toEffect(
  { payload: [asWritten, repaired], files, tabs, info }: Imported,
  name: string,
  loadFile: (path: string) => Promise<Picture>,
): Promise<Effect> {
  if (files.length > MAX_FILES) throw failure("limit", `${name} is past the limit of ${MAX_FILES} imported pictures.`);
  // Repairs can misread code, so code that is valid gets none.
  const compiled = (await findErrors(asWritten)) === "none" ? asWritten : repaired;
  const logs = await findErrors(compiled);
  if (typeof logs === "object") throw failure("shader", `${name}: ${explain(logs, tabs)}`);
  const pictures = await Promise.all(files.map((path) => silenceFor(path) ?? loadFile(path)));
  if (pictures.some(({ width, height }) => Math.max(width, height) > MAX_IMPORTED_SIDE)) {
    throw failure("limit", `${name} imports a picture past the limit of ${MAX_IMPORTED_SIDE} pixels a side.`);
  }
  const [plan, ...code] = compiled;
  return { name, plan, code, pictures, ...withAttributes(info) };
}

/** The importer lists an input of sound among the files, by its type and its number of samples. The motion controller fills it. */
function silenceFor(path: string): Picture | undefined {
  const [, audioKind, samples] = /^(audio|audioFFT):(.*)/.exec(path) ?? [];
  if (audioKind !== "audio" && audioKind !== "audioFFT") return;
  const width = Math.min(Math.max(Math.round(Number(samples)) || AUDIO_SAMPLES, 1), MAX_IMPORTED_SIDE);
  const drawable = Object.assign(document.createElement("canvas"), { width, height: 1 });
  const context = drawable.getContext("2d") as CanvasRenderingContext2D;
  Object.assign(context, { fillStyle: audioKind === "audio" ? "gray" : "black" }).fillRect(0, 0, width, 1);
  return { drawable, width, height: 1, feed: "live", audioKind };
}

async function fetchText(url: string, signal: AbortSignal): Promise<{ text: string; address: string }> {
  const cannot = (why: string): Error => failure("source-fetch", `Could not load the shader ${quote(url)}: ${why}.`);
  const response = await fetch(url, { signal }).catch(() =>
    Promise.reject(cannot("check the address, CORS and any connect-src policy")),
  );
  if (!response.ok) throw cannot(`the server answered ${response.status}`);
  const isTooLong = Number(response.headers.get("content-length")) > MAX_SHADER_BYTES;
  if (isTooLong) response.body?.cancel();
  const file = !isTooLong && (await response.blob().catch(() => Promise.reject(cannot("the download was cut off"))));
  if (!file || file.size > MAX_SHADER_BYTES)
    throw failure("limit", `${quote(url)} is past the limit of ${MAX_SHADER_BYTES} bytes for a shader.`);
  const text = await file.text();
  if (/^\s*<(!doctype|html)/i.test(text)) throw cannot("the server sent a web page in its place");
  return { text, address: response.url || new URL(url, document.baseURI).href };
}

/** The first few errors, in the user's own lines and names. */
function explain([fragment, vertex, linker]: ShaderLogs, tabs: readonly string[]): string {
  const errorsIn = (log: string, file?: string): string =>
    [...log.matchAll(/ERROR: \d+:(\d+): (.*)/g)]
      .slice(0, 3)
      .map(([, number, cause = ""]) => {
        const line = Number(number) % TAB_LINES;
        const where = file ?? tabs[Math.floor(Number(number) / TAB_LINES) - 1];
        const endsEarly = line > PAST_THE_END && cause.includes("syntax error");
        const why = endsEarly ? "the code ends too soon. A } or a ; is missing." : cause;
        return `Line ${line % PAST_THE_END}${where ? ` of ${where}` : ""}: ${why}`;
      })
      .join("\n");
  const text = errorsIn(fragment) || errorsIn(vertex, "the vertex shader") || fragment + vertex + linker;
  const hint = /'(mfx_)?texture(Lod)?' : no matching/.test(text) ? "\nA cube map or a volume is not supported." : "";
  return text.replaceAll("mfx_main", "main").replaceAll("mfx_color", "gl_FragColor").replaceAll("'own_", "'") + hint;
}
