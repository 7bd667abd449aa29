// A web address as the selected step's picture.

import { byId } from "../common/dom.js";
import { say } from "../common/messages.js";
import { showText } from "../controls/typing.js";
import { webAddress } from "../document/parse.js";
import { placePicture } from "../document/pictures.js";
import { pictureIn, putIn } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { mediumAt, trySource } from "../storage/files.js";

export function setUpAddress(store: Store): void {
  const address = byId<HTMLInputElement>("address");
  const lastTyped = new WeakMap<object, string>();
  address.onchange = async () => {
    const typed = address.value;
    const { step } = store;
    lastTyped.set(store.identityOf(step), typed);
    const url = webAddress(typed.trim());
    say("input", url || !typed.trim() ? "" : "A picture's address starts with https:// or http://.");
    if (!typed.trim() && store.step.picture.kind === "url")
      store.edit((scene) => putIn(scene, store.selectedStep, null));
    if (!url) return;
    const medium = await trySource(url, url).then(
      () => mediumAt(url),
      (error: Error) => error,
    );
    const index = store.indexOf(step);
    if (index === undefined) return;
    // Anything that has been chosen for the step meanwhile is newer.
    const isReplaced = JSON.stringify(pictureIn(store.scene, index)) !== JSON.stringify(step.picture);
    if (isReplaced || lastTyped.get(store.identityOf(step)) !== typed) return;
    const remarks: string[] = [];
    if (medium instanceof Error) remarks.push(medium.message);
    else store.edit((scene) => remarks.push(...placePicture(scene, index, { kind: "url", url, medium })));
    say("input", remarks.join(" "));
  };
  let shown = "";
  store.watch(() => {
    const { picture } = store.step;
    const present = JSON.stringify([store.opening, store.selectedStep, picture]);
    if (present !== shown) showText(address, picture.kind === "url" ? picture.url : "");
    shown = present;
  });
}
