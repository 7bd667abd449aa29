// Words, or an address, in place of an uploaded picture.

import { byId } from "../dom.js";
import { mediumAt, trySource } from "../keep/files.js";
import { fittedSize } from "../markup/lettering.js";
import { say } from "../messages.js";
import { webAddress } from "../scene/parse.js";
import { placePicture } from "../scene/pictures.js";
import { NO_WORDS, putIn, shownWords, WORD_SIZE, type Words } from "../scene/scene.js";
import type { Store } from "../scene/store.js";
import { makeControl } from "./controls.js";

export function setUpSource(store: Store): void {
  setUpWords(store);
  const address = byId<HTMLInputElement>("address");
  const present = (): string => JSON.stringify([store.opening, store.scene.steps[0].picture]);
  address.onchange = async () => {
    const [typed, before] = [address.value, present()];
    const url = webAddress(typed.trim());
    say("input", url || !typed.trim() ? "" : "A picture's address starts with https:// or http://.");
    if (!typed.trim() && store.scene.steps[0].picture.kind === "url")
      store.edit((scene) => putIn(scene, "picture", null));
    if (!url) return;
    const medium = await trySource(url, url).then(
      () => mediumAt(url),
      (error: Error) => error,
    );
    // Anything that has been chosen meanwhile is newer.
    if (address.value !== typed || present() !== before) return;
    const remarks: string[] = [];
    if (medium instanceof Error) remarks.push(medium.message);
    else store.edit((scene) => remarks.push(...placePicture(scene, "picture", { kind: "url", url, medium })));
    say("input", remarks.join(" "));
  };
  let shown = "";
  store.watch(() => {
    const [{ picture }] = store.scene.steps;
    if (present() !== shown) address.value = picture.kind === "url" ? picture.url : "";
    shown = present();
  });
}

function setUpWords(store: Store): void {
  const change = (changes: Partial<Words>, control?: string): void =>
    store.edit(({ steps: [{ words }] }) => Object.assign(words, changes, { isShown: true }), control);
  const text = byId<HTMLInputElement>("words");
  text.oninput = () => change({ text: text.value }, "words");
  byId("show-words").onclick = () => change({});
  const sizeRow = {
    type: "number",
    default: NO_WORDS.size,
    ...WORD_SIZE,
    logarithmic: true,
    description: "In hundredths of the frame's width.",
  } as const;
  const size = makeControl("font size", sizeRow, (value) =>
    change({ size: Number(value ?? NO_WORDS.size) }, "font size"),
  );
  const inkRow = { type: "color", default: NO_WORDS.color, description: "The colour of the words." } as const;
  const ink = makeControl("ink", inkRow, (value) => change({ color: `${value ?? NO_WORDS.color}` }, "ink"));
  byId("lettering").append(size.element, ink.element);

  store.watch(() => {
    const { scene } = store;
    const [{ words }] = scene.steps;
    if (text.value !== words.text) text.value = words.text;
    byId("lettering").hidden = !shownWords(scene);
    byId("show-words").hidden = words.isShown || !words.text.trim();
    const fitted = shownWords(scene) ? fittedSize(words, scene) : words.size;
    size.show(
      words.size,
      words.size !== NO_WORDS.size,
      fitted < words.size ? `Held to ${fitted}, so that the words fit the frame.` : "",
    );
    ink.show(words.color, words.color !== NO_WORDS.color);
  });
}
