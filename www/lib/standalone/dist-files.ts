// Takes the place of common/dist-files.ts: the library's other files are in the script itself.

/** Base64 by file name, which the build writes in. */
declare const DIST_FILES: Record<string, string>;

const files = DIST_FILES;

function bytesOf(name: string): Uint8Array<ArrayBuffer> {
  const text = atob(files[name] as string);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** For a worker's script. The caller revokes it. */
export function distUrl(name: string): string {
  return URL.createObjectURL(new Blob([bytesOf(name)], { type: "text/javascript" }));
}

export function readWasm<Result>(
  name: string,
  _beside: () => URL,
  read: (body: BodyInit) => Promise<Result>,
): Promise<Result> {
  return read(bytesOf(name));
}
