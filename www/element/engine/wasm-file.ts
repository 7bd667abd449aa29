import { failure, isFailure, type MoteFxError } from "../errors.js";

const SERVE_IT = 'Serve it beside motefx.js. In Vite, try optimizeDeps: { exclude: ["motefx"] }';

/** Vite 7's dev server copies our scripts to a folder of its own, and leaves the other files behind. */
export function distUrl(beside: URL): string {
  return beside.href.replace(/\/node_modules\/\.vite\/deps\//, "/node_modules/motefx/dist/");
}

type Start<Result> = (bytes: Uint8Array<ArrayBuffer>) => Promise<Result>;

/** Returns a function that loads one of the library's wasm files once. After a failure, its next call tries again. */
export function wasmLoader<Result>(beside: () => URL, start: Start<Result>): () => Promise<Result> {
  let loading: Promise<Result> | undefined;
  return () => {
    loading ??= loadWasm(distUrl(beside()), start).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** Every error names its cause. */
async function loadWasm<Result>(url: string, start: Start<Result>): Promise<Result> {
  const cannotLoad = (why: string, cause?: unknown): MoteFxError =>
    failure("wasm-load", `Could not load ${url}: ${why}.`, cause);
  try {
    const response = await fetch(url).catch((cause) => {
      throw cannotLoad("check the connection, any connect-src policy, and CORS if it is on another origin", cause);
    });
    if (!response.ok) throw cannotLoad(`the server answered ${response.status}. ${SERVE_IT}`);
    // Not streamed, since that would insist on a content type that many hosts do not send.
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
      throw cannotLoad(`the server sent something else, such as an HTML page. ${SERVE_IT}`);
    }
    return await start(bytes);
  } catch (cause) {
    if (isFailure(cause)) throw cause;
    if (/unsafe-eval|content.security|CSP/i.test(`${cause}`)) {
      const advice = "Add 'wasm-unsafe-eval' to script-src.";
      throw failure("csp", `The Content Security Policy blocks WebAssembly. ${advice}`, cause);
    }
    throw cannotLoad(`${cause}. It needs WebAssembly with SIMD`, cause);
  }
}

/** By file. A browser remembers that a module failed, so it is next asked for under another address. */
const retryUrls = new Map<string, string>();

/** For a script of the library's that loads on first use. */
export async function loadPart<Part>(file: string, load: () => Promise<Part>): Promise<Part> {
  const retryUrl = retryUrls.get(file);
  try {
    return await (retryUrl ? import(/* @vite-ignore */ /* webpackIgnore: true */ retryUrl) : load());
  } catch (cause) {
    // A bundler may have renamed it, so only the browser's own error knows where it is.
    const url = cause instanceof TypeError && /https?:[^\s?]+/.exec(cause.message);
    if (url) retryUrls.set(file, `${url}?retry=${Date.now()}`);
    throw failure("wasm-load", `Could not load ${file}. Serve all of dist/ beside motefx.js.`, cause);
  }
}
