// The player behind both the tag and mount(), which composes the other parts. Changes are noted at once and acted on
// together in a microtask, so the order in which a framework sets attributes never matters.

import { isSetting, LOOK_ATTRIBUTES, SOURCE_ATTRIBUTES, YIELDING_ATTRIBUTES } from "../common/attributes.js";
import { emitError, failure, type MoteFxError } from "../common/errors.js";
import { MAX_TIME_S } from "../common/limits.js";
import type { GlideOptions, LayerOptions, Source, Values } from "../common/types.js";
import { checkGlide, readNumber } from "../common/values.js";
import { joinPage, leavePage } from "../dom/page-state.js";
import { type Drawing, engineFailure, engineWatchers, isEngineReady, loadEngine } from "../engine/engine.js";
import { seekTooFar } from "../engine/outcome.js";
import type { Look } from "../layers/layer-state.js";
import type { View, ViewOwner } from "../layout/view.js";
import { Playback } from "../playback/playback.js";
import { type State, stateOf } from "../playback/state.js";
import type { SourceProperty } from "../sources/sources.js";
import { Content } from "./content.js";
import { Screen } from "./engine-sync.js";
import { Interaction } from "./interaction.js";
import { Direction } from "./motion-loader.js";
import { Report } from "./ready-reporter.js";
import { Camera } from "./snapshotter.js";

/** A widget that has been off the page this long gives up its downloads and its videos. */
const SUSPEND_MS = 1000;

export class Widget {
  readonly content: Content;
  readonly camera: Camera;
  readonly playback = new Playback();
  readonly direction = new Direction(this);
  readonly view: View;
  readonly #screen: Screen;
  readonly #report: Report;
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
    this.content = new Content(this, this.direction, events instanceof Element ? events : undefined);
    this.#screen = new Screen(this.content, this.playback, this.view, this);
    this.camera = new Camera(this.content, this.#screen, this.view, this);
    this.#report = new Report(events, this.wake);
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
    this.#screen.close();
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
    this.direction.director?.update(false, false, true);
    this.#destroyed ??= failure("destroyed", "This player has been destroyed. Mount a new one.");
    this.#report.abandon(this.#destroyed);
  }

  /** Takes one of `FIXED_ATTRIBUTES` or `YIELDING_ATTRIBUTES`. */
  setAttribute(name: string, value: string | null): void {
    if (name === "paused") {
      this.setPaused(value !== null, false);
    } else if (name === "controls") {
      this.view.controls.setShown(value !== null);
    } else if (SOURCE_ATTRIBUTES.includes(name)) {
      this.content.sources.named[name] = value?.trim();
      if (name === "to" || name === "mask") this.content.sources.given[name] = null;
      this.retry();
    } else if (YIELDING_ATTRIBUTES.includes(name)) {
      this.content.stack.own.motion[name] = value ?? undefined;
    } else if (isSetting(name)) {
      this.#attempt(() => this.content.setSetting(name, value));
    } else if (LOOK_ATTRIBUTES.includes(name)) {
      const { own } = this.content.stack;
      const before = own.name;
      own.setAttribute(name, value);
      if (before && before !== own.name) this.playback.seek(0, true);
      this.layerChanged(true);
      this.retry();
    }
    this.sceneChanged();
  }

  get drawing(): Drawing | undefined {
    return this.#screen.drawing;
  }

  get ready(): Promise<void> {
    this.#start();
    this.refresh();
    return this.#report.ready;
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
    this.#attempt(() => this.content.stack.describe(layers));
    this.retry();
    this.layerChanged(true);
  }

  paramsOf(look: Look): Values {
    this.#send();
    const values = look.values(this.drawing?.progress(look.id) ?? 0);
    return this.direction.director?.values(look, values) ?? values;
  }

