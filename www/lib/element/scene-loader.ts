// Loads scene.js, and with it the scene that a widget has been given. The last one wins, and one that fails loses nothing.

import { LatestLoad } from "../common/latest-load.js";
import { isSameList } from "../common/lists.js";
import { wasmPartLoader } from "../common/wasm-part.js";
import type { SceneController, SceneHost } from "../playback/scene-controller.js";
import type { ContentFacts } from "../playback/state.js";
import { findScene } from "../scene/find.js";

const loadReader = wasmPartLoader(
  "scene",
  () => import("../scene/index.js"),
  () => new URL("./scene.wasm", import.meta.url),
);

export class SceneLoader extends LatestLoad {
  controller: SceneController | undefined;
  #wanted: unknown;
  /** Empty if what is wanted has to be loaded afresh. */
  #identity: unknown[] = identityOf(undefined);
  /** The same object has been given again, and may have been changed in place. */
  mayDiffer = false;

  constructor(private readonly widget: SceneHost) {
    super();
  }

  /** Until the first scene is there, nothing is drawn and nothing else can be found wanting. */
  get facts(): Partial<ContentFacts> | undefined {
    const { loading, controller } = this;
    const layerProblem = this.failure ?? controller?.problem;
    return {
      ...(loading && { isLoading: true }),
      ...(layerProblem && { layerProblem }),
      ...(!controller && (loading || layerProblem) && { bottom: undefined, layerProblem }),
    };
  }

  /** Returns whether that changes what `ready` is about. */
  refresh(): boolean {
    const wanted = this.widget.content.layerList.own.motionOf("scene") || undefined;
    const before = this.#identity;
    if (this.mayDiffer || wanted !== this.#wanted || !before.length) this.#identity = identityOf(wanted);
    const isNew = !isSameList(this.#identity, before);
    this.mayDiffer = false;
    this.#wanted = wanted;
    if (isNew) this.#load();
    this.controller?.refresh();
    return isNew;
  }

  retry(): void {
    if (this.failure) this.#identity = [];
  }

  /** Gives up a download, until the next refresh. */
  suspend(): void {
    if (this.loading) this.#identity = [];
    this.supersede();
    this.controller?.suspend();
  }

  #load(): void {
    const { widget } = this;
    const wanted = this.#wanted;
    const signal = this.supersede();
    this.failure = undefined;
    if (!wanted) {
      this.controller?.close();
      return;
    }
    const arrival = Promise.all([loadReader(), findScene(wanted, signal)]);
    const opening = arrival.then(([{ openScene }, unread]) => openScene(unread, widget, signal));
    this.track(opening, signal, (show) => {
      show?.();
      widget.sceneChanged();
    });
  }
}

/** The same list for equal documents, since a framework makes a new one at every render. */
function identityOf(scene: unknown): unknown[] {
  const blobs: Blob[] = [];
  try {
    return [JSON.stringify(scene, (_, value) => (value instanceof Blob ? blobs.push(value) : value)), ...blobs];
  } catch {
    return [scene];
  }
}
