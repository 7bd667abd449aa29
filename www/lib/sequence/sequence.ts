// A widget's live sequence, which composes the other parts here and tells the page which step has been reached.

import { DEFAULT_HOLD_S, FIRST_STEP_SLOT } from "../../generated/constants.js";
import { type Keyframes, runLength, SequencePosition } from "../../generated/motion.js";
import type { TriggerKind } from "../../generated/types.js";
import type { ParsedAttributes } from "../animation/parsed-attributes.js";
import type { Player } from "../common/types.js";
import { readNumber } from "../common/values.js";
import type { Place } from "../engine/drawing.js";
import type { Media } from "../pictures/picture.js";
import type { MotionHost } from "../playback/motion-controller.js";
import type { ContentFacts } from "../playback/state.js";
import { Carousel, type Slide } from "./carousel.js";
import { StepList } from "./list.js";
import { Navigation } from "./navigation.js";
import { Preloader } from "./preloader.js";
import { SlideCache, type SlideCacheOwner } from "./slide-cache.js";
import { StepLayout } from "./step-layout.js";
import { type Step, sourcesWith } from "./steps.js";

/** The tag's own, which may key its step. */
export interface TagKeyframes {
  readonly keyframes: Keyframes | undefined;
  readonly periodS: number;
}

export class Sequence {
  readonly list: StepList;
  readonly position = new SequencePosition();
  readonly navigation: Navigation;
  /** The present step is HTML that is on the page. */
  isStepReal = false;
  readonly #preloader: Preloader;
  readonly #carousel: Carousel;
  readonly #stepLayout: StepLayout;
  /** The step that it last reached, and what the page has been told of that. */
  #current = 0;
  #told: { index: number; step: Step | undefined } | undefined;
  /** A transition took it there, so a screen reader is told even while the loop runs. */
  #wasAsked = false;
  #hasShown = false;
  /** The page has sought, and that has yet to show. Until then there is nothing to carry on from. */
  #wasSought = true;
  #wasLooping = true;
  /** The loop rests on a step for as long as the user attends to it. */
  #isWaiting = false;
  #origin: Place | undefined;
  #keyed: TagKeyframes | undefined;

