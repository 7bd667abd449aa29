import { loadPart } from "./load-part.js";
import { wasmLoader } from "./wasm-file.js";

interface WasmPart {
  /** It is called once, before any other export. */
  start(wasm: WebAssembly.Module): Promise<unknown>;
}

/** Returns a function that loads a part of the library with a wasm file of its own. Both are requested at once. */
export function wasmPartLoader<Part extends WasmPart>(
  name: string,
  load: () => Promise<Part>,
  beside: () => URL,
): () => Promise<Part> {
  let script: Promise<Part>;
  const start = wasmLoader(`${name}.wasm`, beside, async (wasm) => (await script).start(wasm));
  return async () => {
    script = loadPart(`${name}.js`, load);
    const [part] = await Promise.all([script, start()]);
    return part;
  };
}
