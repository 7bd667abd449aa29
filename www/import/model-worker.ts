// dist/model-worker.js: compiles one model. It is then ended, which gives its memory back.

import { compileModel, startCompiler } from "./compiler.js";

self.onmessage = async ({ data: [wasm, file] }: MessageEvent<[Uint8Array, Blob]>) => {
  const answer = await startCompiler(wasm)
    .then(() => compileModel(file))
    .catch(() => undefined);
  postMessage(answer, { transfer: answer && !answer.code ? [answer.payload.buffer] : [] });
};
