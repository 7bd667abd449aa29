// The player behind both the tag and mount(). Changes are noted at once and acted on together in a microtask, so
// the order in which a framework sets attributes never matters.

import { call, clients, engineFailure, isEngineReady, loadEngine, newId, type Outcome } from "../engine/runtime.js";
import { failure, type MoteFxError } from "../errors.js";
import { MAX_TIME_S } from "../limits.js";
import { Look } from "../look/look.js";
import { readNumber, readValue } from "../look/values.js";
import { SourceSlot } from "../source/slot.js";
import type { SnapshotOptions, Source, Values } from "../types.js";
import type { View } from "../views/view.js";
import { defaultOptions, FITS, isOption, OPTIONS, type Options } from "./options.js";
import { joinPage, leavePage, prefersReducedMotion } from "./page.js";
import { Readiness } from "./readiness.js";
import { outcomeFailure, type Scene, seekTooFar, sendScene } from "./scene.js";
import { blankImage, capture, captureAt, encodePng } from "./snapshot.js";

/** A parser or a framework may add the source a moment after the tag. */
const SOURCE_GRACE_MS = 1000;

export class Widget {
  readonly id: number = newId();
  readonly options: Options = defaultOptions();
  readonly #events: EventTarget;
  readonly #view: View;
  readonly #look = new Look();
  readonly #readiness = new Readiness();
  readonly #slot = new SourceSlot(this);
  readonly wake = (): void => this.#queueUpdate();

  #source: Source | null = null;
  #src = "";
  #paused = false;
  /** The user pressed play, which overrides reduced motion. */
  #motionAllowed = false;
  #announcedPaused: boolean | undefined;
  #wantsPoster = true;
  /** The time while the engine does not hold this widget, and a seek that it has not been told of. */
  #time = 0;
  #seekIsDue = false;

  #isAttached = false;
  /** Something has been asked of it, so it loads even while it is not attached. */
  #isStarted = false;
  #destroyed: MoteFxError | undefined;
  #isQueued = false;
  #sent: Scene | undefined;
  #isSceneStale = true;
  #isDrawn = false;
  #drawFailure: MoteFxError | undefined;
  #reported: string | undefined;
  /** The timer that holds back `source-missing`, and 0 once it has run out. */
  #grace: number | undefined;
  #unreported: MoteFxError[] = [];

  constructor(events: EventTarget, createView: (widget: Widget) => View) {
    this.#events = events;
    this.#view = createView(this);
  }

  attach(): void {
    if (!this.#isAttached) {
      this.#isAttached = true;
      clients.set(this.id, this);
      this.#view.surface.watchers.add(this.wake);
      joinPage(this);
    }
    this.#view.connect();
    this.#start();
    this.#changeScene();
  }

