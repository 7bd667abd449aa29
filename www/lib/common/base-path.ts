import { failure, quote } from "./errors.js";

/** Where the page has said that the files of dist/ are. */
export let basePath: URL | undefined;

/** Names the folder with the wasm files and the worker of `motefx/dist`, for a bundler that leaves them behind. */
export function setBasePath(folder: string | URL): void {
  try {
    if (typeof folder !== "string" && !(folder instanceof URL)) throw folder;
    basePath = new URL(`${folder}`.replace(/\/?$/, "/"), globalThis.document?.baseURI ?? "file:");
  } catch {
    throw failure(
      "invalid-value",
      `setBasePath() needs the address of a folder, such as "/motefx/", not ${quote(folder)}.`,
    );
  }
}
