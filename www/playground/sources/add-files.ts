// Puts files that the user gives into the scene. Each is used or named, and none costs them anything that they had.

import { MAX_SCENE_FILES, MAX_SCENE_STEPS } from "../../generated/constants.js";
import { takesText } from "../common/dom.js";
import { say } from "../common/messages.js";
import type { Layer } from "../document/layer.js";
import { hasOnlySample, insertPicture, placePicture } from "../document/pictures.js";
import { clipSlot, isClipSlot, isSequence, layerOf, type Picture, type Slot, type Step } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { setSound } from "../document/timing.js";
import { holdUpload } from "../document/uploads.js";
import { giveShader } from "../looks/own-shader.js";
import { type ClassifiedFile, classifyFile } from "../storage/classify.js";
import { openFile } from "../storage/external-scenes.js";
import type { Session } from "../storage/session.js";
import { measureSounds } from "./measure-sounds.js";
import type { Target } from "./upload.js";

type Code = ClassifiedFile & { code: string };
type Media = ClassifiedFile & { kind: "upload" };

/** What files were meant for when they were given. The scene may be edited while they are read. */
interface Aim {
  target: Target | undefined;
  /** The one that they were dropped on, or else the selected one. */
  step: Step;
  /** Likewise. */
  layer: Layer;
}

const BUSY_DELAY_MS = 400;

const nameOf = ({ file }: ClassifiedFile): string => `"${file.name.slice(0, 100)}"`;
const stemOf = ({ file }: ClassifiedFile): string => file.name.replace(/\.\w*$/, "");

/** Files that come while a scene is opening, or others are being read, wait their turn. */
export function takeFiles(session: Session, files: File[], target?: Target): void {
  const { scene, step, layer } = session.store;
  const aim = {
    target,
    step: typeof target === "number" ? (scene.steps[target] as Step) : step,
    layer: isClipSlot(target) ? layerOf(scene, target) : layer,
  };
  session.queue(() => takeWithNotice(session, files, aim));
}

async function takeWithNotice(session: Session, files: File[], aim: Aim): Promise<void> {
  say("input", "");
  session.isReading = true;
  const timer = setTimeout(
    () => say("busy", `Reading ${files.length > 1 ? `${files.length} files` : "the file"}…`),
    BUSY_DELAY_MS,
  );
  await take(session, files, aim).finally(() => {
    session.isReading = false;
    clearTimeout(timer);
    say("busy", "");
  });
}

async function take(session: Session, files: File[], aim: Aim): Promise<void> {
  const { store } = session;
  if (store.scene.files.length + files.length > MAX_SCENE_FILES)
    throw new Error(`A scene is limited to ${MAX_SCENE_FILES} files, so none of these was used.`);
  const remarks: string[] = [];
  const classified: ClassifiedFile[] = [];
  // One at a time, so that a folder of photos is not all decoded at once.
  for (const file of files) {
    await classifyFile(file, aim.target === "sound").then(
      (each) => classified.push(each),
      (error: Error) => remarks.push(error.message),
    );
  }
  const media = classified.filter((each) => each.kind === "upload");
  const inScenes: object[] = [];
  for (const scene of classified.filter(({ kind }) => kind === "scene")) {
    await openFile(session, scene.file, media).then(
      (taken) => inScenes.push(...taken),
      (error: Error) => remarks.push(`${nameOf(scene)}: ${error.message}`),
    );
  }
  remarks.push(
    ...(await takeShaders(
      session,
      classified.filter((each) => "code" in each),
      aim.layer,
    )),
  );
  remarks.push(
    ...(await takeMedia(
      session,
      media.filter((each) => !inScenes.includes(each)),
      aim,
    )),
  );
  // Words that were typed meanwhile are the newer choice.
  const index = store.indexOf(aim.step);
  if (index !== undefined && store.scene.steps[index]?.words.text !== aim.step.words.text)
    store.amend(({ steps }) => Object.assign((steps[index] as Step).words, { isShown: true }));
  say("input", remarks.join("\n"));
}

async function takeShaders(session: Session, all: Code[], layer: Layer): Promise<string[]> {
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
      layer,
      { preset: null, params: {}, keys: {}, code: text },
      stemOf(fragment),
      nameOf(fragment),
    )),
  ];
}

async function takeMedia(session: Session, all: Media[], aim: Aim): Promise<string[]> {
  if (!all.length) return [];
  const { store } = session;
  const { target } = aim;
  const among = (...media: string[]): Media[] => all.filter(({ upload }) => media.includes(upload.medium));
  const [sound] = among("sound");
  const models = among("model");
  const flat = isClipSlot(target) ? among("picture") : among("picture", "video");
  const isApart = target === "to" || target === "mask" || isClipSlot(target);
  // The pictures that come with a model are its textures.
  const wanted = isApart ? flat.slice(0, 1) : models.length ? among("model", "video") : flat;
  if (sound) await measureSounds(store);
  for (const { id, upload } of all) holdUpload(id, upload);
  // The bytes go first, so that a picture which shows is one that a reload will find.
  await session.save(all.map(({ id }) => id));

  const remarks = all
    .filter(({ isPartial }) => isPartial)
    .map((each) => `${nameOf(each)} seems to be incomplete, so part of it may be missing. Save or download it again.`);
  let used: Media[] = [];
  let added: number | undefined;
  store.edit((scene) => {
    scene.files.push(...all.map(({ id, file, seconds }) => ({ id, name: file.name.slice(0, 1000), seconds })));
    const slot = slotFor(store, aim);
    // Its layer has been removed meanwhile.
    if (isClipSlot(target) && slot === undefined) wanted.length = 0;
    used = wanted.slice(0, MAX_SCENE_STEPS - scene.steps.length + (slot === undefined ? 0 : 1));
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
    if (sound) setSound(scene, sound.id);
  });
  // What is being typed must go on to the step that it was begun for.
  if (added !== undefined && !takesText(document.activeElement)) store.selectStep(added);
  const spare = all.filter((each) => each !== sound && !used.includes(each)).map(nameOf);
  if (used.length < wanted.length) remarks.push(`A scene is limited to ${MAX_SCENE_STEPS} steps.`);
  else if (models.length && among("picture").length && !isApart) remarks.push("A model is drawn without its textures.");
  return spare.length ? [...remarks, `Put aside under Other files: ${spare.join(", ")}.`] : remarks;
}

/** What the first picture replaces. In a strip that is only what it was dropped on, and otherwise it is added. */
function slotFor(store: Store, { target, step, layer }: Aim): Slot | undefined {
  const { scene } = store;
  const layerIndex = store.indexOf(layer);
  if (isClipSlot(target)) return layerIndex === undefined ? undefined : clipSlot(layerIndex);
  if (target === "end" || target === "sound") return hasOnlySample(scene) ? 0 : undefined;
  if (typeof target === "number") return store.indexOf(step);
  return target ?? (isSequence(scene) ? undefined : 0);
}
