// Words in place of the selected step's picture.

import { byId } from "../common/dom.js";
import { makeControl } from "../controls/controls.js";
import { isPlaceholder } from "../document/pictures.js";
import { isSequence, NO_WORDS, shownWords, WORD_SIZE, type Words } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { fittedSize } from "../markup/text-style.js";

export function setUpWords(store: Store): void {
  const change = (changes: Partial<Words>, control?: string): void =>
    store.edit((_, __, { words }) => Object.assign(words, changes, { isShown: true }), control);
  const text = byId<HTMLInputElement>("words");
  let shown: string | undefined;
  // A step of a strip that is only words has no picture to go back to.
  const isBlank = (): boolean => !text.value.trim() && isSequence(store.scene) && isPlaceholder(store.step.picture);
  text.oninput = () => isBlank() || change({ text: text.value }, "words");
  text.onblur = () => {
    if (!isBlank() || !shownWords(store.step)) return;
    shown = undefined;
    store.edit(({ steps }) => steps.splice(store.selectedStep, 1));
  };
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
    const { scene, step } = store;
    const { words } = step;
    if (words.text !== shown) text.value = shown = words.text;
    byId("lettering").hidden = !shownWords(step);
    // While they are being typed over, the box stays.
    byId("wording").hidden = !words.text && document.activeElement !== text;
    byId("show-words").hidden = words.isShown || !words.text.trim();
    const fitted = shownWords(step) ? fittedSize(words, scene) : words.size;
    size.show(
      words.size,
      words.size !== NO_WORDS.size,
      fitted < words.size ? `Held to ${fitted}, so that the words fit the frame.` : "",
    );
    ink.show(words.color, words.color !== NO_WORDS.color);
  });
}
