// Puts files that the user gives into the scene. Each is used or named, and none costs them anything that they had.

import { say } from "../common/messages.js";
import { hasOnlySample, insertPicture, placePicture } from "../document/pictures.js";
import { isSequence, LENGTH, MAX_FILES, MAX_STEPS, type Picture, type Scene, type Slot } from "../document/scene.js";
import { snap } from "../document/timing.js";
import { holdUpload } from "../document/uploads.js";
import { giveShader } from "../looks/own-shader.js";
import { type ClassifiedFile, classifyFile } from "../storage/classify.js";
import { openFile } from "../storage/external-scenes.js";
import { soundLength } from "../storage/files.js";
import type { Session } from "../storage/session.js";
import type { Target } from "./upload.js";

type Code = ClassifiedFile & { code: string };
type Media = ClassifiedFile & { kind: "upload" };

const BUSY_DELAY_MS = 400;

const nameOf = ({ file }: ClassifiedFile): string => `"${file.name.slice(0, 100)}"`;
const stemOf = ({ file }: ClassifiedFile): string => file.name.replace(/\.\w*$/, "");

export async function takeFiles(session: Session, files: File[], target?: Target): Promise<void> {
  say("input", "");
  session.isReading = true;
  const timer = setTimeout(
    () => say("busy", `Reading ${files.length > 1 ? `${files.length} files` : "the file"}…`),
    BUSY_DELAY_MS,
  );
  await take(session, files, target).finally(() => {
    session.isReading = false;
    clearTimeout(timer);
    say("busy", "");
  });
}

async function take(session: Session, files: File[], target?: Target): Promise<void> {
  const { opening, selectedStep, step: before } = session.store;
  if (session.store.scene.files.length + files.length > MAX_FILES)
    throw new Error(`A scene is limited to ${MAX_FILES} files, so none of these was used.`);
  const remarks: string[] = [];
  const classified: ClassifiedFile[] = [];
  // One at a time, so that a folder of photos is not all decoded at once.
  for (const file of files) {
    await classifyFile(file, target === "sound").then(
      (each) => classified.push(each),
      (error: Error) => remarks.push(error.message),
    );
  }
  for (const scene of classified.filter(({ kind }) => kind === "scene")) {
    await openFile(session, scene.file).catch((error: Error) => remarks.push(`${nameOf(scene)}: ${error.message}`));
  }
  remarks.push(
    ...(await takeShaders(
      session,
      classified.filter((each) => "code" in each),
    )),
  );
  remarks.push(
    ...(await takeMedia(
      session,
      classified.filter((each) => each.kind === "upload"),
      target,
    )),
  );
  // Words that were typed meanwhile are the newer choice.
  const { store } = session;
  if (opening === store.opening && selectedStep === store.selectedStep && before.words.text !== store.step.words.text)
    store.amend((_, __, { words }) => Object.assign(words, { isShown: true }));
  say("input", remarks.join("\n"));
}

async function takeShaders(session: Session, all: Code[]): Promise<string[]> {
  const fragment = all.find(({ kind }) => kind === "shader");
  const vertices = all.filter(({ kind }) => kind === "vertex");
  const vertex =
    fragment &&
    (vertices.find((each) => stemOf(each) === stemOf(fragment)) ?? (all.length === 2 ? vertices[0] : undefined));
  const why = {
    shader: "a layer takes one shader. Add a layer, and drop it there",
    vertex: "drop a vertex shader together with its fragment shader",
  };
  const remarks = all
    .filter((each) => each !== fragment && each !== vertex)
    .map((each) => `${nameOf(each)} was not used: ${why[each.kind as "shader"]}.`);
  if (!fragment) return remarks;

  const text = fragment.code + (vertex ? `\n#pragma vertex\n${vertex.code}` : "");
  return [
    ...remarks,
    ...(await giveShader(
      session,
      { preset: null, params: {}, keys: {}, code: text },
      stemOf(fragment),
      nameOf(fragment),
    )),
  ];
}

async function takeMedia(session: Session, all: Media[], target: Target | undefined): Promise<string[]> {
  if (!all.length) return [];
  const among = (...media: string[]): Media[] => all.filter(({ upload }) => media.includes(upload.medium));
  const [sound] = among("sound");
  const models = among("model");
  const flat = among("picture", "video");
  const soundS = sound && (await soundLength(sound.upload.blob));
  const isApart = target === "to" || target === "mask";
  // The pictures that come with a model are its textures.
  const wanted = isApart ? flat.slice(0, 1) : models.length ? among("model", "video") : flat;
  for (const { id, upload } of all) holdUpload(id, upload);
  // The bytes go first, so that a picture which shows is one that a reload will find.
  await session.save(all.map(({ id }) => id));

  const remarks: string[] = [];
  let used: Media[] = [];
  let added: number | undefined;
  session.store.edit((scene) => {
    scene.files.push(...all.map(({ id, file }) => ({ id, name: file.name.slice(0, 1000) })));
    const slot = slotFor(scene, target);
    used = wanted.slice(0, MAX_STEPS - scene.steps.length + (slot === undefined ? 0 : 1));
    const first = typeof slot === "number" ? slot : scene.steps.length;
    if (slot === undefined && used.length) added = first;
    for (const [index, { id }] of used.entries()) {
      const picture: Picture = { kind: "file", id };
      remarks.push(
        ...(index || slot === undefined
          ? insertPicture(scene, first + index, picture)
          : placePicture(scene, slot, picture)),
      );
    }
    if (!sound) return;
    scene.sound = sound.id;
    scene.length ??= snap(Math.min(Math.max(soundS ?? 0, LENGTH.min), LENGTH.max));
  });
  if (added !== undefined) session.store.selectStep(added);
  const spare = all.filter((each) => each !== sound && !used.includes(each)).map(nameOf);
  if (used.length < wanted.length) remarks.push(`A scene is limited to ${MAX_STEPS} steps.`);
  else if (models.length && among("picture").length && !isApart) remarks.push("A model is drawn without its textures.");
  return spare.length ? [...remarks, `Put aside under Other files: ${spare.join(", ")}.`] : remarks;
}

/** What the first picture replaces. In a strip that is only what it was dropped on, and otherwise it is added. */
function slotFor(scene: Scene, target: Target | undefined): Slot | undefined {
  if (target === "end" || target === "sound") return hasOnlySample(scene) ? 0 : undefined;
  if (typeof target === "number") return target < scene.steps.length ? target : undefined;
  return target ?? (isSequence(scene) ? undefined : 0);
}
