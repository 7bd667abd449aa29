// An element only says that it failed. A fetch can say why.

import { failure, isFailure, type MoteFxError } from "../common/errors.js";
import { MAX_FILE_MB } from "../common/limits.js";

export function needsCors(name: string): MoteFxError {
  const fix = "Serve it with Access-Control-Allow-Origin, or from this origin.";
  return failure("source-cors", `${name} comes from another origin without CORS, so its pixels cannot be read. ${fix}`);
}

export function checkFileSize(name: string, bytes: number): void {
  if (bytes > MAX_FILE_MB * 2 ** 20)
    throw failure("limit", `${name} is past the limit of ${MAX_FILE_MB} MB for a file.`);
}

/** `loadsWithoutCors` tells a server that sends no CORS headers from one that cannot be reached. */
export async function request(
  url: string,
  name: string,
  signal: AbortSignal,
  loadsWithoutCors?: () => Promise<unknown>,
): Promise<Response> {
  const ask = (cache: RequestCache): Promise<Response | undefined> =>
    fetch(url, { cache, signal }).catch(() => signal.throwIfAborted() as undefined);
  // A plain element may have left a reply without CORS headers in the cache.
  const response = (await ask("default")) ?? (await ask("reload"));
  if (response?.ok) return response;
  if (response) throw cannotLoad(name, `the server answered ${response.status}. Check the address`);
  if (isElsewhere(url) && (await loadsWithoutCors?.())) throw needsCors(name);
  throw cannotLoad(name, "check the address, the connection, CORS and any Content Security Policy");
}

/** `checkSize` throws for a length that is not worth downloading. */
export async function bodyOf(response: Response, name: string, checkSize = checkFileSize): Promise<Blob> {
  try {
    checkSize(name, Number(response.headers.get("content-length")));
    return await response.blob();
  } catch (cause) {
    response.body?.cancel().catch(() => {});
    throw isFailure(cause) ? cause : cutOff(name, cause);
  }
}

export function cutOff(name: string, cause?: unknown): MoteFxError {
  return cannotLoad(name, "the download was cut off. Check the connection", cause);
}

function isElsewhere(url: string): boolean {
  return Object.assign(document.createElement("a"), { href: url }).origin !== origin;
}

export function cannotLoad(name: string, why: string, cause?: unknown): MoteFxError {
  return failure("source-fetch", `Could not load ${name}: ${why}.`, cause);
}
