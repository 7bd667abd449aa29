// The dialog of starter scenes. Each opens as a new scene, and the one that was open stays in the list.

import { byId, make } from "../dom.js";
import type { Desk } from "../keep/desk.js";
import { parseScene } from "../scene/parse.js";
import { VERSION } from "../scene/scene.js";
import type { Preview } from "../ui/preview.js";
import { STARTERS } from "./starters.js";
import { makeThumbnail, showScene } from "./thumbnails.js";

export function setUpStarters(desk: Desk, preview: Preview): void {
  const dialog = byId<HTMLDialogElement>("starters-dialog");
  const cards = STARTERS.map(({ name, about, scene: written }) => {
    const [scene, canvas] = [parseScene(JSON.stringify({ motefx: VERSION, ...written })), makeThumbnail(330)];
    const onclick = (): void => {
      dialog.close();
      desk.queue(() => desk.openNew(scene, name, false));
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
