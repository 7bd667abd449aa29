import { byId, setText } from "../common/dom.js";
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

/** Where the clipboard is closed to us, the text is left selected for the user to copy. */
export async function copy(box: HTMLInputElement | HTMLTextAreaElement, status: HTMLElement): Promise<void> {
  setText(status);
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    setText(status, "Copied.");
  } catch {
    setText(status, "Selected. Copy it with your keyboard or menu.");
  }
}

/** A second click while the first is at work saves nothing more. */
export function onSave(button: HTMLElement, status: HTMLElement, save: () => Promise<void>): void {
  button.onclick = async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    setText(status, "Packing…");
    const outcome = await save().then(
      () => "Saved.",
      (error: Error) => `It could not be saved. ${error.message}`,
    );
    setText(status, outcome);
    button.ariaDisabled = null;
  };
}
