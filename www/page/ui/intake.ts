// Puts files that the user gives into the scene. Each is used or named, and none costs them anything that they had.

import { openFile } from "../keep/arrivals.js";
import type { Desk } from "../keep/desk.js";
import { type Sorted, sortFile } from "../keep/sorting.js";
import { say } from "../messages.js";
import { shaderOf, started, switchEffect } from "../scene/layer.js";
import { placePicture } from "../scene/pictures.js";
import { MAX_FILES, type Slot } from "../scene/scene.js";
import { STARTER } from "../scene/shaders.js";
import { holdUpload } from "../scene/uploads.js";

type Code = Sorted & { code: string };
type Media = Sorted & { kind: "upload" };

const PATIENCE_MS = 400;

const nameOf = ({ file }: Sorted): string => `"${file.name.slice(0, 100)}"`;
const stemOf = ({ file }: Sorted): string => file.name.replace(/\.\w*$/, "");

export async function takeFiles(desk: Desk, files: File[], slot?: Slot): Promise<void> {
  say("input", "");
  desk.isReading = true;
  const timer = setTimeout(
    () => say("busy", `Reading ${files.length > 1 ? `${files.length} files` : "the file"}…`),
    PATIENCE_MS,
  );
  await take(desk, files, slot).finally(() => {
    desk.isReading = false;
    clearTimeout(timer);
    say("busy", "");
  });
}

async function take(desk: Desk, files: File[], slot?: Slot): Promise<void> {
  const { opening, scene: before } = desk.store;
  if (desk.store.scene.files.length + files.length > MAX_FILES)
    throw new Error(`A scene is limited to ${MAX_FILES} files, so none of these was used.`);
  const remarks: string[] = [];
  const sorted: Sorted[] = [];
  // One at a time, so that a folder of photos is not all decoded at once.
  for (const file of files) {
    await sortFile(file).then(
      (each) => sorted.push(each),
      (error: Error) => remarks.push(error.message),
    );
  }
  for (const scene of sorted.filter(({ kind }) => kind === "scene")) {
    await openFile(desk, scene.file).catch((error: Error) => remarks.push(`${nameOf(scene)}: ${error.message}`));
  }
  remarks.push(
    ...(await takeShaders(
      desk,
      sorted.filter((each) => "code" in each),
    )),
  );
  remarks.push(
    ...(await takeMedia(
      desk,
      sorted.filter((each) => each.kind === "upload"),
      slot,
    )),
  );
  // Words that were typed meanwhile are the newer choice.
  if (opening === desk.store.opening && before.steps[0].words.text !== desk.store.scene.steps[0].words.text)
    desk.store.amend(({ steps: [{ words }] }) => Object.assign(words, { isShown: true }));
  say("input", remarks.join("\n"));
}

async function takeShaders(desk: Desk, all: Code[]): Promise<string[]> {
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

  const { store } = desk;
  const text = fragment.code + (vertex ? `\n#pragma vertex\n${vertex.code}` : "");
  const look = await started({ preset: null, params: {}, code: text });
  const own = shaderOf(store.layer);
  if (own && ![STARTER, text].includes(own.draft ?? own.code ?? "")) {
    const [{ name }, { selected }] = [desk.entry, store];
    await desk.keep();
    if (!(await desk.openNew(store.scene, stemOf(fragment), true)))
      return [...remarks, `${nameOf(fragment)} was not used.`];
    store.select(selected);
    remarks.push(`${nameOf(fragment)} opened in a copy of the scene. The shader that was there is still in "${name}".`);
  }
  store.edit((_, layer) => switchEffect(layer, "shader", look));
  return remarks;
}

async function takeMedia(desk: Desk, all: Media[], slot: Slot | undefined): Promise<string[]> {
  if (!all.length) return [];
  const isModel = ({ upload }: Media): boolean => upload.medium === "model";
  const model = slot === "to" || slot === "mask" ? undefined : all.find(isModel);
  const slots: Slot[] = model ? ["picture"] : slot && slot !== "picture" ? [slot] : ["picture", "to"];
  const used = model ? [model] : all.filter((each) => !isModel(each)).slice(0, slots.length);
  for (const { id, upload } of all) holdUpload(id, upload);
  // The bytes go first, so that a picture which shows is one that a reload will find.
  await desk.keep(all.map(({ id }) => id));

  const remarks: string[] = [];
  desk.store.edit((scene) => {
    scene.files.push(...all.map(({ id, file }) => ({ id, name: file.name.slice(0, 1000) })));
    for (const [index, { id }] of used.entries())
      remarks.push(...placePicture(scene, slots[index] as Slot, { kind: "file", id }));
  });
  const spare = all.filter((each) => !used.includes(each)).map(nameOf);
  const reason = model ? "A model is drawn without its textures. " : "";
  return spare.length ? [...remarks, `${reason}Put aside under Other files: ${spare.join(", ")}.`] : remarks;
}
