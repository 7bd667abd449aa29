// Loads scene.js, and with it the scene that a widget has been given. The last one wins, and one that fails loses nothing.

import { LatestLoad } from "../common/latest-load.js";
import { loadPart } from "../common/load-part.js";
import type { SceneController, SceneHost } from "../playback/scene-controller.js";
import type { ContentFacts } from "../playback/state.js";

export class SceneLoader extends LatestLoad {
  controller: SceneController | undefined;
  #wanted: unknown;
  /** What is wanted has to be loaded afresh. */
  #isDue = false;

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
    const isNew = this.#isDue || wanted !== this.#wanted;
    this.#wanted = wanted;
    if (isNew) this.#load();
    this.controller?.refresh();
    return isNew;
  }

  reload(): void {
    this.#isDue = true;
  }

  retry(): void {
    this.#isDue ||= !!this.failure;
  }

  /** Gives up a download, until the next refresh. */
  suspend(): void {
    this.#isDue ||= !!this.loading;
    this.supersede();
    this.controller?.suspend();
  }

  #load(): void {
    const { widget } = this;
    const wanted = this.#wanted;
    const signal = this.supersede();
    this.#isDue = false;
    this.failure = undefined;
    if (!wanted) {
      this.controller?.close();
      return;
    }
    const part = loadPart("scene.js", () => import("../scene/index.js"));
    const opening = part.then(({ openScene }) => openScene(wanted, widget, signal));
    this.track(opening, signal, (show) => {
      show?.();
      widget.sceneChanged();
    });
  }
}
