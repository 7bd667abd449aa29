// Writes one open scene to storage as it changes. It writes nothing until it is asked to.

import { newId, type Scene } from "../document/scene.js";
import { uploadOf } from "../document/uploads.js";
import { changeEntry, type Entry, hasBytes, writeBytes } from "./database.js";
import { saveThumbnail } from "./files.js";
import { clearJournal, writeJournal } from "./journal.js";
import { type Release, tryLock } from "./lock.js";
import { freeName } from "./scene-list.js";

export class Autosaver {
  /** Whether it has been asked to write. */
  isStarted = false;
  /** Why the last write failed. */
  failure: Error | undefined;
  readonly #token = newId();
  readonly #fileIds = new Set<string>();
  readonly #storedFileIds = new Set<string>();
  #writing: Promise<void> = Promise.resolve();
  #isQueued = false;

  /** It takes over the entry's lock. `onWritten` hears of the end of each write. */
  constructor(
    public entry: Entry,
    private release: Release | undefined,
    private readonly onWritten: () => void,
  ) {}

  /** `comingIds` are files that the scene is about to take. Never rejects. */
  save(scene: Scene, comingIds: string[] = []): Promise<void> {
    for (const id of [...scene.files.map((file) => file.id), ...comingIds]) this.#fileIds.add(id);
    this.entry = { ...this.entry, json: JSON.stringify(scene), fileIds: [...this.#fileIds], usedMs: Date.now() };
    this.isStarted = true;
    writeJournal(this.entry);
    if (!this.#isQueued) this.#writing = this.#writing.then(() => this.#write());
    this.#isQueued = true;
    return this.#writing;
  }

  get written(): Promise<void> {
    return this.#writing;
  }

  async close(): Promise<void> {
    await this.#writing;
    await this.release?.();
  }

  async #write(): Promise<void> {
    this.#isQueued = false;
    try {
      while (!(await this.#writeEntry())) await this.#branchOff();
      if (!this.#isQueued) clearJournal(this.entry.id);
      for (const id of this.entry.fileIds) await this.#writeFile(id);
      this.failure = undefined;
    } catch (error) {
      this.failure = error as Error;
    }
    this.onWritten();
  }

  /** Returns false if another tab has written to the entry since it was opened here. */
  async #writeEntry(): Promise<boolean> {
    const { entry } = this;
    let isOurs = true;
    await changeEntry(entry.id, (stored) => {
      isOurs = !stored || stored.writer === entry.writer || stored.writer === this.#token;
      return isOurs ? { ...entry, name: stored?.name ?? entry.name, writer: this.#token } : stored;
    });
    return isOurs;
  }

  async #branchOff(): Promise<void> {
    const id = newId();
    const name = await freeName(`${this.entry.name} copy`);
    clearJournal(this.entry.id);
    this.entry = { ...this.entry, id, name };
    writeJournal(this.entry);
    await this.release?.();
    this.release = await tryLock(id);
  }

  async #writeFile(id: string): Promise<void> {
    const upload = uploadOf(id);
    if (!upload || this.#storedFileIds.has(id)) return;
    if (!(await hasBytes(id))) await writeBytes(id, await upload.blob.arrayBuffer());
    await saveThumbnail(id);
    this.#storedFileIds.add(id);
  }
}
