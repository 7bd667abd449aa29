import { readWasm } from "./dist-files.js";
import { failure } from "./errors.js";
import { checkRelease, releaseOfWasm } from "./release.js";
import { DOWNLOAD_MS, loadDeadline, waitFor } from "./waiting.js";

type Start<Result> = (wasm: WebAssembly.Module) => Promise<Result>;

/** Returns a function that loads one of the library's wasm files once. After a failure, its next call tries again. */
export function wasmLoader<Result>(name: string, beside: () => URL, start: Start<Result>): () => Promise<Result> {
  let loading: Promise<Result> | undefined;
  return () => {
    loading ??= loadWasm(name, beside, start).catch((error) => {
      loading = undefined;
      throw error;
    });
    return waitFor(loading, undefined, loadDeadline(name, DOWNLOAD_MS));
  };
}

/** Every error names its cause. */
async function loadWasm<Result>(name: string, beside: () => URL, start: Start<Result>): Promise<Result> {
  const fail = (cause: unknown): never => {
    if (/unsafe-eval|content.security|CSP/i.test(`${cause}`)) {
      const advice = "Add 'wasm-unsafe-eval' to script-src.";
      throw failure("csp", `The Content Security Policy blocks WebAssembly. ${advice}`, cause);
    }
    throw failure("wasm-load", `Could not load ${name}: ${cause}. It needs WebAssembly with SIMD.`, cause);
  };
  const wasm = await readWasm(name, beside, (body) => compile(body).catch(fail));
  checkRelease(name, releaseOfWasm(wasm));
  return start(wasm).catch(fail);
}

/** It is async since a browser with WebAssembly turned off throws at once. */
async function compile(body: BodyInit | null): Promise<WebAssembly.Module> {
  // Streaming insists on a content type that many hosts do not send.
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body, { headers }));
}
