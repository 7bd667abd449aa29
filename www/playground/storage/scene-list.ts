// The list of the user's scenes: the database, with the journal laid over it.

import { newId } from "../document/scene.js";
import { changeEntry, type Entry, readEntries, readThumbnail, writeThumbnail } from "./database.js";
import { clearJournal, clearName, readJournal, readNames } from "./journal.js";
import { lock, type Release, tryLock } from "./lock.js";

/** Scenes that this tab has deleted. While it holds their locks, it can undo that. */
const deleted = new Map<string, Release>();

export function newEntry(name: string, json = ""): Entry {
  return { id: newId(), name, json, fileIds: [], writer: "", createdMs: Date.now(), usedMs: Date.now() };
}

function withNote(stored: Entry | undefined, note: Entry | undefined): Entry | undefined {
  return stored && note ? { ...stored, json: note.json, fileIds: note.fileIds, usedMs: note.usedMs } : (stored ?? note);
}

/** The newest first. It has those that this tab has deleted, but no others. */
export async function listScenes(): Promise<Entry[]> {
  // In this order, a note that reaches the database meanwhile is seen in one or the other.
  const notes = readJournal();
  const names = readNames();
  const entries = new Map((await readEntries().catch(() => [])).map((entry) => [entry.id, entry]));
  for (const note of notes) entries.set(note.id, withNote(entries.get(note.id), note) as Entry);
  return [...entries.values()]
    .filter(({ id, isDeleted }) => !isDeleted || deleted.has(id))
    .map((entry) => ({ ...entry, name: names.get(entry.id) ?? entry.name }))
    .sort((a, b) => b.createdMs - a.createdMs);
}

export async function latestScene(other?: string): Promise<Entry | undefined> {
  const kept = (await listScenes()).filter(({ id, isDeleted }) => !isDeleted && id !== other);
  return kept.sort((a, b) => b.usedMs - a.usedMs)[0];
}

/** The name, with a number if it is taken. */
export async function freeName(name: string): Promise<string> {
  const taken = new Set((await listScenes()).map((entry) => entry.name));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
  return free;
}

function amend(id: string, changes: Partial<Entry>): Promise<void> {
  const note = readJournal().find((each) => each.id === id);
  return changeEntry(id, (stored) => (stored ?? note) && { ...((stored ?? note) as Entry), ...changes });
}

/** Moves the names that are noted in the journal to the database. */
export async function storeNames(): Promise<void> {
  for (const [id, name] of readNames()) {
    await amend(id, { name });
    clearName(id, name);
  }
}

export async function duplicateScene(id: string): Promise<void> {
  const original = (await listScenes()).find((entry) => entry.id === id);
  if (!original) return;
  const copy = { ...newEntry(await freeName(`${original.name} copy`), original.json), fileIds: original.fileIds };
  await changeEntry(copy.id, () => copy);
  const thumbnail = await readThumbnail(id);
  if (thumbnail) await writeThumbnail(copy.id, thumbnail);
}

export async function deleteScene(id: string): Promise<void> {
  const release = await lock(id);
  if (!release) throw new Error("That scene is open in another tab. Close it there first.");
  deleted.set(id, release);
  // With no room even for the mark, deleting must still work: it is how room is made.
  await amend(id, { isDeleted: true }).catch(() => erase(id));
}

export async function restoreScene(id: string): Promise<void> {
  await amend(id, { isDeleted: false });
  await deleted.get(id)?.();
  deleted.delete(id);
}

/** Gives a deleted scene's room back. */
export async function erase(id: string): Promise<void> {
  clearJournal(id);
  await deleted.get(id)?.();
  deleted.delete(id);
  await changeEntry(id, () => undefined);
}

/** Erases what was deleted in tabs that have since closed. */
export async function eraseAbandoned(entries: Entry[]): Promise<void> {
  for (const { id } of entries.filter(({ isDeleted }) => isDeleted)) {
    const release = await tryLock(id);
    if (!release) continue;
    let isStillDeleted = false;
    await changeEntry(id, (entry) => {
      isStillDeleted = !!entry?.isDeleted;
      return isStillDeleted ? undefined : entry;
    }).finally(release);
    if (isStillDeleted) clearJournal(id);
  }
}
