// Edits that have yet to reach the database. localStorage is written at once, so closing the tab loses none of them.

import type { Entry } from "./database.js";

const PREFIX = "motefx.unsaved.";
/** A name is noted apart, since any tab may rename a scene that another is editing. */
const NAME_PREFIX = "motefx.renamed.";

/** Web storage throws when it is blocked or full. The database reports that, if it is too. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Returns whether it was written. */
export function writeJournal(entry: Entry): boolean {
  // An older note must not outlive a newer one that does not fit.
  clearJournal(entry.id);
  return !!attempt(() => {
    localStorage.setItem(PREFIX + entry.id, JSON.stringify(entry));
    return true;
  });
}

export function clearJournal(id: string): void {
  attempt(() => localStorage.removeItem(PREFIX + id));
}

/** By the scene's id. */
function readNotes(prefix: string): [string, string][] {
  const all = attempt(() => Object.entries<string>(localStorage)) ?? [];
  return all.filter(([key]) => key.startsWith(prefix)).map(([key, text]) => [key.slice(prefix.length), text]);
}

export function readJournal(): Entry[] {
  return readNotes(PREFIX).flatMap(([, text]) => attempt(() => JSON.parse(text)) ?? []);
}

export function noteName(id: string, name: string): void {
  attempt(() => localStorage.setItem(NAME_PREFIX + id, name));
}

/** A later name stays noted. */
export function clearName(id: string, name: string): void {
  if (readNames().get(id) === name) attempt(() => localStorage.removeItem(NAME_PREFIX + id));
}

export function readNames(): Map<string, string> {
  return new Map(readNotes(NAME_PREFIX));
}
