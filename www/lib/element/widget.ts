// The player behind both the tag and mount(), which composes the other parts. Changes are noted at once and acted on
// together in a microtask, so the order in which a framework sets attributes never matters.

import { MAX_TIME_S } from "../../generated/constants.js";
import { checkOptions } from "../common/arguments.js";
import { EFFECT_ATTRIBUTES, isSetting, SOURCE_ATTRIBUTES, YIELDING_ATTRIBUTES } from "../common/attributes.js";
import { emitError, failure, type MoteFxError } from "../common/errors.js";
import type { GlideOptions, LayerOptions, Source, Values } from "../common/types.js";
import { checkGlide, readNumber } from "../common/values.js";
import { joinPage, leavePage } from "../dom/page-state.js";
import type { Drawing } from "../engine/drawing.js";
import { engineFailure, engineWatchers, isEngineReady, loadEngine } from "../engine/engine.js";
import type { LayerState } from "../layers/layer-state.js";
import type { View, ViewOwner } from "../layout/view.js";
import { Playback } from "../playback/playback.js";
import { type State, stateOf } from "../playback/state.js";
import type { SourceProperty } from "../sources/sources.js";
import { warnOfAttributes, warnOfMask } from "./attribute-warnings.js";
import { Content } from "./content.js";
import { EngineSync } from "./engine-sync.js";
import { Entrance } from "./entrance.js";
import { Interaction, stillTrigger } from "./interaction.js";
import { MotionLoader } from "./motion-loader.js";
import { ReadyReporter } from "./ready-reporter.js";
import { SceneLoader } from "./scene-loader.js";
import { Snapshotter } from "./snapshotter.js";
import { standInOf } from "./stand-in.js";

/** A widget that has been off the page this long gives up its downloads and its videos. */
const SUSPEND_MS = 1000;

export class Widget {
  readonly content: Content;
  readonly snapshotter: Snapshotter;
  readonly playback = new Playback();
  readonly motionLoader = new MotionLoader(this);
  readonly sceneLoader = new SceneLoader(this);
  /** Those that the page has set, which win over a scene file's. */
  readonly attributes: Record<string, string | null> = {};
  readonly view: View;
  readonly entrance: Entrance;
  readonly #engineSync: EngineSync;
  readonly #reporter: ReadyReporter;
  readonly #interaction: Interaction;

  #isAttached = false;
  /** Something has been asked of it, so it loads even while it is not attached. */
  #isStarted = false;
  #destroyed: MoteFxError | undefined;
  #loadFailure: MoteFxError | undefined;
  #suspension: number | undefined;
  #isQueued = false;
  #hadContext = false;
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

