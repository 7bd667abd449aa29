// dist/motion.js: the motion controller, which gives the engine a widget's keyframes, glides, sequence, scrolling and sound.

import type { HeardStep } from "../../generated/document.js";
import init, { soundBands } from "../../generated/motion.js";
import { Glides } from "../animation/glides.js";
import { KeyframeTracks } from "../animation/keyframe-tracks.js";
import { ParsedAttributes } from "../animation/parsed-attributes.js";
import { type Audio, AudioInput, checkAudio } from "../audio/audio-input.js";
import type { MoteFxError } from "../common/errors.js";
import { isSameList } from "../common/lists.js";
import type { Attributes, GlideOptions } from "../common/types.js";
import { SelectorFinder } from "../dom/selector.js";
import type { Drawing, Place } from "../engine/drawing.js";
import type { LayerState } from "../layers/layer-state.js";
import type { Media } from "../pictures/picture.js";
import type { MotionController, MotionHost } from "../playback/motion-controller.js";
import type { TimedDrawing } from "../playback/offscreen-render.js";
import type { ContentFacts } from "../playback/state.js";
import { Sequence } from "../sequence/sequence.js";
import { AnimatedRender } from "./animated-render.js";
import { Scroll } from "./scroll.js";

/** Call it before any other. */
export function start(wasm: WebAssembly.Module): Promise<unknown> {
  return init({ module_or_path: wasm });
}

export function createMotionController(widget: MotionHost): MotionController {
  return new WidgetMotionController(widget);
}

class WidgetMotionController implements MotionController {
  readonly #parsed: ParsedAttributes;
  readonly #tracks: KeyframeTracks;
  readonly #glides: Glides;
  readonly #sequence: Sequence;
  readonly #scroll: Scroll;
  readonly #audioInput: AudioInput;
  readonly #finders: Record<"audio" | "target", SelectorFinder>;
  #keyframes: unknown[] = [];
  #isAttached = false;
  #isSeen = false;
  #isDrawn = true;
  /** Whether a still has been chosen for the keyframes, or the page has chosen its own. */
  #poster: "chosen" | "sought" | undefined;

  constructor(private readonly widget: MotionHost) {
    const report = (error: MoteFxError | undefined): void => (error ? this.#parsed.report(error) : widget.wake());
    this.#parsed = new ParsedAttributes(widget.events, widget.wake);
    this.#tracks = new KeyframeTracks(widget, this.#parsed);
    this.#glides = new Glides(widget, this.#parsed);
    this.#sequence = new Sequence(widget, this.#parsed);
    this.#scroll = new Scroll(widget.wake);
    this.#audioInput = new AudioInput(widget.wake, report);
    this.#finders = {
      audio: new SelectorFinder("audio", "#voice, of an <audio> or a <video>", widget.view.element, report),
      target: new SelectorFinder("scroll-target", "#story", widget.view.element, report),
    };
  }

  get loading(): Promise<unknown> | undefined {
    return this.#sequence.loading;
  }

  get facts(): Partial<ContentFacts> | undefined {
    return this.#sequence.isOn ? this.#sequence.facts : undefined;
  }

  get isStepReal(): boolean {
    return this.#sequence.isStepReal;
  }

