// Words in place of the selected step's picture.

import { MAX_WORD_SIZE, MIN_WORD_SIZE } from "../../generated/constants.js";
import { fittedSize } from "../../lib/scene/words.js";
import { byId } from "../common/dom.js";
import { makeControl } from "../controls/controls.js";
import { showText } from "../controls/typing.js";
import { isPlaceholder, removeStep } from "../document/pictures.js";
import { resolved } from "../document/resolved.js";
import { isSequence, NO_WORDS, shownWords, type Words } from "../document/scene.js";
import type { Store } from "../document/store.js";

export function setUpWords(store: Store): void {
  const change = (changes: Partial<Words>, control?: string): void =>
    store.edit((_, __, { words }) => Object.assign(words, changes, { isShown: true }), control);
  const text = byId<HTMLTextAreaElement>("words");
  let shown: { step: object; text: string } | undefined;
  // A step of a strip that is only words has no picture to go back to.
  const isBlank = (): boolean => !text.value.trim() && isSequence(store.scene) && isPlaceholder(store.step.picture);
  text.oninput = () => isBlank() || change({ text: text.value }, "words");
  // Words show as they are typed, and Escape goes back to those that were last entered.
  text.onchange = () => {
    text.defaultValue = store.step.words.text;
  };
  // Not on blur, which comes halfway through a click that may be meant for this very step.
  const dropIfLeftBlank = ({ target }: Event): void => {
    if (!isBlank() || !shownWords(store.step)) return;
    const isOwn = (target as Element).closest(`label:has(#words), #step-tools, [data-slot="${store.selectedStep}"]`);
    if (!isOwn) store.edit((scene) => removeStep(scene, store.selectedStep));
  };
  for (const type of ["click", "keyup"]) document.addEventListener(type, dropIfLeftBlank, true);
  byId("show-words").onclick = () => change({});
  const sizeRow = {
    type: "number",
    default: NO_WORDS.size,
    min: MIN_WORD_SIZE,
    max: MAX_WORD_SIZE,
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
    const identity = store.identityOf(step);
    const isLeftBlank = isBlank() && words.text === shown?.text;
    if (identity !== shown?.step || (words.text !== text.value && !isLeftBlank)) showText(text, words.text);
    shown = { step: identity, text: words.text };
    byId("lettering").hidden = !shownWords(step);
    // While they are being typed over, the box stays.
    byId("wording").hidden = !words.text && document.activeElement !== text;
    byId("show-words").hidden = words.isShown || !words.text.trim();
    const lines = resolved(scene).steps[store.selectedStep]?.words;
    const fitted = lines ? fittedSize(lines) : words.size;
    size.show(
      words.size,
      words.size !== NO_WORDS.size,
      fitted < words.size - 0.01 ? `Held to ${fitted}, so that the words fit the frame.` : "",
    );
    ink.show(words.color, words.color !== NO_WORDS.color);
  });
}
