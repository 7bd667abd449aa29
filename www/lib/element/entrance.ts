// An entrance starts with the picture in pieces. So a tag that has one is hidden until its first frame, and if the reader
// has seen its real content all the same, there is no entrance.

import { keyword } from "../common/values.js";
import { ExtraSheet } from "../dom/extra-sheet.js";
import type { LayerState } from "../layers/layer-state.js";
import { holdsContent } from "../layout/shadow-layout.js";
import type { View } from "../layout/view.js";
import type { Content } from "./content.js";

/** How long a tag that is in sight waits for its first frame. */
const MOST_HIDDEN_MS = 1500;

/** What runs it. */
export type EntranceKind = "trigger" | "keyframes";

export class Entrance {
  #stage: "unseen" | "seen" | "over" = "unseen";
  #timer: number | undefined;
  readonly #sheet = new ExtraSheet();

  constructor(
    private readonly view: View,
    private readonly content: Content,
    private readonly wake: () => void,
  ) {}

  /** For a tag that was on the page before the script. It is not yet `:defined`, so motefx.css may still be hiding it. */
  noteFirstPaint(): void {
    const { element } = this.view;
    const mayEnter = element.matches("[run],[keyframes],[scene]") || element.querySelector("mote-layer");
    if (!mayEnter || !holdsContent(element) || !performance.getEntriesByType("paint").length) return;
    const { top, height } = element.getBoundingClientRect();
    if (height && top < innerHeight && getComputedStyle(element).opacity !== "0") this.#stage = "seen";
  }

  /** Returns the entrance that has to be skipped now, if any. */
  update(isPaused: boolean, hasFailed: boolean, hasDrawing: boolean): EntranceKind | undefined {
    const { view } = this;
    const root = view.element.shadowRoot;
    if (view.hasFrame) this.#stage = "over";
    const kind = this.#stage === "over" || isPaused || !root ? undefined : this.#kind();
    // A tag of no size never has a frame, though its content may overflow it.
    const isEmpty = view.inSight === false && !(view.box.width * view.box.height);
    const isHidden = !!kind && this.#stage === "unseen" && !hasFailed && !isEmpty;
    if (root) this.#sheet.write(root, isHidden ? ":host{opacity:0!important}" : "");
    if (isHidden && view.inSight && !document.hidden) {
      this.#timer ??= window.setTimeout(() => this.#giveUp(), MOST_HIDDEN_MS);
    } else {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      if (!isHidden && view.inSight && this.#stage === "unseen" && this.#hasRealContent) this.#stage = "seen";
    }
    if (!kind || this.#stage !== "seen" || !hasDrawing) return;
    this.#stage = "over";
    return kind;
  }

  get #hasRealContent(): boolean {
    const { view, content } = this;
    const { own } = content.layerList;
    return (
      (view.referenceElement !== view.element && !view.subject) ||
      !!content.sources.named.text ||
      own.has("capture") ||
      own.has("sequence")
    );
  }

  #giveUp(): void {
    this.#stage = "seen";
    this.wake();
  }

  #kind(): EntranceKind | undefined {
    const { layerList, settings } = this.content;
    if (!this.#hasRealContent) return;
    if (layerList.all.some(startsInPieces)) return "keyframes";
    const runsIn = (layerState: LayerState): boolean =>
      keyword(layerState.asked("run")) === "in" && layerState.asked("progress") === undefined;
    if (settings.trigger === "visible" && !layerList.own.has("sequence") && layerList.all.some(runsIn))
      return "trigger";
  }
}

/** This has to be known before the motion controller, which checks keyframes, has loaded. */
function startsInPieces(layerState: LayerState): boolean {
  const given = layerState.motionOf("keyframes") ?? [];
  try {
    const keyframes: { time: number; progress?: number }[] = typeof given === "string" ? JSON.parse(given) : given;
    const [first, ...later] = keyframes.filter((keyframe) => keyframe.progress !== undefined);
    return (
      Number(first?.time) === 0 && Number(first?.progress) > 0 && later.some(({ progress }) => Number(progress) === 0)
    );
  } catch {
    return false;
  }
}
