// Edits that have yet to reach the database. localStorage is written at once, so closing the tab loses none of them.

import type { Entry } from "./database.js";

const PREFIX = "motefx.unsaved.";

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

export function readJournal(): Entry[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  return keys.flatMap((key) => attempt(() => JSON.parse(localStorage.getItem(key) ?? "")) ?? []);
}