  constructor(
    readonly events: EventTarget,
    createView: (owner: ViewOwner) => View,
  ) {
    this.view = createView(this);
    this.content = new Content(
      this,
      this.motionLoader,
      this.sceneLoader,
      this.view.element,
      events instanceof Element ? events : undefined,
    );
    this.#engineSync = new EngineSync(this.content, this.playback, this.view, this);
    this.snapshotter = new Snapshotter(this.content, this.#engineSync, this.view, this);
    this.view.controls.labels = this.content.layerList.own.motion;
    this.entrance = new Entrance(this.view, this.content, this.wake);
    this.#reporter = new ReadyReporter(events, this.wake);
    this.#interaction = new Interaction(this.view, () => this.announceEnd());
  }

  attach(): void {
    if (!this.#isAttached) {
      this.#isAttached = true;
      for (const watchers of [engineWatchers, this.view.surface.watchers]) watchers.add(this.wake);
      joinPage(this);
    }
    clearTimeout(this.#suspension);
    this.view.connect();
    this.#start();
    this.sceneChanged();
  }

  /** Frees all that the widget holds but its settings, its time and its pictures. */
  detach(): void {
    if (!this.#isAttached) return;
    this.#isAttached = false;
    this.#engineSync.close();
    this.view.disconnect();
    this.#interaction.update(undefined, "loop");
    for (const watchers of [engineWatchers, this.view.surface.watchers]) watchers.delete(this.wake);
    leavePage(this);
    // One that nothing else holds need not wait for this to be collected.
    this.#suspension = window.setTimeout(Widget.#suspend, SUSPEND_MS, new WeakRef(this));
    this.wake();
  }

  destroy(): void {
    this.detach();
    this.content.suspend();
    this.content.sources.clear();
    this.motionLoader.controller?.update(false, false, true);
    this.#destroyed ??= failure("destroyed", "This player has been destroyed. Mount a new one.");
    this.#reporter.abandon(this.#destroyed);
  }

  /** Takes one of `FIXED_ATTRIBUTES` or `YIELDING_ATTRIBUTES`. */
  setAttribute(name: string, given: string | null): void {
    this.attributes[name] = given;
    const value = given ?? this.sceneLoader.controller?.attributes[name] ?? null;
    if (name === "paused") {
      this.setPaused(value !== null, false);
    } else if (name === "controls") {
      this.view.controls.setShown(value !== null);
    } else if (SOURCE_ATTRIBUTES.includes(name)) {
      this.content.sources.named[name] = value?.trim();
      if (name === "to" || name === "mask") this.content.sources.given[name] = null;
      this.retry();
    } else if (YIELDING_ATTRIBUTES.includes(name)) {
      this.content.layerList.own.motion[name] = value ?? undefined;
      if (name === "clip") this.retry();
    } else if (isSetting(name)) {
      this.#attempt(() => this.content.givenSettings.set({ [name]: value }));
    } else if (name === "colors") {
      this.content.layerList.own.setAttribute(name, value);
    } else if (EFFECT_ATTRIBUTES.includes(name)) {
      const { own } = this.content.layerList;
      const before = own.name;
      own.setAttribute(name, value);
      if (before && before !== own.name) this.playback.seek(0, true);
      this.layerChanged(true);
      this.retry();
    }
    this.sceneChanged();
  }

  get drawing(): Drawing | undefined {
    return this.#engineSync.drawing;
  }

  get ready(): Promise<void> {
    this.#start();
    this.refresh();
    return this.#reporter.ready;
  }

  setSource(name: SourceProperty, source: Source | null): void {
    this.content.sources.given[name] = source;
    this.retry();
  }

  /** Takes up what is now asked for, and then tries again whatever of that has failed to load. */
  retry(): void {
    this.refresh();
    if (this.#destroyed) return;
    if (this.content.retry() || this.#loadFailure) this.layerChanged(true);
    if (this.#loadFailure) this.#loadEngine();
    this.refresh();
  }

  setLayers(layers: readonly LayerOptions[] | null): void {
    this.#attempt(() => this.content.layerList.describe(layers));
    this.retry();
    this.layerChanged(true);
  }

  paramsOf(layerState: LayerState): Values {
    if (layerState.refresh()) this.sceneChanged();
    this.#send();
    return { ...layerState.values(), ...this.#engineSync.movedValues(layerState) };
  }

  /**
   * An error goes to `events`. With none it is held back, until the caller has had a chance to listen. Only a glide
   * returns a promise, since React would take one for an effect's clean-up.
   */
  set(
    layerState: LayerState,
    events: EventTarget | undefined,
    changes: unknown,
    given?: GlideOptions,
  ): Promise<void> | undefined {
    if (this.content.layerList.own.has("scene")) {
      this.#start();
      this.refresh();
    }
    // A scene that is on its way has yet to say what effect these are for.
    const later = this.sceneLoader.loading?.then(() => this.set(layerState, events, changes, given));
    if (later) return given && later;
    const options =
      given ?? ((layerState.motionOf("tween") ?? this.content.layerList.own.motionOf("tween")) ? {} : undefined);
    const before = options && !this.playback.isHeldStill ? this.paramsOf(layerState) : undefined;
    let names: string[] = [];
    this.#attempt(() => {
      if (options) checkGlide(checkOptions("set", options));
      names = layerState.set(changes);
    }, events);
    for (const name of names) layerState.glideStarts[name] = before?.[name];
    this.sceneChanged();
    if (options && before && names.length)
      return this.motionLoader.askToGlide((controller) => controller.glide(layerState, names, options));
    return options && Promise.resolve();
  }

  get time(): number {
    return this.#engineSync.time;
  }

  get currentTime(): number {
    this.#send();
    return this.time;
  }

  set currentTime(seconds: number) {
    this.#attempt(() => {
      this.playback.seek(readNumber("currentTime", seconds, 0, MAX_TIME_S), false);
      for (const slot of this.content.sources.slots) slot.seek(this.playback.time);
      this.motionLoader.controller?.seek();
    }, this.events);
  }

  setPaused(paused: boolean, byUser: boolean): void {
    this.playback.setPaused(paused, byUser);
    if (byUser && !paused)
      for (const { slot } of this.content.layerList.all) if (slot.restart()) this.layerChanged(true);
    this.wake();
  }

  togglePaused(): void {
    this.setPaused(!this.playback.paused, true);
  }

  pageChanged(): void {
    this.playback.preferenceChanged();
    this.view.measure();
  }

  /** Looks again at the sources, layers and attributes, which the DOM can change without telling us. */
  refresh(): void {
    if (this.#destroyed || !this.#isStarted) return;
    const { layerList, sources, givenSettings, budget } = this.content;
    if (this.sceneLoader.refresh()) this.layerChanged(true);
    const hasNewLayers = layerList.refresh(this.view.childLayers());
    this.view.setModes(this.content.modes);
    if (sources.refresh(this.view) || hasNewLayers) this.layerChanged(true);
    for (const values of [...layerList.all, givenSettings, budget]) if (values.refresh()) this.sceneChanged();
    if (this.motionLoader.refresh()) this.layerChanged(true);
  }

  layerChanged(renewsReady: boolean): void {
    if (renewsReady && !this.#destroyed) this.#reporter.renew();
    this.sceneChanged();
  }

  sceneChanged(): void {
    this.#engineSync.isStale = true;
    this.wake();
  }

  pictureAdvanced(slot: number): void {
    this.drawing?.refreshPicture(slot);
  }

  announceEnd(): void {
    this.events.dispatchEvent(new Event("ended"));
  }

  settle(): MoteFxError | undefined {
    this.#start();
    this.view.measure();
    this.refresh();
    this.#send();
    return this.#state().obstacle;
  }

  fatal(): MoteFxError | undefined {
    return (
      this.#destroyed ?? engineFailure ?? (isEngineReady ? undefined : this.#loadFailure) ?? this.view.surface.failure
    );
  }

  static #suspend(held: WeakRef<Widget>): void {
    const widget = held.deref();
    if (!widget) return;
    widget.#isStarted = false;
    widget.content.suspend();
  }

  #start(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    this.#loadEngine();
    this.wake();
  }

  #loadEngine(): void {
    this.#loadFailure = undefined;
    loadEngine().then((error) => {
      this.#loadFailure = error;
      this.wake();
    });
  }

  #attempt(action: () => void, events?: EventTarget): void {
    try {
      action();
    } catch (error) {
      if (events) emitError(events, error as MoteFxError);
      else this.#unreported.push(error as MoteFxError);
    }
    this.wake();
  }

  #state(): State {
    const view = this.view;
    const engineSync = this.#engineSync;
    return stateOf({
      ...this.content.facts,
      fatal: this.fatal() ?? this.content.layerList.excess() ?? this.drawing?.sceneError,
      drawFailure: engineSync.failure,
      hasContext: view.surface.state === "open",
      isAttached: this.#isAttached,
      // A sequence has to go on turning its real steps.
      inSight: view.realContent?.isAlone && !this.motionLoader.controller?.facts ? false : view.inSight,
      isPageHidden: document.hidden,
      hasFrame: view.hasFrame,
      isDrawn: engineSync.isDrawn,
    });
  }

