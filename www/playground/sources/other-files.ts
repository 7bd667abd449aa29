// The uploads that the scene has and does not use.

import { byId, make, makeButton, setText } from "../common/dom.js";
import { say } from "../common/messages.js";
import { placePicture } from "../document/pictures.js";
import { filesInUse, type SceneFile } from "../document/scene.js";
import { uploadOf } from "../document/uploads.js";
import { loadStoredFile } from "../storage/files.js";
import type { Session } from "../storage/session.js";
import { ROLES } from "./slots.js";
import { showThumbnail } from "./thumbnail.js";

const USES = [
  ["Use", "the picture", undefined],
  ["Second", ROLES.to, "to"],
  ["Mask", ROLES.mask, "mask"],
] as const;

export function setUpOtherFiles(session: Session): void {
  let listed = "";
  session.store.watch(() => {
    const { scene } = session.store;
    const used = filesInUse(scene);
    const others = scene.files.filter((file) => !used.includes(file));
    byId("others").hidden = !others.length;
    setText(byId("others-title"), `Other files (${others.length})`);
    if (JSON.stringify(others) !== listed)
      byId("other-files").replaceChildren(...others.map((file) => rowOf(session, file)));
    listed = JSON.stringify(others);
  });
}

function rowOf(session: Session, { id, name }: SceneFile): HTMLElement {
  const { store } = session;
  const use = async (slot: "to" | "mask" | undefined): Promise<void> => {
    await loadStoredFile(id);
    const medium = uploadOf(id)?.medium;
    if (!medium) throw new Error(`"${name}" is not on this device.`);
    if (slot && (medium === "model" || medium === "sound")) throw new Error(`A ${medium} cannot be ${ROLES[slot]}.`);
    let remarks: string[] = [];
    store.edit((scene) => {
      // It may have been deleted while it was being read.
      if (!scene.files.some((file) => file.id === id)) return;
      if (medium === "sound") scene.sound = id;
      else remarks = placePicture(scene, slot ?? store.selectedStep, { kind: "file", id });
    });
    say("input", remarks.join(" "));
  };
  const remove = (): void =>
    store.edit((scene) => Object.assign(scene, { files: scene.files.filter((file) => file.id !== id) }));
  const thumbnail = make("span", { className: "thumbnail" });
  showThumbnail(thumbnail, { kind: "file", id });
  const isSound = uploadOf(id)?.medium === "sound";
  const uses = USES.slice(0, isSound ? 1 : undefined).map(([label, role, slot]) =>
    makeButton(label, () => session.queue(() => use(slot)), {
      className: "link",
      ariaLabel: `Use ${name} as ${isSound ? "the sound" : role}`,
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