  /** Frees all that the widget holds but its settings, its time and its picture. */
  detach(): void {
    if (!this.#isAttached) return;
    this.#time = this.currentTime;
    this.#isAttached = false;
    this.#sent = undefined;
    this.#view.disconnect();
    call((engine) => engine.remove(this.id));
    clients.delete(this.id);
    this.#view.surface.watchers.delete(this.wake);
    leavePage(this);
    this.#changeScene();
  }

  destroy(): void {
    this.detach();
    this.#slot.want(null, false);
    this.#slot.watch(false);
    this.#destroyed ??= failure("destroyed", "This player has been destroyed. Mount a new one.");
    if (this.#readiness.isPending) this.#readiness.reject(this.#destroyed);
  }

  setAttribute(name: string, value: string | null): void {
    if (name === "paused") {
      this.setPaused(value !== null, false);
    } else if (name === "controls") {
      this.#view.controls.setShown(value !== null);
    } else if (name === "src") {
      this.#src = value?.trim() ?? "";
      this.sourceChanged();
    } else if (isOption(name)) {
      const info = OPTIONS[name];
      this.#attempt(() => Object.assign(this.options, { [name]: readValue(name, info, value ?? info.default) }), true);
    } else {
      const { effect } = this.#look;
      this.#look.setAttribute(name, value);
      if (effect && effect !== this.#look.effect) {
        this.#seek(0);
        this.#wantsPoster = true;
      }
      if (name === "effect" || name === "preset") this.#renew();
    }
    this.#changeScene();
  }

  get ready(): Promise<void> {
    this.#start();
    this.sourceChanged();
    return this.#readiness.promise;
  }

  get source(): Source | null {
    return this.#source;
  }

  set source(source: Source | null) {
    this.#source = source ?? null;
    this.sourceChanged();
  }

  get params(): Values {
    this.#send();
    return this.#look.values((this.#sent && call((engine) => engine.progress(this.id))) ?? 0);
  }

  /** `isEarly` holds an error back until the caller has had a chance to listen. */
  set(changes: unknown, isEarly = false): void {
    this.#attempt(() => this.#look.set(changes), isEarly);
    this.#changeScene();
  }

  get currentTime(): number {
    this.#send();
    return (this.#sent && call((engine) => engine.time(this.id))) ?? this.#time;
  }

  set currentTime(seconds: number) {
    this.#attempt(() => {
      this.#seek(readNumber("currentTime", seconds, 0, MAX_TIME_S));
      this.#wantsPoster = false;
    }, false);
  }

  get paused(): boolean {
    return this.#paused || this.#isHeldStill();
  }

  setPaused(paused: boolean, byUser: boolean): void {
    // The state that a widget starts in is not an event.
    if (byUser) this.#announcedPaused ??= this.paused;
    this.#paused = paused;
    this.#motionAllowed ||= byUser && !paused && prefersReducedMotion();
    this.#queueUpdate();
  }

  pageChanged(): void {
    this.#view.measure();
    if (!prefersReducedMotion()) {
      this.#motionAllowed = false;
      this.#wantsPoster = true;
    }
    this.#queueUpdate();
  }

  /** Call when any of the ways to give a source may have changed. */
  sourceChanged(): void {
    if (this.#destroyed || !this.#isStarted) return;
    const chosen = this.#source ?? this.#src;
    const child = this.#view.childSource();
    if (this.#slot.want(chosen === "" ? child : chosen, chosen === "")) this.#renew();
  }

  sourceLoaded(): void {
    this.#changeScene();
  }

  sourceAdvanced(evenIfPaused: boolean): void {
    if (evenIfPaused || !this.paused) call((engine) => engine.refresh_picture(this.id));
  }

  hear(outcome: Outcome): void {
    this.#drawFailure = outcomeFailure(outcome);
    this.#isDrawn = !this.#drawFailure;
    this.#view.showFrame(this.#isDrawn);
    this.#queueUpdate();
  }

  async snapshot(options: SnapshotOptions = {}): Promise<Blob> {
    const time = options.time === undefined ? undefined : readNumber("time", options.time, 0, MAX_TIME_S);
    this.#start();
    this.sourceChanged();
    while (!this.#obstacle() && (this.#slot.isLoading || !isEngineReady())) {
      await Promise.all([loadEngine(), this.#slot.loading]);
    }
    const { surface } = this.#view;
    const obstacle = (): MoteFxError | undefined => this.#destroyed ?? engineFailure ?? surface.failure;
    if (!this.#destroyed) surface.start();
    const error = this.#obstacle();
    if (error) throw error;

    this.#view.measure();
    this.#send();
    const { width, height } = this.#view.box;
    const ownSize = this.#sent && width * height > 0 && call((engine) => engine.full_size(this.id));
    const image = blankImage(options, (ownSize || [300, 150]) as [number, number]);
    if (time !== undefined || !this.#sent || !capture(this.id, image)) {
      await captureAt(this.#scene(), time ?? this.currentTime, image, surface, obstacle);
    }
    return encodePng(image);
  }

  #isHeldStill(): boolean {
    return !this.#motionAllowed && prefersReducedMotion();
  }

  #start(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    loadEngine().then(this.wake);
    this.#queueUpdate();
  }

  #seek(seconds: number): void {
    this.#time = seconds;
    this.#seekIsDue = true;
    this.#queueUpdate();
  }

  #renew(): void {
    if (this.#destroyed) return;
    this.#readiness.renew();
    this.#reported = undefined;
    this.#changeScene();
  }

  #changeScene(): void {
    this.#isSceneStale = true;
    this.#queueUpdate();
  }

  #attempt(action: () => void, isEarly: boolean): void {
    try {
      action();
    } catch (error) {
      if (isEarly) this.#unreported.push(error as MoteFxError);
      else this.#emitError(error as MoteFxError);
    }
  }

  #queueUpdate(): void {
    if (this.#isQueued || !this.#isStarted) return;
    this.#isQueued = true;
    queueMicrotask(() => {
      this.sourceChanged();
      this.#isQueued = false;
      if (!this.#destroyed) this.#update();
    });
  }

  #update(): void {
    this.#send();
    const view = this.#view;
    const hasFrames = !this.#obstacle() && view.surface.isOpen && (!!this.#slot.picture || !this.#slot.isLoading);
    const inSight = view.inSight && !document.hidden;
    if (!hasFrames) view.showFrame(false);
    view.setActive(hasFrames && !!this.#sent && !!view.inSight);
    view.controls.setPaused(this.paused);
    this.#slot.watch(this.#isAttached);
    this.#slot.setPlaying(this.#isAttached && !!inSight && !this.paused);
    call((engine) => {
      engine.set_visible(this.id, hasFrames && !!inSight);
      engine.set_pace(this.id, this.paused ? 0 : this.options.speed, this.options.quality === "auto");
    });

    // Page code runs from here on, and may change or remove the widget.
    const isAwaitingFrame = this.#isAttached && !document.hidden && view.inSight !== false && !this.#isDrawn;
    this.#settle(hasFrames && !this.#slot.isLoading && !isAwaitingFrame);
    for (const error of [...this.#unreported.splice(0), ...this.#look.takeRejected()]) this.#emitError(error);
    const wasPaused = this.#announcedPaused ?? this.paused;
    this.#announcedPaused = this.paused;
    if (wasPaused !== this.paused) this.#events.dispatchEvent(new Event(wasPaused ? "play" : "pause"));
  }

  /** Brings the engine up to date. Runs no page code, so getters may call it. */
  #send(): void {
    if (this.#destroyed || !this.#look.effect || !this.#isStarted) return;
    const { surface, box } = this.#view;
    surface.start();
    if (!this.#isAttached || !isEngineReady()) return;
    const isNew = !this.#sent;
    if (this.#isSceneStale) {
      const scene = this.#scene();
      sendScene(this.id, surface.id, scene, this.#sent);
      this.#sent = scene;
      this.#isSceneStale = this.#isDrawn = false;
      this.#drawFailure = undefined;
    }
    call((engine) => {
      engine.set_box(this.id, box.width, box.height, devicePixelRatio);
      if (this.#wantsPoster && !this.#paused && this.#isHeldStill()) {
        this.#wantsPoster = false;
        engine.seek(this.id, engine.poster_time(this.id));
      } else if ((isNew || this.#seekIsDue) && !engine.seek(this.id, this.#time) && this.#seekIsDue) {
        this.#unreported.push(seekTooFar(this.#time));
      }
    });
    this.#seekIsDue = false;
  }

  #scene(): Scene {
    return {
      effect: this.#look.effectIndex,
      values: this.#look.pack(this.#view.colorProbe),
      seed: this.options.seed,
      fit: FITS.indexOf(this.options.fit),
      picture: this.#slot.picture,
    };
  }

  /** Why nothing at all can be drawn. */
  #obstacle(): MoteFxError | undefined {
    const { info, effect } = this.#look;
    const fatal = this.#destroyed ?? engineFailure ?? this.#view.surface.failure;
    if (fatal || !info) return fatal ?? this.#look.problem();
    if (this.#slot.picture || this.#slot.isLoading) return;
    if (this.#slot.failure || !info.needsPicture) return this.#slot.failure;
    return failure("source-missing", `${effect} needs a picture. Give it a child <img>, a src or a source.`);
  }

  #settle(isReady: boolean): void {
    const error = this.#obstacle() ?? this.#drawFailure ?? this.#look.problem() ?? this.#slot.failure;
    if (error?.code !== "source-missing") {
      clearTimeout(this.#grace);
      this.#grace = undefined;
    }
    if (error?.code === "source-missing" && this.#grace !== 0) {
      this.#grace ??= window.setTimeout(() => {
        this.#grace = document.readyState === "loading" ? undefined : 0;
        this.wake();
      }, SOURCE_GRACE_MS);
    } else if (error) {
      const isNews = error.message !== this.#reported;
      this.#reported = error.message;
      if (isNews || this.#readiness.isPending) this.#readiness.reject(error);
      if (isNews) this.#emitError(error);
    } else if (this.#reported) {
      // It has recovered, so `ready` tells of the present again.
      this.#renew();
    } else if (isReady && this.#readiness.isPending) {
      this.#readiness.resolve();
      this.#events.dispatchEvent(new Event("ready"));
    }
  }

  #emitError(error: MoteFxError): void {
    const event = new CustomEvent("error", { detail: error, cancelable: true });
    if (this.#events.dispatchEvent(event)) console.warn(`motefx: ${error.message}`);
  }
}
