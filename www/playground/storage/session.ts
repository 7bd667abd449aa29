// Which scene is open in this tab. Whatever is opened here has an entry of its own, so nothing is ever overwritten.

import { ask } from "../common/dom.js";
import { say } from "../common/messages.js";
import { parseScene } from "../document/parse.js";
import { filesInUse, newScene, type Scene } from "../document/scene.js";
import { compiledLook } from "../document/shader-inputs.js";
import { Store } from "../document/store.js";
import { dropUploads, uploadOf } from "../document/uploads.js";
import { Autosaver } from "./autosaver.js";
import { type Entry, readEntries } from "./database.js";
import { loadStoredFile } from "./files.js";
import { noteName } from "./journal.js";
import { lock, type Release, tryLock } from "./lock.js";
import { saveFile } from "./scene-file.js";
import { eraseAbandoned, freeName, latestScene, listScenes, newEntry, storeNames } from "./scene-list.js";

export class Session {
  readonly store = new Store(newScene());
  /** Called just before the open scene is put away. */
  onLeave: () => Promise<unknown> = async () => {};
  /** Files are on their way in, and leaving would lose them. */
  isReading = false;
  #autosaver = new Autosaver(newEntry(""), undefined, () => {});
  #seen = this.store.scene;
  /** The last version that is known to be somewhere other than in this tab. */
  #safe = this.store.scene;
  #tasks: Promise<unknown> = Promise.resolve();
  readonly #watchers: (() => void)[] = [];

  constructor() {
    this.store.watch(() => {
      if (this.store.scene === this.#seen) return;
      this.#seen = this.store.scene;
      say("input", "");
      this.save();
    });
    addEventListener("beforeunload", (event) => (this.#isAtRisk || this.isReading) && event.preventDefault());
  }

  get entry(): Entry {
    return this.#autosaver.entry;
  }

  /** False for a scene that has not been edited, and would only clutter the list. */
  get isListed(): boolean {
    return this.#autosaver.isStarted;
  }

  /** Calls `watcher` whenever the open entry may have changed. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  /** Runs tasks one at a time, so that none ends in another scene than it began in. A failure is shown. */
  queue(task: () => Promise<unknown>): Promise<void> {
    const done = this.#tasks.then(task).then(
      () => {},
      (error: Error) => say("input", error.message),
    );
    this.#tasks = done;
    return done;
  }

  /** Stores the scene, with any files that it is about to take. */
  save(comingIds?: string[]): Promise<void> {
    return this.#autosaver.save(this.store.scene, comingIds);
  }

  /** Resolves when storage is up to date. After a failure it tries again. */
  flush(): Promise<void> {
    return this.#autosaver.failure ? this.save() : this.#autosaver.written;
  }

  /** Any scene, open or not. The name is safe at once, and `storeNames` files it. */
  rename(id: string, name: string): void {
    noteName(id, name);
    if (id !== this.entry.id) return;
    this.#autosaver.entry = { ...this.entry, name };
    this.save();
    this.#notify();
  }

  /** Files that were put aside are left out, since it may go to someone else, unless it is a rescue. */
  async saveAsFile(isRescue: boolean): Promise<void> {
    const { scene } = this.store;
    // Any that has not been stored is among these.
    const atHand = [...new Set([...filesInUse(scene), ...scene.files.filter(({ id }) => uploadOf(id))])];
    const carried = isRescue ? atHand : filesInUse(scene);
    await saveFile(scene, this.entry.name, carried);
    if (carried.length === atHand.length) this.#safe = scene;
  }

  /** Says so at once if nothing can be stored here, rather than after the first edit, and finishes what closed tabs left. */
  async checkStorage(): Promise<void> {
    const entries = await readEntries().catch((error) => this.#report(error));
    if (entries) await Promise.all([eraseAbandoned(entries), storeNames()]).catch(() => {});
  }

  /** The open scene is being deleted, so it may be left even if it could not be stored. */
  abandon(): void {
    this.#safe = this.store.scene;
  }

  /** One that is open in another tab opens as a copy. Returns false if there is no such scene. */
  async openListed(id: string): Promise<boolean> {
    if (id === this.entry.id) return true;
    const release = await lock(id);
    try {
      const entry = (await listScenes()).find((each) => each.id === id && !each.isDeleted);
      const scene = entry && parseScene(entry.json);
      if (scene && release) await this.#open(scene, entry, release, true);
      else if (scene && (await this.openNew({ ...scene, files: filesInUse(scene) }, `${entry.name} copy`, false))) {
        say("input", `"${entry.name}" is open in another tab, so this is a copy.`);
      }
      return !!entry;
    } finally {
      if (id !== this.entry.id) await release?.();
    }
  }

  /** The scene that was used last, other than the open one, or else a new one. */
  async openLatest(): Promise<void> {
    const latest = await latestScene(this.entry.id);
    const problem = latest && (await this.openListed(latest.id).catch((error: Error) => error));
    if (problem !== true) await this.openNew(newScene(), "Untitled", false);
    if (problem instanceof Error) say("input", `"${latest?.name}" could not be opened. ${problem.message}`);
  }

  /** Unless `isListed`, it is stored only once it is edited. Returns false if the user would rather stay. */
  async openNew(scene: Scene, name: string, isListed: boolean): Promise<boolean> {
    const entry = newEntry(await freeName(name));
    return this.#open(scene, entry, await tryLock(entry.id), isListed);
  }

  get #isAtRisk(): boolean {
    return !!this.#autosaver.failure && this.store.scene !== this.#safe;
  }

  async #open(stored: Scene, entry: Entry, release: Release | undefined, isListed: boolean): Promise<boolean> {
    const [layers] = await Promise.all([
      Promise.all(stored.layers.map(compiledLook)),
      ...filesInUse(stored).map(({ id }) => loadStoredFile(id)),
    ]);
    await this.onLeave();
    await this.flush();
    if (this.#isAtRisk) {
      const question = `This browser could not store "${this.entry.name}", so it would be lost.`;
      if (!(await ask(question, "Save it as a file", "Stay here"))) return release?.().then(() => false) ?? false;
      await this.saveAsFile(true);
    }
    const scene = { ...stored, layers } as Scene;
    const old = this.#autosaver;
    this.#autosaver = new Autosaver(entry, release, () => {
      this.#report(this.#autosaver.failure);
      this.#notify();
    });
    this.#seen = this.#safe = scene;
    say("input", "");
    this.store.open(scene);
    this.#notify();
    await Promise.all([old.close(), isListed && this.save()]);
    dropUploads(this.store.scene.files);
    return true;
  }

  #report(failure: Error | undefined): void {
    const cause =
      failure?.name === "QuotaExceededError" ? "This browser's storage is full" : "This browser blocks storage";
    const advice = failure?.name === "QuotaExceededError" ? " Delete and erase a scene to make room." : "";
    const message = failure ? `${cause}, so this scene may be gone when you leave.${advice}` : "";
    say("storage", message, ["Save as a file", () => this.queue(() => this.saveAsFile(true))]);
  }

  #notify(): void {
    for (const watcher of this.#watchers) watcher();
  }
}
