import type { Layer } from "./layer.js";
import type { Scene, Step } from "./scene.js";

const MAX_UNDO = 200;
/** Key presses on one control that follow each other this closely are undone as one. */
const TYPING_MS = 800;

/** Changes a copy of the scene, with its selected layer and step. */
type Change = (scene: Scene, layer: Layer, step: Step) => void;

interface State {
  scene: Scene;
  selected: number;
  selectedStep: number;
}

/** The scene being edited, with its history. Every change makes a new scene, so old ones stay as they were. */
export class Store {
  /** Goes up whenever another scene is opened. */
  opening = 0;
  #selected = 0;
  #selectedStep = 0;
  #past: State[] = [];
  #future: State[] = [];
  #last: [key: string | undefined, atMs: number] = [undefined, 0];
  #isPointing = false;
  readonly #originals = new WeakMap<Step | Layer, object>();
  readonly #watchers: (() => void)[] = [];

  /** It is frozen, so what is worked out from it can be kept. */
  scene: Scene;

  constructor(scene: Scene) {
    this.scene = Object.freeze(scene);
  }

  get selected(): number {
    return Math.min(this.#selected, this.scene.layers.length - 1);
  }

  get layer(): Layer {
    return this.scene.layers[this.selected] as Layer;
  }

  get selectedStep(): number {
    return Math.min(this.#selectedStep, this.scene.steps.length - 1);
  }

  get step(): Step {
    return this.scene.steps[this.selectedStep] as Step;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** The same for every version of a step or a layer, through edits, moves and undo. */
  identityOf(part: Step | Layer): object {
    return this.#originals.get(part) ?? part;
  }

  /** Where a step or a layer of any version of the scene is now. Nothing once it has been removed. */
  indexOf(part: Step | Layer): number | undefined {
    const parts: (Step | Layer)[] = "effect" in part ? this.scene.layers : this.scene.steps;
    const index = parts.findIndex((each) => this.identityOf(each) === this.identityOf(part));
    return index < 0 ? undefined : index;
  }

  /** Calls `watcher` now and after every change. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  open(scene: Scene): void {
    this.#past = [];
    this.#future = [];
    this.opening++;
    this.#restore({ scene, selected: 0, selectedStep: 0 });
  }

  select(index: number): void {
    this.#selected = index;
    this.#notify();
  }

  selectStep(index: number): void {
    this.#selectedStep = index;
    this.#notify();
  }

  /** A press starts one change to undo, which lasts however long the drag does. */
  noteInput(isPress: boolean): void {
    if (isPress || this.#isPointing) this.#last = [undefined, 0];
    this.#isPointing = isPress;
  }

  /** `control` names what made the change, so that a drag is undone in one go. */
  edit(change: Change, control?: string): void {
    const scene = this.#changed(change);
    if (JSON.stringify(scene) === JSON.stringify(this.scene)) return;
    const key = control && `${this.selected} ${this.selectedStep} ${control}`;
    const [lastKey, lastMs] = this.#last;
    const goesOn = key && key === lastKey && (this.#isPointing || performance.now() - lastMs < TYPING_MS);
    if (!goesOn) this.#past = [...this.#past.slice(-MAX_UNDO), this.#state];
    this.#last = [key, performance.now()];
    this.#future = [];
    this.#adopt(scene);
  }

  /** A change that follows from the last one, and is undone with it. */
  amend(change: Change): void {
    this.#adopt(this.#changed(change));
  }

  undo(): void {
    this.#moveInHistory(this.#past, this.#future);
  }

  redo(): void {
    this.#moveInHistory(this.#future, this.#past);
  }

  get #state(): State {
    return { scene: this.scene, selected: this.selected, selectedStep: this.selectedStep };
  }

  #changed(change: Change): Scene {
    const scene = structuredClone(this.scene);
    const copies = [...scene.steps, ...scene.layers];
    for (const [index, part] of [...this.scene.steps, ...this.scene.layers].entries())
      this.#originals.set(copies[index] as Step | Layer, this.identityOf(part));
    change(scene, scene.layers[this.selected] as Layer, scene.steps[this.selectedStep] as Step);
    return scene;
  }

  /** What was selected stays so, wherever it has moved to. */
  #adopt(scene: Scene): void {
    const { layer, step, selected, selectedStep } = this;
    this.scene = Object.freeze(scene);
    this.#selected = this.indexOf(layer) ?? selected;
    this.#selectedStep = this.indexOf(step) ?? selectedStep;
    this.#notify();
  }

  #moveInHistory(from: State[], to: State[]): void {
    const state = from.pop();
    if (!state) return;
    to.push(this.#state);
    this.#restore(state);
  }

  #restore({ scene, selected, selectedStep }: State): void {
    this.scene = Object.freeze(scene);
    this.#selected = selected;
    this.#selectedStep = selectedStep;
    this.#last = [undefined, 0];
    this.#notify();
  }

  #notify(): void {
    for (const watcher of this.#watchers) watcher();
  }
}
