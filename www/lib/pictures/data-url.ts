// An SVG picture may fetch nothing, so all that it needs is written into it.

import { quote } from "../common/errors.js";
import { bodyOf, request } from "./download.js";
import { loadImage } from "./picture.js";

export async function fetchAsDataUrl(url: string, signal: AbortSignal): Promise<string> {
  const response = await request(url, quote(url), signal, () => loadImage(url, false, signal));
  const file = await bodyOf(response, quote(url));
  const reader = new FileReader();
  await new Promise((onloadend) => Object.assign(reader, { onloadend }).readAsDataURL(file));
  return `${reader.result}`;
}

/** Takes CSS as the browser writes it, with every address in double quotes. */
export async function embedUrls(css: string, fetchOne: (url: string) => Promise<string>): Promise<string> {
  const parts = css.split(/(?<=url\(")(?!data:|#)((?:\\.|[^"\\])*)/);
  return (await Promise.all(parts.map((part, index) => (index % 2 ? fetchOne(part) : part)))).join("");
}
