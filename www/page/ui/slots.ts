// The picture, the second picture and the mask, and the uploads that are in none of them.

import { byId, make, makeButton, setText } from "../dom.js";
import type { Desk } from "../keep/desk.js";
import { recallFile, thumbnailOf } from "../keep/files.js";
import { say } from "../messages.js";
import { slotNotes } from "../scene/idle.js";
import { placePicture } from "../scene/pictures.js";
import {
  fileIn,
  filesInUse,
  type Picture,
  pictureIn,
  putIn,
  type SceneFile,
  SLOTS,
  type Slot,
} from "../scene/scene.js";
import { shownPicture } from "../scene/shown.js";
import { uploadOf } from "../scene/uploads.js";

const ROLES: Record<Slot, [label: string, role: string]> = {
  picture: ["Picture", "the picture"],
  to: ["Second", "the second picture"],
  mask: ["Mask", "the mask"],
};

function showThumbnail(element: HTMLElement, picture: Picture | null): void {
  const key = JSON.stringify(picture);
  if (element.dataset.key === key) return;
  element.dataset.key = key;
  element.style.backgroundImage = "";
  if (!picture) return;
  thumbnailOf(picture).then((url) => {
    if (url && element.dataset.key === key) element.style.backgroundImage = `url("${url}")`;
  });
}

export function setUpSlots(desk: Desk): void {
  const { store } = desk;
  for (const slot of SLOTS) {
    const tile = document.querySelector(`[data-slot=${slot}]`) as HTMLElement;
    const clear = makeButton("×", () => store.edit((scene) => putIn(scene, slot, null)), {
      className: "icon",
      ariaLabel: `Take out ${ROLES[slot][1]}`,
    });
    tile.append(clear);
    store.watch(() => {
      const picture = pictureIn(store.scene, slot);
      clear.hidden = !picture || (slot === "picture" && picture.kind === "sample");
      tile.classList.toggle("filled", !!picture);
      tile.title = fileIn(store.scene, slot)?.name ?? "";
      showThumbnail(tile.querySelector(".thumbnail") as HTMLElement, picture);
    });
  }

  let listed = "";
  store.watch(() => {
    const { scene } = store;
    const notes = slotNotes(scene);
    setText(byId("slot-note"), SLOTS.flatMap((slot) => notes[slot] ?? []).join(" "));
    const missing = SLOTS.flatMap((slot) => {
      const file = shownPicture(scene, slot) && fileIn(scene, slot);
      return file && !uploadOf(file.id)
        ? `"${file.name}" is not on this device. Give ${ROLES[slot][0]} a file, or take it out.`
        : [];
    });
    say("missing", missing.join("\n"));

    const used = filesInUse(scene);
    const others = scene.files.filter((file) => !used.includes(file));
    byId("others").hidden = !others.length;
    setText(byId("others-title"), `Other files (${others.length})`);
    if (JSON.stringify(others) !== listed)
      byId("other-files").replaceChildren(...others.map((file) => rowOf(desk, file)));
    listed = JSON.stringify(others);
  });
}

function rowOf(desk: Desk, { id, name }: SceneFile): HTMLElement {
  const use = async (slot: Slot): Promise<void> => {
    await recallFile(id);
    if (!uploadOf(id)) throw new Error(`"${name}" is not on this device.`);
    if (slot !== "picture" && uploadOf(id)?.medium === "model") throw new Error(`A model cannot be ${ROLES[slot][1]}.`);
    let remarks: string[] = [];
    desk.store.edit((scene) => {
      // It may have been deleted while it was being read.
      if (scene.files.some((file) => file.id === id)) remarks = placePicture(scene, slot, { kind: "file", id });
    });
    say("input", remarks.join(" "));
  };
  const remove = (): void =>
    desk.store.edit((scene) => Object.assign(scene, { files: scene.files.filter((file) => file.id !== id) }));
  const thumbnail = make("span", { className: "thumbnail" });
  showThumbnail(thumbnail, { kind: "file", id });
  const uses = SLOTS.map((slot) =>
    makeButton(ROLES[slot][0], () => desk.queue(() => use(slot)), {
      className: "link",
      ariaLabel: `Use ${name} as ${ROLES[slot][1]}`,
    }),
  );
  return make(
    "li",
    {},
    thumbnail,
    make("div", {}, make("p", {}, name), ...uses),
    makeButton("×", remove, { className: "icon", ariaLabel: `Delete ${name}` }),
  );
}
