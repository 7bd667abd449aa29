// The dialog that takes a scene away as a link or a file.

import { byId, setText } from "../common/dom.js";
import { fileIn } from "../document/scene.js";
import { shaderWarning } from "../document/shader-state.js";
import { shownSlots } from "../document/shown.js";
import { MAX_LENGTH, toFragment } from "../storage/link.js";
import type { Session } from "../storage/session.js";
import { copy, followScene, onSave } from "./dialog.js";

export function setUpSharing(session: Session): void {
  const { store } = session;
  const link = byId<HTMLInputElement>("link");
  const linkStatus = byId("link-status");
  followScene(store, "share", () => {
    const { scene } = store;
    const fragment = toFragment(scene);
    link.hidden = fragment.length > MAX_LENGTH;
    link.value = link.hidden ? "" : new URL(fragment, location.href).href;
    const isLocal = shownSlots(scene).some((slot) => fileIn(scene, slot));
    const local = `A link cannot carry a ${isLocal ? "picture" : "sound"} from your device, so others will not have it. Save the scene as a file to send both.`;
    const carried = link.hidden
      ? "This scene is too long for a link. Save it as a file."
      : isLocal || scene.sound
        ? local
        : "";
    setText(byId("link-warning"), `${carried} ${shaderWarning(scene)}`.trim());
    if (link.hidden) setText(linkStatus);
    else copy(link, linkStatus);
  });
  onSave(byId("save"), linkStatus, () => session.saveAsFile(false));
  byId("open-file").onclick = () => {
    byId<HTMLDialogElement>("share-dialog").close();
    byId("file").click();
  };
}
