import type { Layer, Scene } from "./scene.js";

const MAX_UNDO = 200;
/** Edits of one control that follow each other this closely are one step. */
const GESTURE_MS = 800;

/** The scene being edited, with its history. Every change makes a new scene, so old ones stay as they were. */
export class Store {
  #selected = 0;
  #past: Scene[] = [];
  #future: Scene[] = [];
  #gesture: [key: string | undefined, atMs: number] = [undefined, 0];
  readonly #watchers: (() => void)[] = [];

  constructor(public scene: Scene) {}

  get selected(): number {
    return Math.min(this.#selected, this.scene.layers.length - 1);
  }

  get layer(): Layer {
    return this.scene.layers[this.selected] as Layer;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls `watcher` now and after every change. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  select(index: number): void {
    this.#selected = index;
    this.#notify();
  }

  /** `key` names the control, so that a drag is undone in one go. */
  edit(change: (scene: Scene, layer: Layer) => void, key?: string): void {
    const scene = structuredClone(this.scene);
    change(scene, scene.layers[this.selected] as Layer);
    this.replace(scene, key && `${this.selected} ${key}`);
  }

  /** A change that follows from the last one, and is undone with it. */
  amend(change: (scene: Scene, layer: Layer) => void): void {
    this.scene = structuredClone(this.scene);
    change(this.scene, this.layer);
    this.#notify();
  }

  replace(scene: Scene, key?: string): void {
    if (JSON.stringify(scene) === JSON.stringify(this.scene)) return;
    const [lastKey, lastMs] = this.#gesture;
    if (!key || key !== lastKey || performance.now() - lastMs > GESTURE_MS)
      this.#past = [...this.#past.slice(-MAX_UNDO), this.scene];
    this.#gesture = [key, performance.now()];
    this.#future = [];
    this.scene = scene;
    this.#notify();
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Scene[], to: Scene[]): void {
    const scene = from.pop();
    if (!scene) return;
    to.push(this.scene);
    this.scene = scene;
    this.#gesture = [undefined, 0];
    this.#notify();
  }

  #notify(): void {
    for (const watcher of this.#watchers) watcher();
  }
}
