import { readWasm } from "./dist-files.js";
import { failure } from "./errors.js";
import { checkRelease, releaseOfWasm } from "./release.js";

type Start<Result> = (wasm: WebAssembly.Module) => Promise<Result>;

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
  const fail = (cause: unknown): never => {
    if (/unsafe-eval|content.security|CSP/i.test(`${cause}`)) {
      const advice = "Add 'wasm-unsafe-eval' to script-src.";
      throw failure("csp", `The Content Security Policy blocks WebAssembly. ${advice}`, cause);
    }
    throw failure("wasm-load", `Could not load ${url}: ${cause}. It needs WebAssembly with SIMD.`, cause);
  };
  // A browser with WebAssembly turned off throws at once.
  const compile = async (): Promise<WebAssembly.Module> => WebAssembly.compile(bytes);
  const wasm = await compile().catch(fail);
  checkRelease(url, releaseOfWasm(wasm));
  return start(wasm).catch(fail);
}