  /**
   * An error goes to `events`. With none it is held back, until the caller has had a chance to listen. Only a glide
   * returns a promise, since React would take one for an effect's clean-up.
   */
  set(look: Look, events: EventTarget | undefined, changes: unknown, given?: GlideOptions): Promise<void> | undefined {
    const options = given ?? ((look.motionOf("tween") ?? this.content.stack.own.motionOf("tween")) ? {} : undefined);
    const before = options && !this.playback.isHeldStill ? this.paramsOf(look) : undefined;
    let names: string[] = [];
    this.#attempt(() => {
      if (options) checkGlide(options);
      look.set(changes);
      names = Object.keys(changes as object);
    }, events);
    for (const name of names) look.departures[name] = before?.[name];
    this.sceneChanged();
    if (options && before && names.length)
      return this.direction.ask((director) => director.glide(look, names, options));
    return options && Promise.resolve();
  }

  get time(): number {
    return this.#screen.time;
  }

  get currentTime(): number {
    this.#send();
    return this.time;
  }

  set currentTime(seconds: number) {
    this.#attempt(() => {
      this.playback.seek(readNumber("currentTime", seconds, 0, MAX_TIME_S), false);
      for (const slot of this.content.sources.slots) slot.seek(this.playback.time);
      this.direction.director?.seek();
    }, this.events);
  }

  setPaused(paused: boolean, byUser: boolean): void {
    this.playback.setPaused(paused, byUser);
    if (byUser && !paused) for (const { slot } of this.content.stack.all) if (slot.restart()) this.layerChanged(true);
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
    const { stack, sources } = this.content;
    this.view.setModes(stack.own.has("capture"), stack.own.has("overlay"));
    const hasNewLayers = stack.refresh(this.view.childLayers());
    if (sources.refresh(this.view) || hasNewLayers) this.layerChanged(true);
    for (const look of stack.all) if (look.refresh()) this.sceneChanged();
    if (this.direction.refresh()) this.layerChanged(true);
  }

  layerChanged(renewsReady: boolean): void {
    if (renewsReady && !this.#destroyed) this.#report.renew();
    this.sceneChanged();
  }

  sceneChanged(): void {
    this.#screen.isStale = true;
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
    const [view, screen] = [this.view, this.#screen];
    return stateOf({
      ...this.content.facts,
      fatal: this.fatal() ?? this.content.stack.excess() ?? this.drawing?.refusal,
      drawFailure: screen.failure,
      hasContext: view.surface.state === "open",
      isAttached: this.#isAttached,
      inSight: view.inSight,
      isPageHidden: document.hidden,
      hasFrame: view.hasFrame,
      isDrawn: screen.isDrawn,
    });
  }

  #send(): void {
    const { stack } = this.content;
    if (this.#destroyed || !this.#isStarted || !stack.looks.length || stack.excess()) return;
    this.view.surface.start();
    if (this.#isAttached && !this.#screen.send()) this.#unreported.push(seekTooFar(this.playback.time));
  }

  #update(): void {
    const [view, { stack, sources, settings }, { paused, isHeldStill }] = [this.view, this.content, this.playback];
    const { director } = this.direction;
    const hasContext = view.surface.state === "open";
    if (this.#hadContext && !hasContext && view.inSight && !paused) {
      for (const { slot, url } of stack.looks) if (url) slot.noteContextLoss(performance.now());
      this.#screen.isStale = true;
    }
    this.#send();
    this.#hadContext = view.surface.state === "open";

    const { error, canDraw, isSeen, isReady } = this.#state();
    if (!canDraw) view.showFrame(false);
    view.setActive(canDraw && !!this.drawing && !!view.inSight);
    view.controls.setPaused(paused);
    if (this.#isAttached)
      view.watchAttributes(["period", ...stack.all.flatMap((look) => look.attributes.map(([name]) => name))]);
    sources.follow(this.#isAttached, view.isNear, isSeen && !paused ? settings.speed : undefined);
    // Under reduced motion a sequence still turns, with nothing in between.
    this.#interaction.update(this.drawing, isHeldStill && !director?.facts ? "loop" : settings.trigger, director);
    this.drawing?.setPace(canDraw && isSeen, paused ? 0 : settings.speed, settings.quality === "auto");

    // Page code runs from here on, and may change or remove the widget.
    this.#report.settle(error, isReady);
    for (const error of [...this.#unreported.splice(0), ...stack.takeRejected()]) emitError(this.events, error);
    director?.update(this.#isAttached, canDraw && isSeen, this.#screen.isDrawn || !!error);
    const event = this.playback.takeEvent();
    if (event) this.events.dispatchEvent(new Event(event));
  }
}
