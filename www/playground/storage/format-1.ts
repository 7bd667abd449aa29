// Format 1 kept one scene for the browser and one for each tab in web storage, and pictures in idb-keyval's store.

import { get } from "idb-keyval";
import { changeEntry } from "./database.js";
import { attempt, writeJournal } from "./journal.js";
import { freeName, listScenes, newEntry } from "./scene-list.js";

const KEY = "motefx.scene";

/** Moves those scenes into the list, as they are. Resolves with the id of the one that this tab had open. */
export async function adoptOldScenes(): Promise<string | undefined> {
  let own: string | undefined;
  for (const place of ["localStorage", "sessionStorage"] as const) {
    const json = attempt(() => globalThis[place].getItem(KEY));
    if (!json) continue;
    const known = (await listScenes()).find((entry) => entry.json === json && !entry.isDeleted);
    const entry = known ?? newEntry(await freeName("Earlier scene"), json);
    const isKept = await changeEntry(entry.id, (stored) => stored ?? entry).then(
      () => true,
      () => writeJournal(entry),
    );
    if (isKept) globalThis[place].removeItem(KEY);
    if (place === "sessionStorage") own = entry.id;
  }
  return own;
}

/** These stay where they are, since a bookmark may name any of them. */
export async function readOldBytes(id: string): Promise<ArrayBuffer | undefined> {
  return id.startsWith("motefx-") ? (await get<Blob>(id))?.arrayBuffer() : undefined;
}
