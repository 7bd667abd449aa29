// The player behind both the tag and mount(). Changes are noted at once and acted on together in a microtask, so
// the order in which a framework sets attributes never matters.

import {
  call,
  clients,
  engine,
  engineFailure,
  isEngineReady,
  loadEngine,
  newId,
  type Outcome,
} from "../engine/runtime.js";
import { emitError, failure, type MoteFxError } from "../errors.js";
import { MAX_TIME_S } from "../limits.js";
import type { Look } from "../look/look.js";
import { Stack } from "../look/stack.js";
import { readNumber, readValue } from "../look/values.js";
import { SOURCE_ATTRIBUTES, Sources } from "../source/sources.js";
import type { EffectInfo, LayerOptions, SnapshotOptions, Source, Values } from "../types.js";
import type { View } from "../views/view.js";
import { Interaction } from "./interaction.js";
import { defaultOptions, FITS, isOption, OPTIONS, type Options } from "./options.js";
import { joinPage, leavePage } from "./page.js";
import { Playback } from "./playback.js";
import { openReel, type Reel } from "./reel.js";
import { Report } from "./report.js";
import { outcomeFailure, type Scene, seekTooFar, sendScene } from "./scene.js";
import { blankImage, capture, encodePng, type Resize } from "./snapshot.js";

export class Widget {
  readonly id: number = newId();
  readonly options: Options = defaultOptions();
  readonly #events: EventTarget;
  readonly #view: View;
  readonly #report: Report;
  readonly #interaction: Interaction;
  readonly #stack: Stack;
  readonly #sources = new Sources(this);
  readonly #playback = new Playback();

  #isAttached = false;
  /** Something has been asked of it, so it loads even while it is not attached. */
  #isStarted = false;
  #destroyed: MoteFxError | undefined;
  #isQueued = false;
  #sent: Scene | undefined;
  #isSceneStale = true;
  #isDrawn = false;
  #hadContext = false;
  #drawFailure: MoteFxError | undefined;
  #unreported: MoteFxError[] = [];