  refresh(): boolean {
    const { layerList } = this.widget.content;
    const tracks = this.#tracks;
    const before = this.#keyframes;
    const keyframes = layerList.all.flatMap((layerState) => tracks.of(layerState) ?? []);
    this.#keyframes = keyframes;
    for (const list of keyframes) if (this.#parsed.attempt(() => list.refresh())) this.widget.sceneChanged();
    const hasNewSteps = this.#sequence.refresh(
      { keyframes: tracks.of(layerList.own)?.checked, periodS: tracks.periodOf(layerList.own) },
      tracks.periodOf(layerList.drawableLayers[0] ?? layerList.own),
      this.tweenOf(layerList.own),
    );
    const isNew = hasNewSteps || !isSameList(keyframes, before);
    if (isNew && this.#poster !== "sought") this.#poster = undefined;
    return isNew;
  }

  tweenOf(layerState: LayerState): number {
    return this.#glides.tweenOf(layerState);
  }

  sendKeyframes(drawing: Drawing, layerState: LayerState, index: number): void {
    this.#tracks.send(drawing, layerState, index);
  }

  sendTo(drawing: Drawing): void {
    this.#glides.keep(this.widget.content.layerList.drawableLayers);
    drawing.call((widget) => widget.showSequence(this.#sequence.position.pack()));
    if (this.#audioInput.level) this.#sendSound();
  }

  withSteps(sources: readonly (Media | undefined)[]): readonly (Media | undefined)[] {
    return this.#sequence.isOn ? this.#sequence.withSteps(sources) : sources;
  }

  tick(elapsedS: number): void {
    const { widget } = this;
    if (this.#hearsSound) {
      this.#audioInput.advance(elapsedS);
      this.#sendSound();
    }
    if (this.#sequence.isInTransition) widget.sceneChanged();
    if (this.#scroll.isGliding) widget.wake();
    if (this.#sequence.isOn) this.#sequence.advance(elapsedS);
    this.#askForTicks();
  }

  accepted(layerState: LayerState, name: string): unknown {
    this.widget.refresh();
    if (name === "step") return this.#sequence.isOn ? this.#sequence.step : this.#sequence.position.held;
    if (name === "tween" || name === "interval") return this.#parsed.seconds(layerState, name);
    if (name === "keyframes" && layerState.info) return this.#tracks.of(layerState)?.list;
    return name === "sources" ? this.#sequence.list.sources?.given : layerState.motion[name];
  }

  glide(layerState: LayerState, names: readonly string[], options: GlideOptions): Promise<void> {
    return this.#glides.start(layerState, names, options);
  }

  async turn(heading: number): Promise<void> {
    this.widget.refresh();
    await this.#settleIfDetached(this.#sequence.navigation.turn(heading));
  }

  async goTo(step: unknown): Promise<void> {
    this.widget.refresh();
    await this.#settleIfDetached(this.#parsed.attempt(() => this.#sequence.navigation.goTo(step)));
  }

  showingSteps(): HeardStep[] | undefined {
    const { position, isOn } = this.#sequence;
    const { time } = this.widget;
    if (!isOn) return;
    return [...new Set(position.showing(time))].map((step) => ({
      step,
      enteredS: position.enteredAt(step, time),
      volume: position.presence(step, time),
    }));
  }

  scrollPosition(): number | undefined {
    const { view, content } = this.widget;
    if (content.settings.trigger !== "scroll") return;
    const target = this.#scrollTarget();
    const isSequence = this.#sequence.isOn;
    const position = this.#scroll.position(view.referenceElement, target, isSequence);
    // An effect with no progress fades in from -1 to 0.
    const fades =
      target &&
      !isSequence &&
      !content.layerList.drawableLayers.some((layerState) => layerState.info?.params.progress?.driven);
    return fades && position < 1 ? Math.max(position, 0) - 1 : position;
  }

  setTrigger(kind: Attributes["trigger"], value: number, origin?: Place): void {
    const { drawing } = this.widget;
    const sequence = this.#sequence;
    if (sequence.isOn) drawing?.setTrigger("loop", 0, sequence.setTrigger(kind, value, origin));
    else drawing?.setTrigger(kind, value, origin);
  }

  update(isAttached: boolean, isSeen: boolean, isDrawn: boolean): void {
    const { view, content } = this.widget;
    this.#isAttached = isAttached;
    this.#isSeen = isSeen;
    this.#isDrawn = isDrawn;
    const isScrolled = isAttached && content.settings.trigger === "scroll";
    this.#scroll.watch(isScrolled ? [view.element, this.#scrollTarget() ?? view.element] : []);
    const audio = isAttached ? this.#audio() : undefined;
    const { motion, soundClock } = content.layerList.own.inherited;
    this.#audioInput.listenTo(audio, audio === motion?.audio ? soundClock : undefined);
    this.#showPoster();
    this.#askForTicks();
    this.#sequence.update(isAttached, isSeen, isDrawn);
    this.#parsed.emit();
  }

  createRender(drawing: Drawing, widthPx: number): TimedDrawing {
    const setup = { keyframesS: this.#tracks.lengthS, audio: this.#audio(), widthPx };
    return new AnimatedRender(drawing, setup, this.#sequence);
  }

  seek(): void {
    this.#poster = "sought";
    this.#sequence.seek();
    this.widget.sceneChanged();
  }

  retry(): void {
    if (this.#sequence.list.retry()) this.widget.sceneChanged();
  }

  suspend(): void {
    this.#sequence.suspend();
    this.#glides.keep([]);
  }

  /** A player that is off the page, or destroyed, gets there at once. */
  #settleIfDetached(arrival: Promise<void> | undefined): Promise<void> | undefined {
    if (!this.#isAttached) this.#sequence.update(false, false, false);
    return arrival;
  }

  #scrollTarget(): Element | undefined {
    const finder = this.#finders.target;
    const selector = this.#parsed.read(this.widget.content.layerList.own, "scroll-target", (raw) =>
      raw ? finder.check(raw) : undefined,
    );
    return finder.find(selector);
  }

  #audio(): Audio | undefined {
    const { own } = this.widget.content.layerList;
    const finder = this.#finders.audio;
    const given = this.#parsed.read(own, "audio", (raw) =>
      typeof raw === "string" ? raw && finder.check(raw) : checkAudio(raw),
    );
    const found = finder.find(typeof given === "string" ? given : undefined);
    if (typeof given !== "string") return given;
    return this.#parsed.derive(own, "audio element", found, checkAudio);
  }

  /** Under reduced motion the player shows one still, which should not be the start of an entrance. */
  #showPoster(): void {
    const { playback, drawing } = this.widget;
    if (this.#poster || !playback.isHeldStill || !drawing) return;
    this.#poster = "chosen";
    if (!this.#tracks.areDrawn) return;
    playback.seek(drawing.call((widget) => widget.posterTime) ?? 0, false);
    this.widget.sceneChanged();
  }

  get #hearsSound(): boolean {
    return this.#audioInput.isListening && !this.widget.playback.paused;
  }

  #sendSound(): void {
    const { level, samples } = this.#audioInput;
    this.widget.drawing?.call((widget) => widget.setSound(level, samples, soundBands(samples)));
  }

  /** For as long as something moves that the engine does not move by itself. */
  #askForTicks(): void {
    const sequence = this.#sequence;
    const isOn = this.#isAttached && this.#isSeen;
    const changesSteps = sequence.isOn && (!this.#isDrawn || sequence.isInTransition);
    const isBusy = isOn && (changesSteps || this.#hearsSound || this.#scroll.isGliding);
    const wantsTicks = isBusy || (isOn && sequence.isOn && sequence.runsOn);
    this.widget.drawing?.call((widget) => widget.setTicking(wantsTicks, isBusy));
  }
}
