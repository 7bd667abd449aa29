// A widget's live sequence, which composes the other parts here and tells the page which step has been reached.

import { FIRST_STEP_SLOT } from "../../generated/catalogue.js";
import { constant, endOf } from "../animation/curve.js";
import type { Given } from "../animation/parsed-attributes.js";
import type { Player } from "../common/types.js";
import { readNumber } from "../common/values.js";
import type { Place } from "../engine/engine.js";
import type { Curve, Scene } from "../engine/scene.js";
import type { Directed, Tools } from "../playback/motion-controller.js";
import type { ContentFacts } from "../playback/state.js";
import { Carousel, type Slide } from "./carousel.js";
import { StepList } from "./list.js";
import { Steering } from "./navigation.js";
import { Pilot } from "./position.js";
import { Supply } from "./preloader.js";
import { Shelf, type ShelfOwner } from "./slide-cache.js";
import { Stage } from "./step-layout.js";
import { picturesWith, type Step } from "./steps.js";
import { runOf, timingOf } from "./timing.js";

const DEFAULT_INTERVAL_S = 3;

export class Sequence {
  readonly list: StepList;
  readonly pilot: Pilot;
  readonly steering: Steering;
  readonly #supply: Supply;
  readonly #carousel: Carousel;
  readonly #stage: Stage;
  /** The step that it last reached, and what the page has been told of that. */
  #current = 0;
  #told: { index: number; step: Step | undefined } | undefined;
  /** A journey took it there, so a screen reader is told even while the loop runs. */
  #wasAsked = false;
  #hasShown = false;
  /** The page has sought, and that has yet to show. Until then there is nothing to carry on from. */
  #wasSought = true;
  #wasLooping = true;
  #origin: Place | undefined;
  #sent: Scene["steps"];

