// Where the library's other files are. The standalone build has its own version of this one.

import { failure, type MoteFxError } from "./errors.js";

const SERVE_IT = 'Serve it beside motefx.js. In Vite, try optimizeDeps: { exclude: ["motefx"] }';

/** Vite 7's dev server copies our scripts to a folder of its own, and leaves the other files behind. */
export function distUrl(beside: URL): string {
  return beside.href.replace(/\/node_modules\/\.vite\/deps\//, "/node_modules/motefx/dist/");
}

export async function readWasm(beside: URL): Promise<Uint8Array<ArrayBuffer>> {
  const url = distUrl(beside);
  const cannotLoad = (why: string, cause?: unknown): MoteFxError =>
    failure("wasm-load", `Could not load ${url}: ${why}.`, cause);
  const fail = (cause: unknown): never => {
    throw cannotLoad("check the connection, any connect-src policy, and CORS if it is on another origin", cause);
  };
  const response = await fetch(url).catch(fail);
  if (!response.ok) throw cannotLoad(`the server answered ${response.status}. ${SERVE_IT}`);
  // Not streamed, since that would insist on a content type that many hosts do not send.
  const bytes = new Uint8Array(await response.arrayBuffer().catch(fail));
  if (String.fromCharCode(...bytes.subarray(0, 4)) === "\0asm") return bytes;
  throw cannotLoad(`the server sent something else, such as an HTML page. ${SERVE_IT}`);
}
