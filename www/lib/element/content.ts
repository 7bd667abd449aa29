// What a player has been asked to show: its settings, its layers and its sources.

import { type Settings, settings } from "../../generated/catalogue.js";
import type { Framing, Outline } from "../../generated/types.js";
import { AttributeValues } from "../common/attribute-values.js";
import { BUDGET_ATTRIBUTES, SHOWS_SCENE } from "../common/attributes.js";
import type { MoteFxError } from "../common/errors.js";
import { GivenValues } from "../common/given-values.js";
import { defaultsOf, readBudget, readValue } from "../common/values.js";
import { Drawing } from "../engine/drawing.js";
import { LayerList } from "../layers/layer-list.js";
import { sendLayers } from "../layers/send-layers.js";
import type { Modes, View } from "../layout/view.js";
import type { MotionLoadState } from "../playback/motion-controller.js";
import type { ContentFacts } from "../playback/state.js";
import type { SlotOwner } from "../sources/slot.js";
import { Sources } from "../sources/sources.js";
import type { SceneLoader } from "./scene-loader.js";

const CENTRED: Omit<Framing, "fit" | "zoom"> = { anchor: [0.5, 0.5], shift: [0, 0], rounding: 0, isPixelated: false };

export class Content {
  readonly settings = defaultsOf<Settings>(settings);
  readonly givenSettings: GivenValues;
  readonly budget: AttributeValues;
  readonly layerList: LayerList;
  readonly sources: Sources;

  /** `var()` goes by `styled`. `element` has the attributes of the effect's parameters. */
  constructor(
    owner: SlotOwner,
    readonly motionLoader: MotionLoadState,
    readonly sceneLoader: SceneLoader,
    styled: Element,
    element?: Element,
  ) {
    this.layerList = new LayerList(() => owner.sceneChanged(), styled, element);
    this.givenSettings = new GivenValues(
      styled,
      (name, value) => readValue(name, settings[name as keyof Settings], value),
      () => Object.assign(this.settings, defaultsOf(settings), this.givenSettings.current),
    );
    this.budget = new AttributeValues(
      BUDGET_ATTRIBUTES,
      (name) => this.layerList.own.motionOf(name),
      styled,
      readBudget,
    );
    this.sources = new Sources(owner);
  }

  /** Never rejects. */
  get loading(): Promise<unknown> | undefined {
    return (
      this.sceneLoader.loading ??
      this.sources.loading ??
      this.layerList.loading ??
      this.motionLoader.loading ??
      this.motionLoader.controller?.loading
    );
  }

  get facts(): ContentFacts {
    const { layerList, sources, motionLoader } = this;
    const [{ picture, loading, error, notDisplayed }] = sources.slots;
    return {
      bottom: layerList.bottom,
      takesModel: layerList.drawableLayers.some((layerState) => layerState.info?.takesModel),
      isClippedToSource: layerList.isClippedToSource,
      layerProblem: layerList.problem() ?? motionLoader.failure,
      source: picture
        ? picture.pointCloud
          ? "model"
          : "picture"
        : loading || notDisplayed || motionLoader.loading
          ? "loading"
          : "none",
      sourceFailure: error,
      notDisplayed: sources.notDisplayed,
      pictureFailure: sources.failure,
      isLoading: !!this.loading,
      isFirstLoad:
        !!(layerList.loading ?? motionLoader.loading) ||
        sources.slots.some((slot) => (slot.loading || slot.notDisplayed) && !slot.picture),
      ...motionLoader.controller?.facts,
      ...this.sceneLoader.facts,
    };
  }

  get modes(): Modes {
    const { layerList, sources } = this;
    const { own } = layerList;
    const hasOtherSource = sources.isGiven || ["scene", "sequence", "sources"].some((name) => own.has(name));
    return {
      isCaptured: own.has("capture"),
      // Words that are there to be filled need no attribute to say so.
      capturesWords: layerList.isClippedToSource && !hasOtherSource,
      isOverlay: own.has("overlay"),
      isClipped: layerList.isClipped,
      attaches: layerList.attaches,
      mayDrawPart: this.settings.quality === "auto",
    };
  }

  /** Tries again whatever failed to load. Returns whether an effect did; a source shows at the next refresh. */
  retry(): boolean {
    for (const slot of this.sources.slots) slot.retry();
    for (const { confinement } of this.layerList.all) confinement.slot.retry();
    this.sceneLoader.retry();
    this.motionLoader.failure = undefined;
    this.motionLoader.controller?.retry();
    return this.layerList.all.map(({ slot }) => slot.resume(true)).includes(true);
  }

  /** Puts off no source any longer, however busy the page is. */
  freshen(): void {
    for (const slot of this.sources.slots) slot.freshen();
  }

  /** Gives up every download and video, until the next refresh. */
  suspend(): void {
    for (const holder of [...this.sources.slots, ...this.layerList.all]) holder.suspend();
    this.motionLoader.controller?.suspend();
    this.sceneLoader.suspend();
  }

  /** Gives a drawing the layers and the settings. Only the widget's own `isLive`. */
  sendTo(drawing: Drawing, { framing }: View, isLive: boolean): void {
    const { seed, fit, quality } = this.settings;
    const [fps, pixelRatio] = BUDGET_ATTRIBUTES.map((name) => Number(this.budget.current[name]) || undefined);
    const child = this.sources.pictures[0]?.redrawable ? undefined : framing;
    const motion = this.motionLoader.controller;
    drawing.sceneError = undefined;
    try {
      sendLayers(this.layerList.drawableLayers, { drawing, isLive, motion });
    } catch (error) {
      drawing.sceneError = error as MoteFxError;
    }
    drawing.call((widget) => {
      widget.setSeed(seed);
      widget.setBudget(quality === "auto", fps, pixelRatio);
      widget.setFraming(child && !this.givenSettings.current.fit ? child : { ...(child ?? CENTRED), fit, zoom: 1 });
    });
  }

  /** A scene that is not round an element has the card of its own that it has everywhere else. */
  outlineIn(view: View): Outline | undefined {
    const isScene = SHOWS_SCENE in view.element || (this.layerList.own.has("scene") && !view.subject);
    return isScene ? undefined : view.outline;
  }

  /** A drawing with no sources yet, and none of what the pointer, the trigger or a glide has done. */
  createDrawing(view: View): Drawing {
    const drawing = new Drawing(view.surface.id);
    this.sendTo(drawing, view, false);
    drawing.setOutline(this.outlineIn(view));
    return drawing;
  }
}
