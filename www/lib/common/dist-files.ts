// Where the library's other files are. The standalone build has its own version of this one.

import { basePath } from "./base-path.js";
import { failure, type MoteFxError } from "./errors.js";

const SERVE_IT = 'Serve it beside motefx.js, or serve motefx/dist and name that folder: setBasePath("/motefx/")';

/** `beside` is written as bundlers look for it, so that they copy the file and put in its new address. */
export function distUrl(name: string, beside: () => URL): string {
  try {
    const { href } = basePath ? new URL(name, basePath) : beside();
    // Vite 7's dev server copies our scripts to its cache, and leaves the other files behind.
    return href.replace(/\/node_modules\/\.[^?]*\/deps\//, "/node_modules/motefx/dist/");
  } catch (cause) {
    throw failure("wasm-load", `The bundler has left no address for ${name}. ${SERVE_IT}.`, cause);
  }
}

/** `read` has the file as it arrives. A fault of the download is told ahead of what `read` makes of it. */
export async function readWasm<Result>(
  name: string,
  beside: () => URL,
  read: (body: BodyInit | null) => Promise<Result>,
): Promise<Result> {
  // Tags that are on the page start while the library is imported, before the page can call `setBasePath`.
  await undefined;
  const url = distUrl(name, beside);
  const cannotLoad = (why: string, cause?: unknown): MoteFxError =>
    failure("wasm-load", `Could not load ${url}: ${why}.`, cause);
  const fail = (cause: unknown): never => {
    throw cannotLoad("check the connection, any connect-src policy, and CORS if it is on another origin", cause);
  };
  const response = await fetch(url).catch(fail);
  if (!response.ok) throw cannotLoad(`the server answered ${response.status}. ${SERVE_IT}`);
  const reading = read(response.clone().body);
  reading.catch(() => {});
  const bytes = new Uint8Array(await response.arrayBuffer().catch(fail));
  if (String.fromCharCode(...bytes.subarray(0, 4)) === "\0asm") return reading;
  throw cannotLoad(`the server sent something else, such as an HTML page. ${SERVE_IT}`);
}
