// dist/motion.js: the motion controller, which puts keyframes, glides, a sequence, scrolling and sound into a widget's scene.

import { KeyframeTracks } from "../animation/keyframe-tracks.js";
import { ParsedAttributes } from "../animation/parsed-attributes.js";
import { Tweens } from "../animation/tweens.js";
import { type Audio, AudioInput, checkAudio, raisedEnergy, withEnergy } from "../audio/audio-input.js";
import { feedShaders } from "../audio/inputs.js";
import type { MoteFxError } from "../common/errors.js";
import { isSameList } from "../common/lists.js";
import type { Attributes, GlideOptions, Values } from "../common/types.js";
import { SelectorFinder } from "../dom/selector.js";
import type { Drawing, Place } from "../engine/engine.js";
import type { Scene } from "../engine/scene.js";
import type { LayerState } from "../layers/layer-state.js";
import type { MotionController, MotionHost } from "../playback/motion-controller.js";
import type { TimedDrawing } from "../playback/offscreen-render.js";
import type { ContentFacts } from "../playback/state.js";
import { Sequence } from "../sequence/sequence.js";
import { roundS } from "../sequence/timing.js";
import { AnimatedRender } from "./animated-render.js";
import { Scroll } from "./scroll.js";

/** A longer gap between frames is a stall, as it is for the engine. */
const LONGEST_FRAME_S = 0.25;

export function createMotionController(widget: MotionHost): MotionController {
  return new WidgetMotionController(widget);
}

class WidgetMotionController implements MotionController {
  readonly #parsed: ParsedAttributes;
  readonly #tracks: KeyframeTracks;
  readonly #tweens: Tweens;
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
  #request: number | undefined;
  #lastMs: number | undefined;

  constructor(private readonly widget: MotionHost) {
    const report = (error: MoteFxError | undefined): void => (error ? this.#parsed.report(error) : widget.wake());
    this.#parsed = new ParsedAttributes(widget.events, widget.wake);
    this.#tracks = new KeyframeTracks(widget, this.#parsed);
    this.#tweens = new Tweens(widget, this.#parsed);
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

  refresh(): boolean {
    const { layerList } = this.widget.content;
    const tracks = this.#tracks;
    const before = this.#keyframes;
    const keyframes = layerList.all.flatMap((layerState) => tracks.of(layerState) ?? []);
    this.#keyframes = keyframes;
    const hasNewSteps = this.#sequence.refresh(
      tracks.stepCurve,
      tracks.periodOf(layerList.drawableLayers[0] ?? layerList.own),
      this.#tweens.of(layerList.own)?.durationS,
    );
    const isNew = hasNewSteps || !isSameList(keyframes, before);
    if (isNew && this.#poster !== "sought") this.#poster = undefined;
    return isNew;
  }

  animate(scene: Scene): Scene {
    const { drawableLayers } = this.widget.content.layerList;
    this.#tweens.glides.keep(drawableLayers);
    const layers = scene.layers.map((layer, index) => {
      const layerState = drawableLayers[index] as LayerState;
      return withEnergy(
        layerState,
        this.#tracks.apply(layerState, this.#tweens.apply(layerState, layer), layer),
        this.#audioInput.level,
      );
    });
    return this.#sequence.isOn ? this.#sequence.animate({ ...scene, layers }) : { ...scene, layers };
  }

  values(layerState: LayerState, own: Values): Values {
    if (!layerState.info) return own;
    const values = { ...own, ...this.#tweens.values(layerState) };
    if (typeof values.energy === "number")
      values.energy = raisedEnergy(layerState, values.energy, this.#audioInput.level);
    return { ...values, ...this.#tracks.values(layerState, this.widget.time) };
  }

  accepted(layerState: LayerState, name: string): unknown {
    this.widget.refresh();
    if (name === "step") return this.#sequence.isOn ? this.#sequence.step : this.#sequence.sequencePosition.inputs.held;
    if (name === "tween" || name === "interval") return this.#parsed.seconds(layerState, name);
    if (name === "keyframes" && layerState.info) return this.#tracks.of(layerState)?.list;
    return name === "sources" ? this.#sequence.list.sources?.given : layerState.motion[name];
  }

  glide(layerState: LayerState, names: readonly string[], options: GlideOptions): Promise<void> {
    return this.#tweens.start(layerState, names, options);
  }

  async turn(heading: number): Promise<void> {
    this.widget.refresh();
    await this.#settleIfDetached(this.#sequence.navigation.turn(heading));
  }

  async goTo(step: unknown): Promise<void> {
    this.widget.refresh();
    await this.#settleIfDetached(this.#parsed.attempt(() => this.#sequence.navigation.goTo(step)));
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
    this.#audioInput.listenTo(isAttached ? this.#audio() : undefined);
    this.#showPoster();
    this.#schedule();
    this.#sequence.update(isAttached, isSeen, isDrawn);
    this.#parsed.emit();
  }

  createRender(drawing: Drawing, widthPx: number): TimedDrawing {
    const sequence = this.#sequence;
    const tracks = this.#tracks;
    const loopS =
      sequence.list.length > 1 && sequence.sequencePosition.plainCurve.periodS
        ? roundS(sequence.sequencePosition.inputs.timing)
        : 0;
    const lengthS = Math.max(tracks.lengthS, loopS) || undefined;
    const setup = {
      layers: this.widget.content.layerList.drawableLayers,
      applyKeyframes: (scene: Scene) => tracks.applyKeyframes(scene),
      lengthS,
      audio: this.#audio(),
      widthPx,
    };
    return new AnimatedRender(drawing, setup, sequence);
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
    this.#tweens.glides.keep([]);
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
    const { playback } = this.widget;
    if (this.#poster || !playback.isHeldStill) return;
    this.#poster = "chosen";
    const { posterS } = this.#tracks;
    if (posterS === undefined) return;
    playback.seek(posterS, false);
    this.widget.sceneChanged();
  }

  /** Whether something moves that the engine's own clock does not. */
  get #needsFrames(): boolean {
    const hasAudio = this.#audioInput.isListening && !this.widget.playback.paused;
    return (
      hasAudio || this.#tweens.glides.isActive || this.#scroll.isGliding || !!this.#sequence.sequencePosition.transition
    );
  }

  #schedule(): void {
    const followsSteps = this.#sequence.isOn && (!this.#isDrawn || this.#sequence.runsOn);
    if (this.#isAttached && this.#isSeen && (this.#needsFrames || followsSteps)) {
      this.#request ??= requestAnimationFrame((nowMs) => this.#tick(nowMs));
    } else if (this.#request !== undefined) {
      cancelAnimationFrame(this.#request);
      this.#request = undefined;
    }
    if (this.#request === undefined) this.#lastMs = undefined;
  }

  #tick(nowMs: number): void {
    const { widget } = this;
    const elapsedS = Math.min((nowMs - (this.#lastMs ?? nowMs)) / 1000, LONGEST_FRAME_S);
    this.#request = undefined;
    this.#lastMs = nowMs;
    const { level } = this.#audioInput;
    if (this.#audioInput.isListening && !widget.playback.paused) {
      this.#audioInput.advance(elapsedS);
      feedShaders(widget.drawing?.sent?.layers ?? [], this.#audioInput.samples, (slot) => widget.pictureAdvanced(slot));
    }
    if (this.#tweens.glides.isActive || this.#sequence.sequencePosition.transition || level !== this.#audioInput.level)
      widget.sceneChanged();
    if (this.#scroll.isGliding) widget.wake();
    if (this.#sequence.isOn) this.#sequence.advance(elapsedS);
    this.#schedule();
  }
}
