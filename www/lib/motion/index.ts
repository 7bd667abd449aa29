// dist/motion.js: the director, which puts keyframes, glides, a sequence, scrolling and sound into a widget's scene.

import { Score } from "../animation/keyframe-tracks.js";
import { Given } from "../animation/parsed-attributes.js";
import { Tweens } from "../animation/tweens.js";
import { type Audio, checkAudio, Ear, energise, raise } from "../audio/audio-input.js";
import { feedShaders } from "../audio/inputs.js";
import type { MoteFxError } from "../common/errors.js";
import { isSameList } from "../common/lists.js";
import type { Attributes, GlideOptions, Values } from "../common/types.js";
import { Finder } from "../dom/selector.js";
import type { Drawing, Place } from "../engine/engine.js";
import type { Scene } from "../engine/scene.js";
import type { Look } from "../layers/layer-state.js";
import type { Directed, Director, Tools } from "../playback/motion-controller.js";
import type { Take } from "../playback/offscreen-render.js";
import type { ContentFacts } from "../playback/state.js";
import { Sequence } from "../sequence/sequence.js";
import { roundS } from "../sequence/timing.js";
import { DirectedTake } from "./animated-render.js";
import { Scroll } from "./scroll.js";

/** A longer gap between frames is a stall, as it is for the engine. */
const LONGEST_FRAME_S = 0.25;

export function createDirector(widget: Directed, tools: Tools): Director {
  return new WidgetDirector(widget, tools);
}

class WidgetDirector implements Director {
  readonly #given: Given;
  readonly #score: Score;
  readonly #tweens: Tweens;
  readonly #sequence: Sequence;
  readonly #scroll: Scroll;
  readonly #ear: Ear;
  readonly #finders: Record<"audio" | "target", Finder>;
  #keyframes: unknown[] = [];
  #isAttached = false;
  #isSeen = false;
  #isDrawn = true;
  /** Whether a still has been chosen for the keyframes, or the page has chosen its own. */
  #posed: "posed" | "sought" | undefined;
  #request: number | undefined;
  #lastMs: number | undefined;

  constructor(
    private readonly widget: Directed,
    tools: Tools,
  ) {
    const report = (error: MoteFxError | undefined): void => (error ? this.#given.report(error) : widget.wake());
    this.#given = new Given(widget.events, widget.wake);
    this.#score = new Score(widget, this.#given);
    this.#tweens = new Tweens(widget, this.#given);
    this.#sequence = new Sequence(widget, this.#given, tools);
    this.#scroll = new Scroll(widget.wake);
    this.#ear = new Ear(widget.wake, report);
    this.#finders = {
      audio: new Finder("audio", "#voice, of an <audio> or a <video>", widget.view.element, report),
      target: new Finder("scroll-target", "#story", widget.view.element, report),
    };
  }

  get loading(): Promise<unknown> | undefined {
    return this.#sequence.loading;
  }

  get facts(): Partial<ContentFacts> | undefined {
    return this.#sequence.isOn ? this.#sequence.facts : undefined;
  }

