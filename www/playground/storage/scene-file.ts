// A scene as a file, with the pictures that it uses.

import { MAX_SCENE_MB } from "../../generated/constants.js";
import { download, toDataUrl } from "../common/dom.js";
import { damaged, fileNameOf, parseScene } from "../document/parse.js";
import { fileIn, newId, putIn, type Scene, type SceneFile, slotsOf, soundFile } from "../document/scene.js";
import { holdUpload, identify, MAX_FILE_MB, type Upload, uploadOf } from "../document/uploads.js";
import { tryUpload } from "./files.js";

/** A file that was given together with a scene, and has been tried. */
export interface Companion {
  file: File;
  id: string;
  upload: Upload;
}

/** `carried` are those of its files that go with it. */
export async function saveFile(scene: Scene, name: string, carried: SceneFile[]): Promise<void> {
  const used = carried.map((file) => ({ file, blob: uploadOf(file.id)?.blob }));
  if (used.reduce((sum, { blob }) => sum + (blob?.size ?? 0), 0) > MAX_FILE_MB * 2 ** 20) {
    throw new Error(
      `This scene's files are past the limit of ${MAX_FILE_MB} MB for one file. Remove one, and save again.`,
    );
  }
  const files = await Promise.all(
    used.map(async ({ file, blob }) => ({ ...file, data: blob && (await toDataUrl(blob)) })),
  );
  download(
    new Blob([JSON.stringify({ ...scene, files }, null, 2)], { type: "application/json" }),
    `${name}.motefx.json`,
  );
}

export async function readFile(file: File): Promise<Scene> {
  if (file.size > MAX_SCENE_MB * 2 ** 20)
    throw new Error(`This file is past the limit of ${MAX_SCENE_MB} MB for a scene.`);
  return parseScene(new Uint8Array(await file.arrayBuffer()));
}

/** Tries and holds the pictures that a scene carries, under new ids so that they cannot stand in for any of the user's.
 * One that lay beside it is looked for by name among `companions`. Returns those that were taken. */
export async function unpackFiles(scene: Scene, companions: readonly Companion[] = []): Promise<Companion[]> {
  const slots = slotsOf(scene);
  const sound = soundFile(scene);
  const slotted = slots.map((slot) => fileIn(scene, slot));
  const taken = takeCompanions(scene, companions);
  for (const each of scene.files) await unpack(each, each === sound);
  scene.sound = sound?.id ?? null;
  for (const [index, slot] of slots.entries()) {
    const id = slotted[index]?.id;
    if (id) putIn(scene, slot, { kind: "file", id });
  }
  return taken;
}

/** A browser does not say what folder a file was in, so only its name can tell. */
function takeCompanions(scene: Scene, companions: readonly Companion[]): Companion[] {
  const sound = soundFile(scene);
  const wanted = scene.files.filter(({ data }) => data === undefined);
  const names = wanted.map(({ name, url }) => (url === undefined ? name : fileNameOf(url)).normalize());
  return wanted.flatMap((file, index) => {
    const name = names[index] as string;
    const [companion, another] = companions.filter((each) => each.file.name.normalize() === name);
    if (!companion) return [];
    if (another || names.indexOf(name) !== names.lastIndexOf(name))
      throw new Error(`Two files are called "${name.slice(0, 100)}", so they cannot be told apart. Rename one.`);
    holdUpload(companion.id, file === sound ? { ...companion.upload, medium: "sound" } : companion.upload);
    file.id = companion.id;
    delete file.url;
    return companion;
  });
}

async function unpack(file: SceneFile, isSound: boolean): Promise<void> {
  if (file.data === undefined) return;
  const refuse = (): never => {
    throw damaged(`the data of "${file.name.slice(0, 100)}" cannot be read`);
  };
  const bytes = await fetch(file.data)
    .then((response) => response.arrayBuffer())
    .catch(refuse);
  const upload = (await identify(bytes)) ?? refuse();
  if (isSound) upload.medium = "sound";
  file.id = newId();
  delete file.data;
  await tryUpload(file.id, file.name, upload).catch(refuse);
  holdUpload(file.id, upload);
}
