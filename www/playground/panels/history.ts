// Undo and redo.

import { byId, takesText } from "../common/dom.js";
import { hasTyping } from "../controls/typing.js";
import type { Store } from "../document/store.js";

export function setUpHistory(store: Store): void {
  const undo = byId<HTMLButtonElement>("undo");
  const redo = byId<HTMLButtonElement>("redo");
  undo.onclick = () => store.undo();
  redo.onclick = () => store.redo();
  document.addEventListener("pointerdown", () => store.noteInput(true), true);
  document.addEventListener("keydown", () => store.noteInput(false), true);
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    // Text boxes and the editor have an undo of their own, and the box of a value has until that is entered.
    const target = event.target as Element;
    const hasOwn = target.matches("[role=spinbutton], .hex") ? hasTyping(target) : takesText(target);
    if (hasOwn || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
  store.watch(() => {
    undo.disabled = !store.canUndo;
    redo.disabled = !store.canRedo;
  });
}