  constructor(
    private readonly widget: MotionHost,
    private readonly parsed: ParsedAttributes,
  ) {
    const advanced = (step: Step): void => widget.pictureAdvanced(FIRST_STEP_SLOT + this.list.steps.indexOf(step));
    this.#stepLayout = new StepLayout(widget.view);
    this.list = new StepList(widget, parsed, this.position);
    this.navigation = new Navigation(widget, this.list, this.position);
    this.#preloader = new Preloader(
      widget,
      this.list,
      this.position,
      this.newSlideCache({ changed: () => widget.sceneChanged(), advanced }),
    );
    this.#carousel = new Carousel(
      widget.view,
      (heading) => this.navigation.turn(heading),
      () => widget.sceneChanged(),
      widget.events as unknown as Player & EventTarget,
    );
  }

  get isOn(): boolean {
    return this.list.length > 0;
  }

  get isInTransition(): boolean {
    return this.position.goal !== undefined;
  }

  /** Whether the clock is taking it to other steps. */
  get runsOn(): boolean {
    const { playback, content, time } = this.widget;
    return !playback.paused && content.settings.speed > 0 && time < this.position.endS;
  }

  /** What `step` reads as. */
  get step(): number {
    const position = this.position.position(this.widget.time);
    return Number.isInteger(position) ? this.position.standIn(position) : position;
  }

  /** Never rejects. */
  get loading(): Promise<unknown> | undefined {
    return this.#preloader.loading;
  }

  get facts(): Partial<ContentFacts> {
    const { layerList, sources } = this.widget.content;
    const { failure } = this.list;
    const mask = sources.slots[2];
    return {
      source: failure ? "none" : this.#hasShown ? "picture" : "loading",
      sourceFailure: failure,
      pictureFailure: mask.error,
      notDisplayed: this.#preloader.notDisplayed ?? mask.notDisplayed,
      isLoading: !!(this.loading ?? layerList.loading ?? mask.loading),
      isFirstLoad: !!layerList.loading || !this.#hasShown,
    };
  }

  newSlideCache(
    listeners: Pick<SlideCacheOwner, "changed" | "advanced"> = { changed() {}, advanced() {} },
  ): SlideCache {
    const { widget } = this;
    const { layerList } = widget.content;
    const takesModel = (): boolean =>
      !!layerList.loading || layerList.drawableLayers.some((layerState) => layerState.info?.takesModel);
    const failed: SlideCacheOwner["failed"] = (step, error) => {
      this.list.fail(step, error);
      widget.sceneChanged();
    };
    return new SlideCache({ view: widget.view, stepLayout: this.#stepLayout, takesModel, failed, ...listeners });
  }

  /** Returns whether it has other steps now. `tweenS` is how long a change of `step` takes. */
  refresh(keyed: TagKeyframes, periodS: number, tweenS: number): boolean {
    const { widget, parsed, list, position } = this;
    const before = list.steps;
    const carriesOn = this.#hasShown && !this.#wasSought;
    const isNew = list.refresh();
    const { own } = widget.content.layerList;
    this.#stepLayout.setSteps(list.areChildren ? list.steps : []);
    const held = parsed.read(own, "step", (raw) => readNumber("step", raw, 0));
    if (held !== position.held && held !== position.goal) {
      const glides = tweenS && held !== undefined && Number.isInteger(held) && this.#hasShown && !isNew;
      if (glides) this.navigation.transitionTo(Math.min(held, list.length - 1), tweenS);
      else position.stop();
    }
    position.held = held;
    position.setCalm(widget.playback.isHeldStill || this.#isWaiting);
    this.#sendTiming(periodS, carriesOn ? widget.time : undefined);
    this.#sendKeyframes(keyed);
    // It stays with the step that shows, wherever that is now, and also when another effect starts the clock again.
    if (carriesOn && (list.steps[this.#current] !== before[this.#current] || widget.playback.isSeekDue)) {
      const moved = list.steps.indexOf(before[this.#current] as Step);
      const isRelated = list.steps.some((step) => before.includes(step));
      this.#current = moved >= 0 ? moved : isRelated ? Math.min(this.#current, list.length - 1) : 0;
      position.settle(this.#current, widget.time);
    }
    this.#follow();
    this.#preloader.slideCache.refresh();
    return isNew;
  }

  /** Moves a transition on, once its steps are ready. */
  advance(elapsedS: number): void {
    const { position } = this;
    const preloader = this.#preloader;
    this.#follow();
    if (!this.isInTransition || !preloader.isWhole || (position.rest !== undefined && !preloader.isPaired)) return;
    position.advance(elapsedS * (this.widget.content.settings.speed || 1));
    if (position.rest === position.goal) this.#arrive();
  }

  withSteps(sources: readonly (Media | undefined)[]): (Media | undefined)[] {
    return sourcesWith(sources, this.list.steps, (step) => this.#preloader.slideCache.pictureOf(step));
  }

  /** Returns where a morph spreads from. One that a click began keeps that origin until it is over. */
  setTrigger(kind: TriggerKind, value: number, clicked: Place | undefined): Place | undefined {
    if (!this.isInTransition) this.#origin = clicked;
    this.navigation.setTrigger(kind, value, this.#carousel.ownsClick);
    return this.#origin;
  }

  /** Runs page code. */
  update(isAttached: boolean, isSeen: boolean, isDrawn: boolean): void {
    const { view, playback, events } = this.widget;
    if (this.isInTransition && (!isSeen || playback.isHeldStill)) this.#arrive();
    this.#preloader.isSeen = isSeen;
    if (this.#hasShown) this.#follow();
    this.#wasSought &&= !(isDrawn && this.#hasShown);
    const isShown = isAttached && this.#hasShown && (view.hasFrame || !view.element.shadowRoot);
    const isReal = this.#stepLayout.present(isShown ? this.list.steps[this.#current] : undefined);
    if (isReal !== this.isStepReal) this.widget.wake();
    this.isStepReal = isReal;
    this.#carousel.show(isShown ? { ...this.#slide, isReal } : undefined);
    const told = this.#told;
    const index = this.#current;
    const step = this.list.steps[this.#current];
    if (!this.#hasShown) return;
    this.#told = { index, step };
    if (told && (told.index !== index || told.step !== step))
      events.dispatchEvent(new CustomEvent("change", { detail: index }));
  }

  seek(): void {
    this.position.seek(this.widget.time);
    this.#preloader.seek();
    this.#wasSought = true;
  }

  suspend(): void {
    this.#preloader.slideCache.hold(new Set());
    this.list.close();
    this.#hasShown = false;
  }

  get #slide(): Omit<Slide, "isReal"> {
    const { list, position } = this;
    const { view, playback } = this.widget;
    const index = this.#current;
    return {
      step: list.steps[index],
      index,
      count: list.length,
      coversChildren: list.areChildren || view.referenceElement !== view.element,
      isFirstBroken: list.areChildren && !!list.steps[0]?.failure,
      canTurn: view.controls.isShown && position.canTurn,
      isAutomatic: position.isLooping && !playback.paused && !this.isInTransition && !this.#wasAsked,
    };
  }

  #sendTiming(periodS: number, shownAtS: number | undefined): void {
    const { own, drawableLayers } = this.widget.content.layerList;
    const [bottom] = drawableLayers;
    const { duration, progress } = bottom?.info?.params ?? {};
    const runS = runLength(duration && Number(bottom?.values().duration), !!progress?.driven);
    const intervalS = this.parsed.seconds(own, "interval") ?? DEFAULT_HOLD_S;
    const holdsS = Float64Array.from(this.list.steps, ({ holdS }) => holdS ?? intervalS);
    this.position.setTiming(holdsS, runS, periodS, shownAtS);
  }

  #sendKeyframes({ keyframes, periodS }: TagKeyframes): void {
    if (keyframes === this.#keyed?.keyframes && periodS === this.#keyed?.periodS) return;
    this.#keyed = { keyframes, periodS };
    if (keyframes) this.position.setKeyframes(keyframes, periodS);
    else this.position.clearKeyframes();
  }

  #follow(): void {
    const { list, position, widget } = this;
    this.#waitIfAttended();
    // Whatever takes over from the loop, or hands back to it, carries on from the step that shows.
    if (position.isLooping !== this.#wasLooping && !this.#wasSought && !this.isInTransition)
      position.settle(this.#current, widget.time);
    this.#wasLooping = position.isLooping;
    this.navigation.noticeEnd();
    this.#preloader.follow();
    const isWhole = this.isOn && this.#preloader.isWhole;
    this.#hasShown = isWhole || (this.isOn && this.#hasShown);
    position.setStuckAt(this.#hasShown && !isWhole ? Math.min(this.#current, list.length - 1) : undefined);
    if (!isWhole || this.isInTransition) return;
    const [from, to] = position.showing(widget.time);
    const isLeaving = from !== to && [from, to].includes(this.#current);
    const reached = position.standIn(Math.round(position.position(widget.time)) % list.length);
    if (isLeaving || reached === this.#current) return;
    this.#current = reached;
    this.#wasAsked = false;
    widget.wake();
  }

  /** A run from one step to the next is finished first. */
  #waitIfAttended(): void {
    const { position, widget } = this;
    const canWait = (): boolean => !this.#wasSought && position.position(widget.time) === this.#current;
    const isWaiting = this.#carousel.isAttended && (this.#isWaiting || canWait());
    if (isWaiting === this.#isWaiting) return;
    this.#isWaiting = isWaiting;
    position.setCalm(widget.playback.isHeldStill || isWaiting);
    widget.sceneChanged();
  }

  #arrive(): void {
    this.#current = this.position.goal ?? this.#current;
    this.#wasAsked = true;
    // Queued first, so that `change` has been heard by the time that the caller's promise resolves.
    this.widget.sceneChanged();
    this.position.settle(this.#current, this.widget.time);
    this.navigation.noticeEnd();
  }
}
