// What the playground keeps in IndexedDB. A file lasts exactly as long as some scene lists it.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface Entry {
  id: string;
  name: string;
  /** The scene document, in any format. */
  json: string;
  /** The document's files and, until it is next opened, those that an undo could bring back. */
  fileIds: string[];
  /** Who wrote it last, so that nobody overwrites a version that they have not seen. */
  writer: string;
  createdMs: number;
  usedMs: number;
  isDeleted?: boolean;
}

interface Schema extends DBSchema {
  scenes: { key: string; value: Entry; indexes: { fileIds: string } };
  /** Not Blobs, which Safari cannot store in a private window. */
  files: { key: string; value: ArrayBuffer };
  /** Data URLs, by the id of a scene or a file. */
  thumbnails: { key: string; value: string };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** After a failure, the next call tries again. */
async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("motefx", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("scenes", { keyPath: "id" }).createIndex("fileIds", "fileIds", { multiEntry: true });
      fresh.createObjectStore("files");
      fresh.createObjectStore("thumbnails");
    },
    // A later release is waiting to upgrade it.
    blocking(_old, _next, { target }) {
      (target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

export async function readEntries(): Promise<Entry[]> {
  return (await database()).getAll("scenes");
}

/** In one transaction. With nothing from `change` the entry is removed. */
export async function changeEntry(id: string, change: (entry: Entry | undefined) => Entry | undefined): Promise<void> {
  const transaction = (await database()).transaction(["scenes", "files", "thumbnails"], "readwrite");
  const scenes = transaction.objectStore("scenes");
  const files = transaction.objectStore("files");
  const thumbnails = transaction.objectStore("thumbnails");
  const work = async (): Promise<void> => {
    const before = await scenes.get(id);
    const after = change(before);
    await (after ? scenes.put(after) : Promise.all([scenes.delete(id), thumbnails.delete(id)]));
    for (const fileId of before?.fileIds.filter((each) => !after?.fileIds.includes(each)) ?? []) {
      if (!(await scenes.index("fileIds").count(fileId)))
        await Promise.all([files.delete(fileId), thumbnails.delete(fileId)]);
    }
  };
  await Promise.all([work(), transaction.done]);
}

export async function hasBytes(id: string): Promise<boolean> {
  return (await (await database()).count("files", id)) > 0;
}

export async function readBytes(id: string): Promise<ArrayBuffer | undefined> {
  return (await database()).get("files", id);
}

/** Call only once a scene lists the file. */
export async function writeBytes(id: string, bytes: ArrayBuffer): Promise<void> {
  await (await database()).put("files", bytes, id);
}

/** A thumbnail can be made again, so neither of these ever fails. */
export function readThumbnail(id: string): Promise<string | undefined> {
  return database()
    .then((open) => open.get("thumbnails", id))
    .catch(() => undefined);
}

export function writeThumbnail(id: string, url: string): Promise<unknown> {
  return database()
    .then((open) => open.put("thumbnails", url, id))
    .catch(() => {});
}