  refresh(): boolean {
    const [{ stack }, score] = [this.widget.content, this.#score];
    const [before, keyframes] = [this.#keyframes, stack.all.flatMap((look) => score.of(look) ?? [])];
    this.#keyframes = keyframes;
    const hasNewSteps = this.#sequence.refresh(
      score.stepCurve,
      score.periodOf(stack.looks[0] ?? stack.own),
      this.#tweens.of(stack.own)?.durationS,
    );
    const isNew = hasNewSteps || !isSameList(keyframes, before);
    if (isNew && this.#posed !== "sought") this.#posed = undefined;
    return isNew;
  }

  direct(scene: Scene): Scene {
    const { looks } = this.widget.content.stack;
    this.#tweens.glides.keep(looks);
    const layers = scene.layers.map((layer, index) => {
      const look = looks[index] as Look;
      return energise(look, this.#score.apply(look, this.#tweens.apply(look, layer), layer), this.#ear.level);
    });
    return this.#sequence.isOn ? this.#sequence.direct({ ...scene, layers }) : { ...scene, layers };
  }

  values(look: Look, own: Values): Values {
    if (!look.info) return own;
    const values = { ...own, ...this.#tweens.values(look) };
    if (typeof values.energy === "number") values.energy = raise(look, values.energy, this.#ear.level);
    return { ...values, ...this.#score.values(look, this.widget.time) };
  }

  accepted(look: Look, name: string): unknown {
    this.widget.refresh();
    if (name === "step") return this.#sequence.isOn ? this.#sequence.step : this.#sequence.pilot.orders.held;
    if (name === "tween" || name === "interval") return this.#given.seconds(look, name);
    if (name === "keyframes" && look.info) return this.#score.of(look)?.list;
    return name === "sources" ? this.#sequence.list.sources?.given : look.motion[name];
  }

  glide(look: Look, names: readonly string[], options: GlideOptions): Promise<void> {
    return this.#tweens.start(look, names, options);
  }

  async turn(heading: number): Promise<void> {
    this.widget.refresh();
    await this.#travelled(this.#sequence.steering.turn(heading));
  }

  async goTo(step: unknown): Promise<void> {
    this.widget.refresh();
    await this.#travelled(this.#given.attempt(() => this.#sequence.steering.goTo(step)));
  }

  scrollPosition(): number | undefined {
    const { view, content } = this.widget;
    if (content.settings.trigger !== "scroll") return;
    const [target, isSequence] = [this.#scrollTarget(), this.#sequence.isOn];
    const position = this.#scroll.position(view.model, target, isSequence);
    // An effect with no progress fades in from -1 to 0.
    const fades = target && !isSequence && !content.stack.looks.some((look) => look.info?.params.progress?.driven);
    return fades && position < 1 ? Math.max(position, 0) - 1 : position;
  }

  setTrigger(kind: Attributes["trigger"], value: number, origin?: Place): void {
    const [{ drawing }, sequence] = [this.widget, this.#sequence];
    if (sequence.isOn) drawing?.setTrigger("loop", 0, sequence.setTrigger(kind, value, origin));
    else drawing?.setTrigger(kind, value, origin);
  }

  update(isAttached: boolean, isSeen: boolean, isDrawn: boolean): void {
    const { view, content } = this.widget;
    [this.#isAttached, this.#isSeen, this.#isDrawn] = [isAttached, isSeen, isDrawn];
    const isScrolled = isAttached && content.settings.trigger === "scroll";
    this.#scroll.watch(isScrolled ? [view.element, this.#scrollTarget() ?? view.element] : []);
    this.#ear.listenTo(isAttached ? this.#audio() : undefined);
    this.#pose();
    this.#schedule();
    this.#sequence.update(isAttached, isSeen, isDrawn);
    this.#given.emit();
  }

  take(drawing: Drawing, widthPx: number): Take {
    const [sequence, score] = [this.#sequence, this.#score];
    const loopS =
      sequence.list.length > 1 && sequence.pilot.plainCurve.periodS ? roundS(sequence.pilot.orders.timing) : 0;
    const lengthS = Math.max(score.lengthS, loopS) || undefined;
    const script = {
      looks: this.widget.content.stack.looks,
      key: (scene: Scene) => score.key(scene),
      lengthS,
      audio: this.#audio(),
      widthPx,
    };
    return new DirectedTake(drawing, script, sequence);
  }

  seek(): void {
    this.#posed = "sought";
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
  #travelled(arrival: Promise<void> | undefined): Promise<void> | undefined {
    if (!this.#isAttached) this.#sequence.update(false, false, false);
    return arrival;
  }

  #scrollTarget(): Element | undefined {
    const finder = this.#finders.target;
    const selector = this.#given.read(this.widget.content.stack.own, "scroll-target", (raw) =>
      raw ? finder.check(raw) : undefined,
    );
    return finder.find(selector);
  }

  #audio(): Audio | undefined {
    const [{ own }, finder] = [this.widget.content.stack, this.#finders.audio];
    const given = this.#given.read(own, "audio", (raw) =>
      typeof raw === "string" ? raw && finder.check(raw) : checkAudio(raw),
    );
    const found = finder.find(typeof given === "string" ? given : undefined);
    if (typeof given !== "string") return given;
    return this.#given.derive(own, "audio element", found, checkAudio);
  }

  /** Under reduced motion the player shows one still, which should not be the start of an entrance. */
  #pose(): void {
    const { playback } = this.widget;
    if (this.#posed || !playback.isHeldStill) return;
    this.#posed = "posed";
    const { posterS } = this.#score;
    if (posterS === undefined) return;
    playback.seek(posterS, false);
    this.widget.sceneChanged();
  }

  /** Whether something moves that the engine's own clock does not. */
  get #isLively(): boolean {
    const hears = this.#ear.isListening && !this.widget.playback.paused;
    return hears || this.#tweens.glides.isActive || this.#scroll.isGliding || !!this.#sequence.pilot.journey;
  }

  #schedule(): void {
    const followsSteps = this.#sequence.isOn && (!this.#isDrawn || this.#sequence.runsOn);
    if (this.#isAttached && this.#isSeen && (this.#isLively || followsSteps)) {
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
    [this.#request, this.#lastMs] = [undefined, nowMs];
    const { level } = this.#ear;
    if (this.#ear.isListening && !widget.playback.paused) {
      this.#ear.advance(elapsedS);
      feedShaders(widget.drawing?.sent?.layers ?? [], this.#ear.samples, (slot) => widget.pictureAdvanced(slot));
    }
    if (this.#tweens.glides.isActive || this.#sequence.pilot.journey || level !== this.#ear.level)
      widget.sceneChanged();
    if (this.#scroll.isGliding) widget.wake();
    if (this.#sequence.isOn) this.#sequence.advance(elapsedS);
    this.#schedule();
  }
}
