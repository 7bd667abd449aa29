// Takes the place of engine/dist-files.ts: the library's other files are in the script itself.

/** Base64 by file name, which the build writes in. */
declare const DIST_FILES: Record<string, string>;

const files = DIST_FILES;

function bytesOf({ pathname }: URL): Uint8Array<ArrayBuffer> {
  const text = atob(files[pathname.slice(1)] as string);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** For a worker's script. The caller revokes it. */
export function distUrl(beside: URL): string {
  return URL.createObjectURL(new Blob([bytesOf(beside)], { type: "text/javascript" }));
}

export async function readWasm(beside: URL): Promise<Uint8Array<ArrayBuffer>> {
  return bytesOf(beside);
}
