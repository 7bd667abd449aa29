// dist/model-worker.js: compiles one model. It is then ended, which gives its memory back.

import { ownRelease } from "../../common/release.js";
import { compileModel } from "./compiler.js";

self.onmessage = async ({ data: [wasm, file] }: MessageEvent<[WebAssembly.Module, Blob]>) => {
  const result = await compileModel(wasm, file).catch(() => undefined);
  const reply = result && { ...result, release: ownRelease() };
  postMessage(reply, { transfer: result && !result.code ? [result.payload.texels.buffer] : [] });
};
