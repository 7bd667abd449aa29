import { failure } from "./errors.js";
import { checkRelease } from "./release.js";
import { DOWNLOAD_MS, loadDeadline, waitFor } from "./waiting.js";

/** By file. A browser remembers that a module failed, so it is next asked for under another address. */
const retryUrls = new Map<string, string>();

/** For a script of the library's that loads on first use. scripts/lib/bundle.js lists them. */
export async function loadPart<Part>(file: string, load: () => Promise<Part>): Promise<Part> {
  const retryUrl = retryUrls.get(file);
  const loading = retryUrl ? import(/* @vite-ignore */ /* webpackIgnore: true */ retryUrl) : load();
  const arrival = loading.catch((cause) => {
    // A bundler may have renamed it, so only the browser's own error knows where it is.
    const url = cause instanceof TypeError && /https?:[^\s?]+/.exec(cause.message);
    if (url) retryUrls.set(file, `${url}?retry=${Date.now()}`);
    const advice = "Serve all of dist/ from the same release, beside motefx.js.";
    throw failure("wasm-load", `Could not load ${file}. ${advice}`, cause);
  });
  const part = await waitFor(arrival, undefined, loadDeadline(file, DOWNLOAD_MS));
  // The build adds this export to each of them.
  checkRelease(file, part.RELEASE);
  return part;
}
