// Fetches a shader's code. It is in the core, so that the request does not wait for import.js.

import { MAX_SHADER_BYTES } from "../../generated/constants.js";
import { failure, quote } from "../common/errors.js";
import { bodyOf, cannotLoad, request } from "../pictures/download.js";

export interface ShaderFile {
  readonly text: string;
  /** Where it was found, after any redirect. */
  readonly address: string;
}

export async function downloadShader(url: string, signal: AbortSignal): Promise<ShaderFile> {
  const name = `the shader ${quote(url)}`;
  const checkSize = (_name: string, bytes: number): void => {
    if (bytes > MAX_SHADER_BYTES)
      throw failure("limit", `${quote(url)} is past the limit of ${MAX_SHADER_BYTES} bytes for a shader.`);
  };
  const response = await request(url, name, signal);
  const file = await bodyOf(response, name, checkSize);
  checkSize(name, file.size);
  const text = await file.text();
  if (/^\s*<(!doctype|html)/i.test(text)) throw cannotLoad(name, "the server sent a web page in its place");
  return { text, address: response.url || new URL(url, document.baseURI).href };
}
