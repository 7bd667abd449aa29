import { readWasm } from "./dist-files.js";
import { failure } from "./errors.js";

type Start<Result> = (bytes: Uint8Array<ArrayBuffer>) => Promise<Result>;

/** Returns a function that loads one of the library's wasm files once. After a failure, its next call tries again. */
export function wasmLoader<Result>(beside: () => URL, start: Start<Result>): () => Promise<Result> {
  let loading: Promise<Result> | undefined;
  return () => {
    loading ??= loadWasm(beside(), start).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** Every error names its cause. */
async function loadWasm<Result>(url: URL, start: Start<Result>): Promise<Result> {
  const bytes = await readWasm(url);
  try {
    return await start(bytes);
  } catch (cause) {
    if (/unsafe-eval|content.security|CSP/i.test(`${cause}`)) {
      const advice = "Add 'wasm-unsafe-eval' to script-src.";
      throw failure("csp", `The Content Security Policy blocks WebAssembly. ${advice}`, cause);
    }
    throw failure("wasm-load", `Could not load ${url}: ${cause}. It needs WebAssembly with SIMD.`, cause);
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
