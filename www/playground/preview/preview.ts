// Keeps the tag on the stage in step with the scene, at the same moment, and with every edit showing.

import type { MoteFxElement, MoteLayerElement, Values } from "motefx";
import { MAX_DURATION_S } from "../../generated/constants.js";
import { byId } from "../common/dom.js";
import { say } from "../common/messages.js";
import { hasProgress } from "../document/layer.js";
import { isSequence, type Scene, waitsForPointer } from "../document/scene.js";
import { shownPictures, shownSource, shownVideo } from "../document/shown.js";
import type { Store } from "../document/store.js";
import { isClip, lengthOf, timingOf } from "../document/timing.js";
import { build } from "../markup/build.js";
import { isBottomOwn } from "../markup/describe.js";
import { liveMarkupOf } from "../markup/live.js";
import { actionMoment, sceneMoment } from "../markup/still-times.js";
import type { Tag } from "../markup/tag.js";

/** Past this much progress, too little is left of a picture to make it out. */
export const NEARLY_DONE = 0.85;
/** A pile has settled by then, and a longer replay would hold up a drag. */
const PILE_S = 10;
const TIMEOUT_MS = 2000;

/** What decides the scene's piles. Nothing is born into a full one, so only a replay shows a change. */
function pilesOf({ layers, seed }: Scene): string {
  const piles = layers.filter(
    ({ effect, params }) => effect === "bounce" && params.collisions === "on" && params.lifetime === 0,
  );
  return piles.map(({ params }) => JSON.stringify([params, seed])).join();
}

/** A player's clock stops once its picture is still and its keyframes are over, which a sound, a video or a length outlasts. */
function keepClockRunning(scene: Scene, tag: Tag): void {
  const { attributes } = (!isBottomOwn(scene) && tag.children?.find(({ name }) => name === "mote-layer")) || tag;
  const keyframes: Record<string, number>[] = JSON.parse(`${attributes.keyframes ?? "[]"}`);
  const opacity = keyframes.findLast((entry) => "opacity" in entry)?.opacity ?? scene.layers[0].opacity;
  const time = isClip(scene) ? lengthOf(scene) + 1 : MAX_DURATION_S;
  attributes.keyframes = JSON.stringify([...keyframes, { time, opacity }]);
}

/** Whether its first frame may show nothing of it. A picture that is about to run is whole there. */
function startsBlank(scene: Scene): boolean {
  return !isSequence(scene) && !scene.layers.some((layer) => hasProgress(layer) && !layer.keys.progress);
}

interface Shown {
  opening: number;
  markup: string;
  source: string;
  piles: string;
  steps: string;
}

export class Preview {
  readonly tag = Object.assign(document.createElement("mote-fx") as MoteFxElement, { id: "preview" });
  /** Called when the clock has been moved from here. */
  onSeek: () => void = () => {};
  #shown: Shown = { opening: 0, markup: "", source: "", piles: "", steps: "" };
  #isOwnSeek = false;
  #waiting = 0;

  constructor(private readonly store: Store) {
    this.tag.addEventListener("ready", () => this.#report());
    this.tag.addEventListener("error", (event) => {
      event.preventDefault();
      const { code, message } = event.detail;
      // Of the errors that leave `ready` alone, only a seek that is too long matters. The rest are of half-made changes.
      if (code === "limit" && /seek/i.test(message)) this.#refuseSeek(message);
      this.#report();
    });
    store.watch(() => this.#update());
    byId("frame").prepend(this.tag);
    this.#report();
  }

  /** How far a layer has run, if it is one that does. */
  progressOf(index: number): number | undefined {
    const { scene } = this.store;
    const layer = scene.layers[index];
    if (!layer || !hasProgress(layer)) return undefined;
    if (isSequence(scene) && index === 0) return (this.tag.step ?? 0) % 1;
    const elements = [...(isBottomOwn(scene) ? [this.tag] : []), ...this.tag.querySelectorAll("mote-layer")];
    return Number(((elements[index] as MoteLayerElement).params as Values).progress ?? 0);
  }

  /** For a look that has just been chosen: a paused preview leaves a moment that would show nothing of it. */
  revealLook(): void {
    const { scene, layer, selected } = this.store;
    const { paused, currentTime } = this.tag;
    const progress = this.progressOf(selected);
    const isBlank =
      progress === undefined ? layer.effect === "bounce" && currentTime < 1 : progress < 0.02 || progress > NEARLY_DONE;
    if (paused && isBlank) this.#seek(isClip(scene) ? sceneMoment(scene) : actionMoment(layer));
  }

  #update(): void {
    const { scene, opening } = this.store;
    // The preview cannot be scrolled, so it loops in place of the triggers that need that.
    const description = liveMarkupOf(scene, waitsForPointer(scene) ? scene.trigger : "loop");
    if (isClip(scene) || shownVideo(scene, 0)) keepClockRunning(scene, description);
    const before = this.#shown;
    const { holdsS, runS } = timingOf(scene);
    this.#shown = {
      opening,
      markup: JSON.stringify(description),
      source: JSON.stringify(shownSource(scene)),
      piles: pilesOf(scene),
      steps: isSequence(scene) ? JSON.stringify([scene.steps, holdsS, runS, scene.loops, scene.trigger]) : "",
    };
    if (before.markup === this.#shown.markup && before.opening === opening) return;
    const timeS = before.opening ? this.tag.currentTime : 0;
    const effect = this.tag.effect;
    build(this.tag, description);
    if (!before.opening) return;
    this.#report();
    if (before.opening !== opening) this.#seek(this.tag.paused && startsBlank(scene) ? sceneMoment(scene) : 0);
    else this.#keepMoment(scene, timeS, effect !== this.tag.effect, before);
  }

  #keepMoment(scene: Scene, timeS: number, hasRestarted: boolean, before: Shown): void {
    const { layers } = scene;
    const { paused } = this.tag;
    const { source, piles, steps } = this.#shown;
    // What has a past shows a change only in its next steps, or in a replay.
    const hasPast = layers.some(({ effect }) => effect === "bounce" || effect === "shader");
    // It would play from its start, and not from where its sound is.
    const hasNewVideo = source !== before.source && !!shownVideo(scene, 0);
    if (!paused && piles && piles !== before.piles) this.#seek(Math.min(timeS, PILE_S));
    // A sequence would carry on from the step that shows, and so leave the timeline.
    else if (hasRestarted || hasNewVideo || steps !== before.steps || (paused && hasPast)) this.#seek(timeS);
    if (
      paused &&
      !steps &&
      source !== before.source &&
      layers.some((_, index) => (this.progressOf(index) ?? 0) > NEARLY_DONE)
    )
      this.#seek(0);
  }

  #seek(timeS: number): void {
    this.#isOwnSeek = true;
    setTimeout(() => {
      this.#isOwnSeek = false;
    });
    this.tag.currentTime = timeS;
    this.onSeek();
  }

  #refuseSeek(message: string): void {
    if (this.#isOwnSeek) this.#seek(2);
    else say("input", message);
  }

  #report(): void {
    const remote = shownPictures(this.store.scene).some(({ kind }) => kind === "url");
    const tell = (message: string): void => {
      clearTimeout(this.#waiting);
      say("preview", message);
    };
    clearTimeout(this.#waiting);
    if (remote)
      this.#waiting = window.setTimeout(() => tell("The picture at that address is still loading."), TIMEOUT_MS);
    this.tag.ready.then(
      () => tell(""),
      (error: Error) => tell(error.message),
    );
  }
}
