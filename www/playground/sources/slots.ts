// The second picture and the mask, and a word on any source that is idle or missing.

import { byId, makeButton, setText } from "../common/dom.js";
import { say } from "../common/messages.js";
import { sourceNotes } from "../document/inactive-notes.js";
import { fileIn, pictureIn, putIn } from "../document/scene.js";
import { missingFiles } from "../document/shown.js";
import type { Store } from "../document/store.js";
import { showThumbnail } from "./thumbnail.js";

export const ROLES = { to: "the second picture", mask: "the mask", clip: "the clip" };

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
    const missing = missingFiles(scene).map(({ name }) => `"${name}"`);
    const verb = missing.length > 1 ? "are" : "is";
    const them = missing.length > 1 ? "them" : "it";
    say(
      "missing",
      missing.length ? `${missing.join(", ")} ${verb} not on this device. Replace ${them}, or take ${them} out.` : "",
    );
  });
}
