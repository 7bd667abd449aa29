// The uploads that the scene has and does not use.

import { byId, make, makeButton, setText } from "../common/dom.js";
import { say } from "../common/messages.js";
import type { Layer } from "../document/layer.js";
import { placePicture } from "../document/pictures.js";
import { clipSlot, filesInUse, type Medium, type SceneFile, type Step } from "../document/scene.js";
import { setSound } from "../document/timing.js";
import { uploadOf } from "../document/uploads.js";
import { loadStoredFile } from "../storage/files.js";
import type { Session } from "../storage/session.js";
import { measureSounds } from "./measure-sounds.js";
import { ROLES } from "./slots.js";
import { showThumbnail } from "./thumbnail.js";

const USES = [
  ["Use", "the picture", undefined],
  ["Second", ROLES.to, "to"],
  ["Mask", ROLES.mask, "mask"],
  ["Clip", ROLES.clip, "clip"],
] as const;

type Use = (typeof USES)[number][2];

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

function rowOf(session: Session, { id, name, seconds }: SceneFile): HTMLElement {
  const { store } = session;
  // Its bytes may be a video's.
  const mediumOf = (): Medium | undefined => uploadOf(id) && (seconds === undefined ? uploadOf(id)?.medium : "sound");
  const use = async (slot: Use, step: Step, layer: Layer): Promise<void> => {
    await loadStoredFile(id);
    const medium = mediumOf();
    if (!medium) throw new Error(`"${name}" is not on this device.`);
    const isFit = !slot || medium === "picture" || (medium === "video" && slot !== "clip");
    if (!isFit) throw new Error(`A ${medium} cannot be ${ROLES[slot]}.`);
    if (medium === "sound") await measureSounds(store);
    let remarks: string[] = [];
    store.edit((scene) => {
      const index = store.indexOf(slot === "clip" ? layer : step);
      const place = slot === "clip" ? (index === undefined ? index : clipSlot(index)) : (slot ?? index);
      // Either may have been deleted while it was being read.
      if (place === undefined || !scene.files.some((file) => file.id === id)) return;
      if (medium === "sound") setSound(scene, id);
      else remarks = placePicture(scene, place, { kind: "file", id });
    });
    say("input", remarks.join(" "));
  };
  const queueUse = (slot: Use): void => {
    const { step, layer } = store;
    session.queue(() => use(slot, step, layer));
  };
  const remove = (): void =>
    store.edit((scene) => Object.assign(scene, { files: scene.files.filter((file) => file.id !== id) }));
  const thumbnail = make("span", { className: "thumbnail" });
  showThumbnail(thumbnail, { kind: "file", id });
  const isSound = seconds !== undefined || mediumOf() === "sound";
  const uses = USES.slice(0, isSound ? 1 : undefined).map(([label, role, slot]) =>
    makeButton(label, () => queueUse(slot), {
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
