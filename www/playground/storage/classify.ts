// Tells what a file is by its content, whatever its name.

import { MAX_SHADER_BYTES } from "../../generated/constants.js";
import { newId } from "../document/scene.js";
import { identify, MAX_FILE_MB, type Upload } from "../document/uploads.js";
import { isCutShort } from "./cut-short.js";
import { soundLength, trySource, tryUpload } from "./files.js";

export type ClassifiedFile = { file: File } & (
  | { kind: "scene" }
  | { kind: "shader" | "vertex"; code: string }
  | { kind: "upload"; id: string; upload: Upload; isPartial: boolean; seconds?: number }
);

const SHADER_MARK =
  /\b(void|vec4|define)\s+(main|mainImage|transition)\s*\(|\b(gl_FragColor|fragColor)\b|^\s*\/\*\s*\{/;

/** Rejects with a message that names the file. With `isForSound`, a video is taken for its sound. */
export async function classifyFile(file: File, isForSound: boolean): Promise<ClassifiedFile> {
  const name = `"${file.name.slice(0, 100)}"`;
  const refuse = (why: string): never => {
    throw new Error(`${name} ${why}.`);
  };
  const unreadable = (): never => refuse("could not be read. It may be a folder, or have been moved");
  // One byte past the limit is enough to refuse a shader.
  const text = await file
    .slice(0, MAX_SHADER_BYTES + 1)
    .text()
    .catch(unreadable);
  if (!text.trim()) refuse("is empty");
  const isJson = /^\s*[[{]/.test(text);
  // Shadertoy exports JSON too. In a scene, these quotes would be escaped.
  if (/\.motefx(\.json)?$/i.test(file.name) || (isJson && !text.includes('"renderpass"')))
    return { file, kind: "scene" };
  if (isJson || (SHADER_MARK.test(text) && !/\0|^\s*</.test(text))) {
    if (file.size > MAX_SHADER_BYTES) refuse(`is past the limit of ${MAX_SHADER_BYTES} bytes for a shader`);
    const isVertex = /vertShaderInit|gl_Position/.test(text) && !/^#pragma vertex/m.test(text) && !isJson;
    return { file, kind: isVertex ? "vertex" : "shader", code: text };
  }
  if (/^\s*newmtl\s/m.test(text)) refuse("was not used: a model is drawn without its materials");
  if (file.size > MAX_FILE_MB * 2 ** 20) refuse(`is past the limit of ${MAX_FILE_MB} MB for a file`);
  const bytes = await file.arrayBuffer().catch(unreadable);
  const id = newId();
  const upload = await identify(bytes);
  // MP4 and WebM hold either, and only the name tells an .m4a or a .weba from a video that cannot be shown here.
  const isHeard = isForSound || file.type.startsWith("audio/");
  if (isHeard && upload?.medium === "video") upload.medium = "sound";
  if (isHeard && !upload) refuse("is not a sound that this browser can play");
  if (!upload && /\.(fs|fsh|frag|glsl|isf|vs)$/i.test(file.name))
    refuse("is not a shader: it has no main(), mainImage() or transition()");
  // The library knows best what is wrong with a picture.
  await (upload ? tryUpload(id, file.name, upload) : trySource(id, new File([bytes], file.name)));
  if (!upload) return refuse("is not a picture, a video, a model, a sound, a shader or a scene");
  const taken = { file, kind: "upload", id, upload, isPartial: isCutShort(bytes, upload.ending) } as const;
  if (upload.medium !== "sound") return taken;
  const seconds = await soundLength(upload.blob).catch(() => refuse("has no sound that this browser can play"));
  return { ...taken, seconds };
}
