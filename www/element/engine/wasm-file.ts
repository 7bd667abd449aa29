import { failure, isFailure, type MoteFxError } from "../errors.js";

/** Fetches one of the library's wasm files, and has `start` instantiate it. Every error names its cause. */
export async function loadWasm<Result>(url: URL, start: (bytes: Uint8Array) => Promise<Result>): Promise<Result> {
  const cannotLoad = (why: string, cause?: unknown): MoteFxError =>
    failure("wasm-load", `Could not load ${url}: ${why}.`, cause);
  try {
    const response = await fetch(url);
    if (!response.ok) throw cannotLoad(`the server answered ${response.status}. Serve it beside motefx.js`);
    // Not streamed, since that would insist on a content type that many hosts do not send.
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
      throw cannotLoad("the server sent something else, such as an HTML page. Serve it beside motefx.js");
    }
    return await start(bytes);
  } catch (cause) {
    if (isFailure(cause)) throw cause;
    if (/unsafe-eval|content.security|CSP/i.test(`${cause}`)) {
      const advice = "Add 'wasm-unsafe-eval' to script-src.";
      throw failure("csp", `The Content Security Policy blocks WebAssembly. ${advice}`, cause);
    }
    throw cannotLoad(`${cause}. It needs WebAssembly with SIMD, and CORS headers if it is on another origin`, cause);
  }
}

/** For a script of the library's that loads on first use. */
export function loadPart<Part>(file: string, loading: Promise<Part>): Promise<Part> {
  return loading.catch((cause) => {
    throw failure("wasm-load", `Could not load ${file}. Serve all of dist/ beside motefx.js.`, cause);
  });
}
