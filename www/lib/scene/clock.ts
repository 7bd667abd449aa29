// Does what a widget's own clock does not: ends a clip or starts it again, and has its sound follow. It goes by the
// engine's frames, and by a timer for an end that comes between them.

import type { HeardStep, ResolvedScene } from "../../generated/document.js";
import type { SceneClip } from "../playback/offscreen-render.js";
import type { SceneHost } from "../playback/scene-controller.js";
import type { SceneMedia } from "./media.js";
import { type Heard, SoundPlayer } from "./sound.js";
import { SoundButton } from "./sound-button.js";

/** Browsers take a much longer timer to be due at once. */
const LONGEST_WAIT_S = 3600;

export interface Playing {
  readonly scene: ResolvedScene;
  readonly clip: SceneClip;
  readonly media: SceneMedia;
  /** Its steps show, and no source of the page's. */
  readonly hasOwnSteps: boolean;
}

export class SceneClock {
  readonly #soundPlayer = new SoundPlayer(() => this.tick());
  readonly #soundButton: SoundButton;
  #playing: Playing | undefined;
  #isSeen = false;
  /** It has paused the widget at the end of a clip. */
  #hasEnded = false;
  #timer: number | undefined;

  constructor(private readonly widget: SceneHost) {
    this.#soundButton = new SoundButton(widget.view, (wantsSound) => {
      Object.assign(widget.events, { muted: !wantsSound });
      this.#soundPlayer.allow();
      // Safari lets only the click itself start a sound.
      this.tick();
    });
  }

  /** Runs page code. */
  update(playing: Playing, isSeen: boolean): void {
    this.#playing = playing;
    this.#isSeen = isSeen;
    this.tick();
  }

  /** Until the next update. */
  suspend(): void {
    this.#playing = undefined;
    clearTimeout(this.#timer);
    this.#soundPlayer.close();
    this.widget.drawing?.call((widget) => widget.setKeepsTime(false));
  }

  /** For another scene, which should not be held by this one's end. */
  reset(): void {
    this.suspend();
    this.#soundButton.show(undefined);
    if (this.widget.playback.isPausedByEnd) this.widget.setPaused(false, false);
    this.#hasEnded = false;
  }

  /** Runs page code. */
  tick(): void {
    const { widget } = this;
    const playing = this.#playing;
    if (!playing) return;
    const { isClip, loops, seam, lengthS } = playing.scene.timing;
    const { trigger, speed } = widget.content.settings;
    // A loop with no seam comes round by itself, and the other triggers have no timeline.
    const hasEnd = isClip && trigger === "loop" && (!loops || !!seam);
    const reachesEnd = hasEnd && this.#keepWithin(playing);
    const isRunning = this.#isSeen && !widget.playback.paused && speed > 0;
    const isHeard = !widget.content.layerList.own.has("muted") && hasSound(playing);
    const keepsTime = hasEnd || isHeard || !!playing.media.sound;
    widget.drawing?.call((engine) => engine.setKeepsTime(keepsTime));
    this.#soundPlayer.follow(isRunning && isHeard ? this.#heard(playing) : undefined);
    const hasButton = widget.view.controls.isShown && hasSound(playing);
    this.#soundButton.show(hasButton ? isHeard && !this.#soundPlayer.isBlocked : undefined);
    clearTimeout(this.#timer);
    if (isRunning && isClip && (hasEnd || isHeard))
      this.#tickIn((lengthS - (hasEnd ? widget.time : playing.clip.timeAt(widget.time))) / speed);
    if (reachesEnd) widget.announceEnd();
  }

  #tickIn(waitS: number): void {
    const { widget } = this;
    const timeS = widget.time;
    // A time that has not moved is waiting for a frame, which brings a tick of its own.
    const tick = (): unknown => widget.time !== timeS && this.tick();
    this.#timer = window.setTimeout(tick, Math.min(waitS, LONGEST_WAIT_S) * 1000 + 1);
  }

  /** Returns whether it has just ended. Played again, it starts afresh, as a video does. */
  #keepWithin({ scene, clip }: Playing): boolean {
    const { widget } = this;
    const { loops, lengthS } = scene.timing;
    const { paused } = widget.playback;
    if (this.#hasEnded && !paused) {
      this.#hasEnded = false;
      if (widget.time >= lengthS) widget.currentTime = 0;
    }
    if (widget.time <= lengthS) return false;
    widget.currentTime = clip.timeAt(widget.time);
    if (loops || paused) return false;
    this.#hasEnded = true;
    widget.setPaused(true, false);
    widget.playback.isPausedByEnd = true;
    return true;
  }

  #heard({ scene, clip, media, hasOwnSteps }: Playing): Heard {
    const { widget } = this;
    const timeS = widget.time;
    const withUrl = (heard: HeardStep): Heard["steps"] => {
      const { isHeard, picture } = scene.steps[heard.step] ?? {};
      return isHeard && picture ? [{ ...heard, url: media.urlOf(media.locate(picture).src) }] : [];
    };
    const steps = hasOwnSteps ? this.#showingSteps().flatMap(withUrl) : [];
    const sound = widget.content.layerList.own.motionOf("audio") === media.sound ? media.sound : undefined;
    return { speed: widget.content.settings.speed, sound, soundS: clip.timeAt(timeS), timeS, steps };
  }

  /** A sole video has a clock of its own. */
  #showingSteps(): HeardStep[] {
    const { motionLoader, content, time } = this.widget;
    const video = content.sources.pictures[0]?.drawable as Partial<HTMLVideoElement> | undefined;
    const enteredS = time - (video?.currentTime ?? time);
    return motionLoader.controller?.showingSteps() ?? [{ step: 0, enteredS, volume: 1 }];
  }
}

function hasSound({ scene, media, hasOwnSteps }: Playing): boolean {
  return !!media.sound || (hasOwnSteps && scene.steps.some(({ isHeard }) => isHeard));
}
