// The dialog of starter scenes. Each opens as a new scene, and the one that was open stays in the list.

import { NEW_SCENE } from "../../generated/document.js";
import { byId, make } from "../common/dom.js";
import { parseScene } from "../document/parse.js";
import type { Preview } from "../preview/preview.js";
import type { Session } from "../storage/session.js";
import { STARTERS } from "./starters.js";
import { makeThumbnail, showScene } from "./thumbnails.js";

export function setUpStarters(session: Session, preview: Preview): void {
  const dialog = byId<HTMLDialogElement>("starters-dialog");
  const cards = STARTERS.map(({ name, about, scene: written }) => {
    const scene = parseScene(JSON.stringify({ motefx: NEW_SCENE.motefx, ...written }));
    const canvas = makeThumbnail(330);
    const onclick = (): void => {
      // Until then it keeps the scene that is being left out of reach.
      session.queue(() => session.openNew(scene, name, false)).then(() => dialog.close());
    };
    return {
      scene,
      canvas,
      button: make("button", { type: "button", onclick }, canvas, make("b", {}, name), " ", about),
    };
  });
  byId("starters").append(...cards.map(({ button }) => button));
  byId("open-starters").onclick = () => {
    dialog.showModal();
    for (const { canvas, scene } of cards.toReversed()) showScene(canvas, { ...scene, aspect: "3:2" }, preview);
  };
}
