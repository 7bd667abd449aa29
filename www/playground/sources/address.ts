// A web address as the selected step's picture.

import { byId } from "../common/dom.js";
import { say } from "../common/messages.js";
import { webAddress } from "../document/parse.js";
import { placePicture } from "../document/pictures.js";
import { putIn } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { mediumAt, trySource } from "../storage/files.js";

export function setUpAddress(store: Store): void {
  const address = byId<HTMLInputElement>("address");
  const present = (): string => JSON.stringify([store.opening, store.selectedStep, store.step.picture]);
  address.onchange = async () => {
    const typed = address.value;
    const before = present();
    const url = webAddress(typed.trim());
    say("input", url || !typed.trim() ? "" : "A picture's address starts with https:// or http://.");
    if (!typed.trim() && store.step.picture.kind === "url")
      store.edit((scene) => putIn(scene, store.selectedStep, null));
    if (!url) return;
    const medium = await trySource(url, url).then(
      () => mediumAt(url),
      (error: Error) => error,
    );
    // Anything that has been chosen meanwhile is newer.
    if (address.value !== typed || present() !== before) return;
    const remarks: string[] = [];
    if (medium instanceof Error) remarks.push(medium.message);
    else store.edit((scene) => remarks.push(...placePicture(scene, store.selectedStep, { kind: "url", url, medium })));
    say("input", remarks.join(" "));
  };
  let shown = "";
  store.watch(() => {
    const { picture } = store.step;
    if (present() !== shown) address.value = picture.kind === "url" ? picture.url : "";
    shown = present();
  });
}
