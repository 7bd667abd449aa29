// The second picture and the mask, and a word on any source that is idle or missing.

import { byId, makeButton, setText } from "../common/dom.js";
import { say } from "../common/messages.js";
import { sourceNotes } from "../document/inactive-notes.js";
import { fileIn, pictureIn, putIn, soundFile } from "../document/scene.js";
import { shownSlots } from "../document/shown.js";
import type { Store } from "../document/store.js";
import { uploadOf } from "../document/uploads.js";
import { showThumbnail } from "./thumbnail.js";

export const ROLES = { to: "the second picture", mask: "the mask" };

export function setUpSlots(store: Store): void {
  for (const slot of ["to", "mask"] as const) {
    const tile = document.querySelector(`[data-slot=${slot}]`) as HTMLElement;
    const clear = makeButton("×", () => store.edit((scene) => putIn(scene, slot, null)), {
      className: "icon",
      ariaLabel: `Take out ${ROLES[slot]}`,
    });
    tile.append(clear);
    store.watch(() => {
      const picture = pictureIn(store.scene, slot);
      clear.hidden = !picture;
      tile.classList.toggle("filled", !!picture);
      tile.title = fileIn(store.scene, slot)?.name ?? "";
      showThumbnail(tile.querySelector(".thumbnail") as HTMLElement, picture);
    });
  }

  store.watch(() => {
    const { scene, step } = store;
    setText(byId("slot-note"), Object.values(sourceNotes(scene, step)).join(" "));
    const used = new Set([...shownSlots(scene).map((slot) => fileIn(scene, slot)), soundFile(scene)]);
    const missing = [...used].flatMap((file) => (file && !uploadOf(file.id) ? `"${file.name}"` : []));
    const verb = missing.length > 1 ? "are" : "is";
    const them = missing.length > 1 ? "them" : "it";
    say(
      "missing",
      missing.length ? `${missing.join(", ")} ${verb} not on this device. Replace ${them}, or take ${them} out.` : "",
    );
  });
}