  constructor(
    private readonly widget: Directed,
    private readonly given: Given,
    private readonly tools: Tools,
  ) {
    const advanced = (step: Step): void => widget.pictureAdvanced(FIRST_STEP_SLOT + this.list.steps.indexOf(step));
    this.#stage = new Stage(widget.view);
    this.list = new StepList(widget, given);
    this.pilot = new Pilot(this.list);
    this.steering = new Steering(widget, this.list, this.pilot);
    this.#supply = new Supply(
      widget,
      this.list,
      this.pilot,
      this.newShelf({ changed: () => widget.sceneChanged(), advanced }),
    );
    this.#carousel = new Carousel(
      widget.view,
      (heading) => this.steering.turn(heading),
      widget.events as unknown as Player,
    );
  }

  get isOn(): boolean {
    return this.list.length > 0;
  }

  /** Whether the clock is taking it to other steps. */
  get runsOn(): boolean {
    const [{ playback, content, time }, { curve }] = [this.widget, this.pilot];
    return !playback.paused && content.settings.speed > 0 && (!!curve.periodS || time < endOf(curve));
  }

  /** What `step` reads as. */
  get step(): number {
    const position = this.pilot.position(this.widget.time);
    return Number.isInteger(position) ? this.list.standIn(position) : position;
  }

  /** Never rejects. */
  get loading(): Promise<unknown> | undefined {
    return this.#supply.loading;
  }

  get facts(): Partial<ContentFacts> {
    const { stack, sources } = this.widget.content;
    const [{ failure }, mask] = [this.list, sources.slots[2]];
    return {
      source: failure ? "none" : this.#hasShown ? "picture" : "loading",
      sourceFailure: failure,
      pictureFailure: mask.failure,
      isLoading: !!(this.loading ?? stack.loading ?? mask.loading),
      isFirstLoad: !!stack.loading || !this.#hasShown,
    };
  }

  newShelf(listeners: Pick<ShelfOwner, "changed" | "advanced"> = { changed() {}, advanced() {} }): Shelf {
    const { widget, tools } = this;
    const { stack } = widget.content;
    const takesModel = (): boolean => !!stack.loading || stack.looks.some((look) => look.info?.takesModel);
    const failed: ShelfOwner["failed"] = (step, error) => {
      this.list.fail(step, error);
      widget.sceneChanged();
    };
    return new Shelf({ view: widget.view, tools, stage: this.#stage, takesModel, failed, ...listeners });
  }

  /** Returns whether it has other steps now. `tweenS` is how long a change of `step` takes. */
  refresh(keyed: Curve | undefined, periodS: number, tweenS: number | undefined): boolean {
    const { widget, given, list, pilot } = this;
    const [before, carriesOn] = [list.steps, this.#hasShown && !this.#wasSought];
    const [isNew, { own, looks }] = [list.refresh(), widget.content.stack];
    this.#stage.setSteps(list.areChildren ? list.steps : []);
    const intervalS = given.seconds(own, "interval") ?? DEFAULT_INTERVAL_S;
    const runS = looks[0]?.info ? runOf(looks[0].info.params, looks[0].values(0)) : runOf({}, {});
    const timing = timingOf(
      list.steps.map(({ holdS }) => holdS ?? intervalS),
      runS,
      periodS,
    );
    const held = given.read(own, "step", (raw) => readNumber("step", raw, 0));
    if (held !== pilot.orders.held && held !== pilot.journey?.goal) {
      const glides = tweenS && held !== undefined && Number.isInteger(held) && this.#hasShown && !isNew;
      if (glides) this.steering.travel(Math.min(held, list.length - 1), tweenS);
      else pilot.stop();
    }
    const isCalm = widget.playback.isHeldStill;
    pilot.give({ timing, keyed, held, isCalm }, carriesOn ? widget.time : undefined);
    // It stays with the step that shows, wherever that is now, and also when another effect starts the clock again.
    if (carriesOn && (list.steps[this.#current] !== before[this.#current] || widget.playback.isSeekDue)) {
      const moved = list.steps.indexOf(before[this.#current] as Step);
      const isRelated = list.steps.some((step) => before.includes(step));
      this.#current = moved >= 0 ? moved : isRelated ? Math.min(this.#current, list.length - 1) : 0;
      pilot.settle(this.#current, widget.time);
    }
    this.#follow();
    this.#supply.shelf.refresh();
    return isNew;
  }

  /** Moves a journey on, once its steps are ready. */
  advance(elapsedS: number): void {
    const [{ journey }, supply] = [this.pilot, this.#supply];
    this.#follow();
    if (!journey || !supply.isWhole || (journey.rest !== undefined && !supply.isPaired)) return;
    journey.advance(elapsedS * (this.widget.content.settings.speed || 1));
    if (journey.rest === journey.goal) this.#arrive();
  }

  direct(scene: Scene): Scene {
    const [{ list }, { journey, curve }] = [this, this.pilot];
    const slots = Uint32Array.from(journey?.pair ?? list.steps.keys(), (index) => list.slotOf(index));
    const position = journey ? constant([journey.amount]) : curve;
    if (position !== this.#sent?.position || `${slots}` !== `${this.#sent.slots}`) this.#sent = { slots, position };
    const pictures = picturesWith(scene, list.steps, (step) => this.#supply.shelf.pictureOf(step));
    return { ...scene, steps: this.#sent, pictures };
  }

  /** Returns where a morph spreads from. One that a click began keeps that origin until it is over. */
  setTrigger(kind: string, value: number, clicked: Place | undefined): Place | undefined {
    if (!this.pilot.journey) this.#origin = clicked;
    this.steering.setTrigger(kind, value, this.#carousel.ownsClick);
    return this.#origin;
  }

  /** Runs page code. */
  update(isAttached: boolean, isSeen: boolean, isDrawn: boolean): void {
    const { view, playback, events } = this.widget;
    if (this.pilot.journey && (!isSeen || playback.isHeldStill)) this.#arrive();
    this.#supply.isSeen = isSeen;
    if (this.#hasShown) this.#follow();
    this.#wasSought &&= !(isDrawn && this.#hasShown);
    const isShown = isAttached && this.#hasShown && (view.hasFrame || !view.element.shadowRoot);
    const isReal = this.#stage.present(isShown ? this.list.steps[this.#current] : undefined);
    this.#carousel.show(isShown ? { ...this.#slide, isReal } : undefined);
    const [told, index, step] = [this.#told, this.#current, this.list.steps[this.#current]];
    if (!this.#hasShown) return;
    this.#told = { index, step };
    if (told && (told.index !== index || told.step !== step))
      events.dispatchEvent(new CustomEvent("change", { detail: index }));
  }

  seek(): void {
    this.pilot.seek(this.widget.time);
    this.#supply.seek();
    this.#wasSought = true;
  }

  suspend(): void {
    this.#supply.shelf.hold(new Set());
    this.list.close();
    this.#hasShown = false;
  }

  get #slide(): Omit<Slide, "isReal"> {
    const [{ list, pilot }, { view, playback }, index] = [this, this.widget, this.#current];
    return {
      step: list.steps[index],
      index,
      count: list.length,
      coversChildren: list.areChildren || view.model !== view.element,
      isFirstBroken: list.areChildren && !!list.steps[0]?.failure,
      canTurn: view.controls.isShown && pilot.canTurn,
      isAutomatic: pilot.isLooping && !playback.paused && !pilot.journey && !this.#wasAsked,
    };
  }

  #follow(): void {
    const { list, pilot, widget } = this;
    // Whatever takes over from the loop, or hands back to it, carries on from the step that shows.
    if (pilot.isLooping !== this.#wasLooping && !this.#wasSought && !pilot.journey)
      pilot.settle(this.#current, widget.time);
    this.#wasLooping = pilot.isLooping;
    this.steering.skipFailed();
    this.#supply.follow();
    const isWhole = this.isOn && this.#supply.isWhole;
    this.#hasShown = isWhole || (this.isOn && this.#hasShown);
    pilot.stuckAt = this.#hasShown && !isWhole ? Math.min(this.#current, list.length - 1) : undefined;
    if (!isWhole || pilot.journey) return;
    const [from, to] = pilot.showing(widget.time);
    const isLeaving = from !== to && [from, to].includes(this.#current);
    const reached = list.standIn(Math.round(pilot.position(widget.time)) % list.length);
    if (isLeaving || reached === this.#current) return;
    [this.#current, this.#wasAsked] = [reached, false];
    widget.wake();
  }

  #arrive(): void {
    [this.#current, this.#wasAsked] = [this.pilot.journey?.goal ?? this.#current, true];
    // Queued first, so that `change` has been heard by the time that the caller's promise resolves.
    this.widget.sceneChanged();
    this.pilot.settle(this.#current, this.widget.time);
  }
}