  readonly wake = (): void => {
    if (this.#isQueued || !this.#isStarted) return;
    this.#isQueued = true;
    queueMicrotask(() => {
      this.refresh();
      this.#isQueued = false;
      if (!this.#destroyed) this.#update();
    });
  };

  readonly #announceEnd = (): void => {
    this.#events.dispatchEvent(new Event("ended"));
  };

  constructor(events: EventTarget, createView: (widget: Widget) => View) {
    this.#events = events;
    this.#view = createView(this);
    this.#stack = new Stack(() => this.sceneChanged(), events instanceof Element ? events : undefined);
    this.#report = new Report(events, this.wake);
    this.#interaction = new Interaction(this.id, this.#view, this.#announceEnd);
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
    this.sceneChanged();
  }

  /** Frees all that the widget holds but its settings, its time and its pictures. */
  detach(): void {
    if (!this.#isAttached) return;
    this.#playback.time = this.currentTime;
    this.#isAttached = false;
    this.#sent = undefined;
    this.#view.disconnect();
    this.#interaction.update(undefined);
    call(() => engine.remove(this.id));
    clients.delete(this.id);
    this.#view.surface.watchers.delete(this.wake);
    leavePage(this);
    this.sceneChanged();
  }

  migrate(): () => void {
    const wasSent = this.#sent;
    this.#playback.time = this.currentTime;
    this.#sent = undefined;
    call(() => engine.remove(this.id));
    return () => {
      this.sceneChanged();
      this.#send();
      if (wasSent) this.#view.reroute();
    };
  }

  destroy(): void {
    this.detach();
    this.#sources.clear();
    this.#destroyed ??= failure("destroyed", "This player has been destroyed. Mount a new one.");
    this.#report.abandon(this.#destroyed);
  }

  setAttribute(name: string, value: string | null): void {
    if (name === "paused") {
      this.setPaused(value !== null, false);
    } else if (name === "controls") {
      this.#view.controls.setShown(value !== null);
    } else if (SOURCE_ATTRIBUTES.includes(name)) {
      this.#sources.named[name] = value?.trim();
      this.refresh();
    } else if (isOption(name)) {
      const info = OPTIONS[name];
      this.#attempt(() => Object.assign(this.options, { [name]: readValue(name, info, value ?? info.default) }), true);
    } else {
      const { own } = this.#stack;
      const { effect } = own;
      own.setAttribute(name, value);
      if (effect && effect !== own.effect) this.#playback.seek(0, true);
      this.layerChanged(["effect", "shader", "preset"].includes(name));
    }
    this.sceneChanged();
  }

  get ready(): Promise<void> {
    this.#start();
    this.refresh();
    return this.#report.ready;
  }

  get source(): Source | null {
    return this.#sources.source;
  }

  set source(source: Source | null) {
    this.#sources.source = source ?? null;
    this.refresh();
  }

  get layers(): readonly LayerOptions[] | null {
    return this.#stack.described;
  }

  set layers(layers: readonly LayerOptions[] | null) {
    this.#attempt(() => this.#stack.describe(layers ?? null), true);
    this.refresh();
    this.layerChanged(true);
  }

  get info(): EffectInfo | undefined {
    return this.#stack.own.info;
  }

  get params(): Values {
    return this.paramsOf(this.#stack.own);
  }

  paramsOf(look: Look): Values {
    this.#send();
    return look.values((this.#sent && call(() => engine.progress(this.id, this.#stack.looks.indexOf(look)))) ?? 0);
  }

  /** `isEarly` holds an error back until the caller has had a chance to listen. */
  set(changes: unknown, isEarly = false): void {
    this.#attempt(() => this.#stack.own.set(changes), isEarly);
    this.sceneChanged();
  }

  get currentTime(): number {
    this.#send();
    return (this.#sent && call(() => engine.time(this.id))) ?? this.#playback.time;
  }

  set currentTime(seconds: number) {
    this.#attempt(() => this.#playback.seek(readNumber("currentTime", seconds, 0, MAX_TIME_S), false), false);
  }

  get paused(): boolean {
    return this.#playback.paused;
  }

  setPaused(paused: boolean, byUser: boolean): void {
    this.#playback.setPaused(paused, byUser);
    this.wake();
  }

  pageChanged(): void {
    this.#playback.preferenceChanged();
    this.#view.measure();
  }

  /** Looks again at the sources and layers, which the DOM can change without telling us. */
  refresh(): void {
    if (this.#destroyed || !this.#isStarted) return;
    const hasNewLayers = this.#stack.refresh(this.#view.childLayers());
    if (this.#sources.refresh(this.#view) || hasNewLayers) this.layerChanged(true);
  }

  layerChanged(renewsReady: boolean): void {
    if (renewsReady && !this.#destroyed) this.#report.renew();
    this.sceneChanged();
  }

  sceneChanged(): void {
    this.#isSceneStale = true;
    this.wake();
  }

  pictureAdvanced(slot: number): void {
    call(() => engine.refresh_picture(this.id, slot));
  }

  hear(outcome: Outcome): void {
    if (outcome[0] === "ended") {
      queueMicrotask(this.#announceEnd);
      return;
    }
    this.#drawFailure = outcomeFailure(outcome);
    this.#isDrawn = !this.#drawFailure;
    this.#view.showFrame(this.#isDrawn);
    this.wake();
  }

  async snapshot(options: SnapshotOptions): Promise<Blob> {
    const time = options.time === undefined ? undefined : readNumber("time", options.time, 0, MAX_TIME_S);
    // With nothing to wait for it runs on at once, so that a change just after the call is not in the picture.
    const reel = this.#mustWait() ? await this.openReel(options) : this.#openReelNow(options);
    try {
      // Words are drawn afresh for another size, so that they stay sharp.
      const [picture] = this.#sources.pictures;
      const isPresent = time === undefined && this.#sent && !(picture?.words && picture.width !== reel.image.width);
      if (!isPresent || !capture(this.id, reel.image, false)) await reel.exposeAt(time ?? this.currentTime);
    } finally {
      reel.close();
    }
    return encodePng(reel.image);
  }

  async openReel(options: SnapshotOptions, adjust?: Resize): Promise<Reel> {
    while (this.#mustWait()) await Promise.all([loadEngine(), this.#loading()]);
    return this.#openReelNow(options, adjust);
  }

  #mustWait(): boolean {
    this.#start();
    this.#view.measure();
    this.refresh();
    return !this.#obstacle() && (!!this.#loading() || !isEngineReady());
  }

  #openReelNow(options: SnapshotOptions, adjust?: Resize): Reel {
    this.#send();
    const error = this.#obstacle();
    if (error) throw error;
    const { surface, box } = this.#view;
    const ownSide = (axis: number): number | undefined =>
      box.width * box.height && call(() => engine.full_size(this.id, axis));
    const image = blankImage(options, [ownSide(0) || 300, ownSide(1) || 150], adjust);
    const scene = this.#scene();
    scene.pictures[0] = scene.pictures[0]?.words?.paint(image.width) ?? scene.pictures[0];
    return openReel(scene, image, surface, () => this.#fatal());
  }

  #start(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    loadEngine().then(this.wake);
    this.wake();
  }

  #attempt(action: () => void, isEarly: boolean): void {
    try {
      action();
    } catch (error) {
      if (isEarly) this.#unreported.push(error as MoteFxError);
      else emitError(this.#events, error as MoteFxError);
    }
    this.wake();
  }

  #update(): void {
    this.#send();
    const [view, sources, { paused, options }] = [this.#view, this.#sources, this];
    const hasContext = view.surface.state === "open";
    if (this.#hadContext && !hasContext && view.inSight && !paused)
      for (const look of this.#stack.looks) look.custom.blame();
    this.#hadContext = hasContext;
    const isFirstLoad = this.#stack.loading || sources.slots.some((slot) => slot.isLoading && !slot.picture);
    const isWaiting = !this.#stack.looks.length || (isFirstLoad && !view.hasFrame);
    const hasFrames = !this.#obstacle() && hasContext && !isWaiting && !this.#lacksPicture();
    const inSight = !!view.inSight && !document.hidden;
    if (!hasFrames) view.showFrame(false);
    view.setActive(hasFrames && !!this.#sent && !!view.inSight);
    view.controls.setPaused(paused);
    sources.follow(this.#isAttached, inSight && !paused);
    if (this.#sent) this.#interaction.update(this.#playback.isHeldStill ? "loop" : options.trigger);
    call(() => engine.set_pace(this.id, hasFrames && inSight, paused ? 0 : options.speed, options.quality === "auto"));

    // Page code runs from here on, and may change or remove the widget.
    const isAwaitingFrame = this.#isAttached && !document.hidden && view.inSight !== false && !this.#isDrawn;
    const error = this.#obstacle() ?? this.#drawFailure ?? this.#stack.problem() ?? sources.failure;
    this.#report.settle(error, hasFrames && !this.#loading() && !isAwaitingFrame);
    for (const error of [...this.#unreported.splice(0), ...this.#stack.takeRejected()]) emitError(this.#events, error);
    const event = this.#playback.takeEvent();
    if (event) this.#events.dispatchEvent(new Event(event));
  }

  /** Brings the engine up to date. Runs no page code, so getters may call it. */
  #send(): void {
    if (this.#destroyed || !this.#isStarted || !this.#stack.looks.length) return;
    const view = this.#view;
    view.surface.start();
    if (!this.#isAttached || !isEngineReady()) return;
    const isNew = !this.#sent;
    if (this.#isSceneStale) {
      const scene = this.#scene();
      sendScene(this.id, view.surface.id, scene, this.#sent);
      this.#sent = scene;
      this.#isSceneStale = this.#isDrawn = false;
      this.#drawFailure = undefined;
    }
    const [only, another] = this.#stack.looks;
    const bleedPx = view.allowBleed(another ? 0 : (only?.bleed ?? 0));
    call(() => engine.set_box(this.id, view.box.width, view.box.height, bleedPx, devicePixelRatio));
    if (!this.#playback.send(this.id, isNew)) this.#unreported.push(seekTooFar(this.#playback.time));
  }

  #scene(): Scene {
    const [{ looks }, { pictures }] = [this.#stack, this.#sources];
    const layers = looks.map((look) => look.pack(this.#view.frame, pictures));
    const model = pictures[0]?.model;
    if (model && layers[0] && looks[0]?.effect === "explode") layers[0][1] = model;
    const shaders = looks.map((look) => look.custom.shader);
    return { layers, seed: this.options.seed, fit: FITS.indexOf(this.options.fit), pictures, shaders };
  }

  #loading(): Promise<unknown> | undefined {
    return this.#sources.loading ?? this.#stack.loading;
  }

  #fatal(): MoteFxError | undefined {
    return this.#destroyed ?? engineFailure ?? this.#view.surface.failure;
  }

  #lacksPicture(): boolean {
    return !!this.#stack.looks[0]?.info?.needsPicture && !this.#sources.pictures[0];
  }

  /** Why nothing at all can be drawn. */
  #obstacle(): MoteFxError | undefined {
    const [[bottom], [slot]] = [this.#stack.looks, this.#sources.slots];
    if (this.#fatal() || !bottom) return this.#fatal() ?? this.#stack.problem();
    if (slot.picture?.model && bottom.effect !== "explode" && bottom.info?.needsPicture) {
      return failure("source-format", "A model can only be the source of explode.");
    }
    if (slot.picture || slot.isLoading) return;
    if (slot.failure || !this.#lacksPicture()) return slot.failure;
    return failure(
      "source-missing",
      `${bottom.effect ?? "The shader"} needs a picture. Give it a child <img>, a src, text or a source.`,
    );
  }
}
