import { byId } from "../common/dom.js";
import type { Store } from "../document/store.js";

/** Fills a dialog when its button opens it, and again if the scene changes behind it, as a drop can make it. */
export function followScene(store: Store, name: string, fill: () => void): void {
  const dialog = byId<HTMLDialogElement>(`${name}-dialog`);
  byId(`open-${name}`).onclick = () => {
    dialog.showModal();
    fill();
  };
  store.watch(() => dialog.open && fill());
}
