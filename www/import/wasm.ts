import { loadWasm } from "../element/engine/wasm-file.js";
import { startCompiler } from "./compiler.js";

let loading: Promise<Uint8Array> | undefined;

/** Starts the compiler on the page, and gives its bytes for a worker to start another from. */
export function loadCompiler(): Promise<Uint8Array> {
  loading ??= loadWasm(new URL("./import.wasm", import.meta.url), async (bytes) => {
    await startCompiler(bytes);
    return bytes;
  }).catch((error) => {
    // The fault may be the network's, so the next use tries again.
    loading = undefined;
    throw error;
  });
  return loading;
}