  #send(): void {
    const { layerList } = this.content;
    if (this.#destroyed || !this.#isStarted || !layerList.drawableLayers.length || layerList.excess()) return;
    this.view.surface.start();
    try {
      if (this.#isAttached) this.#engineSync.send();
    } catch (error) {
      this.#unreported.push(error as MoteFxError);
    }
  }

  #followEntrance(hasFailed: boolean): void {
    const { drawing, playback } = this;
    const skipped = this.entrance.update(playback.paused, hasFailed, !!drawing && !this.#engineSync.isStale);
    if (skipped === "trigger") this.#interaction.skipRun();
    if (skipped === "keyframes" && !this.time) this.currentTime = drawing?.call((widget) => widget.posterTime) ?? 0;
  }

  #update(): void {
    const view = this.view;
    const { layerList, sources, settings, givenSettings, budget } = this.content;
    const { paused, isHeldStill } = this.playback;
    const { controller } = this.motionLoader;
    const hasContext = view.surface.state === "open";
    if (this.#hadContext && !hasContext && view.inSight && !paused) {
      for (const { slot, url } of layerList.drawableLayers) if (url) slot.noteContextLoss(performance.now());
      this.#engineSync.isStale = true;
    }
    view.setCopied(this.#isAttached && (controller?.facts ? controller.isStepReal : sources.isOwnContent));
    this.#send();
    this.#hadContext = view.surface.state === "open";

    const { obstacle, error, canDraw, isSeen, isReady } = this.#state();
    // Making a context blocks. Once the browser has laid the tag out, the requests are sent and the stand-in is painted.
    if (view.inSight !== undefined && !obstacle) view.surface.prepare();
    if (!canDraw) view.showFrame(false);
    view.setActive(canDraw && !!this.drawing && !!view.inSight);
    view.controls.update(paused, !this.fatal());
    if (this.#isAttached) view.showStandIn(() => standInOf(this.content, obstacle), !paused);
    if (this.#isAttached)
      view.watchAttributes([
        "period",
        ...layerList.all.flatMap((layerState) => layerState.attributes.map(([name]) => name)),
      ]);
    const isShown = isSeen && !view.realContent?.isTypedIn;
    // It keeps a frame while it is transparent, for the moment that it fades in.
    const plays = !paused && !view.isTransparent;
    sources.follow(this.#isAttached, view.isNear, isSeen && plays ? settings.speed : undefined, isShown);
    // Under reduced motion a sequence still turns, with nothing in between.
    const trigger =
      isHeldStill && !controller?.facts ? stillTrigger(settings.trigger, layerList.attaches) : settings.trigger;
    this.#interaction.update(this.drawing, trigger, controller);
    if (this.#isAttached) this.#followEntrance(!!error);
    const isHeld = this.sceneLoader.controller?.isStarting || !plays;
    this.drawing?.setPace(canDraw && isSeen, isHeld ? 0 : settings.speed, trigger === "scroll");

    // Page code runs from here on, and may change or remove the widget.
    this.#reporter.settle(error, isReady);
    const rejected = [layerList.takeRejected(), givenSettings.takeErrors(), budget.takeErrors()];
    const errors = [...this.#unreported.splice(0), ...rejected.flat()];
    for (const error of errors) emitError(this.events, error);
    if (!this.sceneLoader.loading) for (const layerState of layerList.all) warnOfAttributes(layerState);
    if (isReady && !error) warnOfMask(sources, this.drawing);
    controller?.update(this.#isAttached, canDraw && isSeen, this.#engineSync.isDrawn || !!error);
    this.sceneLoader.controller?.update(canDraw && isSeen);
    const event = this.playback.takeEvent();
    if (event) this.events.dispatchEvent(new Event(event));
  }
}
