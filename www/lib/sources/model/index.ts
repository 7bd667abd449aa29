// An OBJ file as a cloud of points. A large one takes seconds, so it is compiled in a worker.

import { glsl } from "../../../generated/glsl/model.js";
import { distUrl } from "../../common/dist-files.js";
import { failure } from "../../common/errors.js";
import { checkRelease } from "../../common/release.js";
import { provideGlsl } from "../../engine/engine.js";
import type { Model } from "../../pictures/picture.js";
import { compileModel, type ModelResult } from "./compiler.js";

provideGlsl(glsl);

let compiler: WebAssembly.Module;

export async function start(wasm: WebAssembly.Module): Promise<void> {
  compiler = wasm;
}

export async function loadModel(file: Blob, name: string, signal: AbortSignal): Promise<Model> {
  const inWorker = await compileInWorker(compiler, file, signal).catch(() => undefined);
  signal.throwIfAborted();
  if (inWorker) checkRelease("model-worker.js", inWorker.release);
  // A page's Content Security Policy may allow the library and yet no worker.
  const result = inWorker ?? (await compileModel(compiler, file));
  if (result.code) throw failure(result.code, `${name}: ${result.message}`);
  return { pointCloud: result.payload };
}

async function compileInWorker(
  wasm: WebAssembly.Module,
  file: Blob,
  signal: AbortSignal,
): Promise<(ModelResult & { release: string }) | undefined> {
  signal.throwIfAborted();
  const script = new URL(distUrl("model-worker.js", () => new URL("./model-worker.js", import.meta.url)));
  // A worker must start from the page's own origin, and may then load a script from any.
  const relay = new Blob([`importScripts(${JSON.stringify(script)})`], { type: "text/javascript" });
  const url = script.origin === origin ? script.href : URL.createObjectURL(relay);
  const worker = new Worker(url);
  const ended = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(event);
      };
      signal.addEventListener("abort", reject, { signal: ended.signal });
      worker.postMessage([wasm, file]);
    });
  } finally {
    ended.abort();
    worker.terminate();
    URL.revokeObjectURL(url);
  }
}
