// Finds looks by the words that people use for them, in whatever form they are typed.

import type { Effect } from "../document/layer.js";
import { GUIDE } from "./guide.js";

interface Named {
  effect: Effect;
  preset?: string;
}

const FILLERS = new Set("a an and effect for in into like look my of on or that the to with".split(" "));
/** Anything shorter is part of too many words. */
const SHORTEST_PART = 4;

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** "sparkles", "sparkling" and "sparkly" all come to what "sparkle" does. */
function stemOf(word: string): string {
  return word.replace(/(?<=.{3})(ing|ies|es|ed|s|y|e)$/, "").replace(/(.)\1$/, "$1");
}

/** A term may be half typed. */
function isFormOf(word: string, term: string): boolean {
  return word.startsWith(term) || stemOf(word) === stemOf(term);
}

/** As "snow" is of "snowstorm". */
function isPartOf(word: string, term: string): boolean {
  const stem = stemOf(word);
  return stem.length >= SHORTEST_PART && term.startsWith(stem);
}

/** Those that have the most of the words. An effect is found by what it is for, and a preset only by a word of its own. */
export function findLooks<Look extends Named>(looks: Look[], typed: string): Look[] {
  const all = wordsIn(typed);
  const telling = all.filter((term) => !FILLERS.has(term));
  const terms = telling.length ? telling : all;
  if (!terms.length) return looks.filter(({ preset }) => !preset);
  const described = looks.map(({ effect, preset }) => {
    const { purpose, about, words, presets } = GUIDE[effect];
    const general = wordsIn(`${effect} ${purpose} ${about} ${words}`).filter((word) => !FILLERS.has(word));
    return { general, own: preset ? wordsIn(`${preset} ${presets?.[preset] ?? ""}`) : general };
  });
  const known = described.flatMap(({ own }) => own);
  const tests = terms.map((term) => {
    const matches = known.some((word) => isFormOf(word, term)) ? isFormOf : isPartOf;
    return (word: string) => matches(word, term);
  });
  const scores = described.map(({ general, own }) =>
    tests.some((test) => own.some(test)) ? tests.filter((test) => own.some(test) || general.some(test)).length : 0,
  );
  const best = Math.max(...scores, 1);
  return looks.filter((_, index) => scores[index] === best);
}
