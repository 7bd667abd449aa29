// dist/scene.js: plays a scene file. All that it gives a widget lies under what the page gives, and is worked out again
// when that changes.

import { BACKDROPS, type ResolvedScene } from "../../generated/document.js";
import type { Resolver } from "../../generated/scene.js";
import { emitError, type MoteFxError } from "../common/errors.js";
import { isSameList } from "../common/lists.js";
import { LayerState } from "../layers/layer-state.js";
import type { SceneClip } from "../playback/offscreen-render.js";
import type { SceneController, SceneHost } from "../playback/scene-controller.js";
import { type Playing, SceneClock } from "./clock.js";
import type { Unread } from "./find.js";
import { chooseEffect, inheritValues, motionOf } from "./layers.js";
import { type LoadedScene, readSceneFile } from "./load.js";
import { SceneMedia } from "./media.js";
import { preloadScene } from "./preload.js";
import { type Overrides, resolveScene } from "./resolve.js";
import { loadShaders } from "./shaders.js";
import { isReplaced, type SceneSources, sourcesOf } from "./sources.js";
import { SceneStyles } from "./styles.js";

export { start } from "./load.js";

/** The parameters that a scene's length goes by. */
const TIMED = ["duration", "period"];

/** Resolves with a function that shows it. */
export async function openScene(unread: Unread, widget: SceneHost, signal: AbortSignal): Promise<() => void> {
  const { sceneLoader } = widget;
  const read = await readSceneFile(unread);
  const shaders = loadShaders(read.document, read.address, signal);
  preloadScene(read, widget, signal);
  const loaded = { ...read, ...(await shaders) };
  return () => {
    if (sceneLoader.controller instanceof WidgetScene) sceneLoader.controller.replace(loaded);
    else sceneLoader.controller = new WidgetScene(widget, loaded);
    sceneLoader.controller?.refresh();
  };
}

class WidgetScene implements SceneController {
  attributes: Record<string, string | undefined> = {};
  problem: MoteFxError | undefined;
  readonly #clock: SceneClock;
  readonly #styles: SceneStyles;
  #media: SceneMedia;
  #playing: Playing | undefined;
  #sources: SceneSources = {};
  /** What the page had given when the scene was last worked out. */
  #seen: unknown[] = [];
  /** Setting an attribute has the widget refresh at once. */
  #isApplying = false;
  #isStarting = false;

  constructor(
    private readonly widget: SceneHost,
    private loaded: LoadedScene,
  ) {
    this.#clock = new SceneClock(widget);
    this.#styles = new SceneStyles(widget.view);
    this.#media = this.#mediaOf(loaded);
  }

  get clip(): SceneClip | undefined {
    return this.#playing?.clip;
  }

  get isStarting(): boolean {
    this.#isStarting &&= !!this.widget.content.loading;
    return this.#isStarting;
  }

  replace(loaded: LoadedScene): void {
    this.#clock.reset();
    this.#media.release();
    this.loaded = loaded;
    this.#media = this.#mediaOf(loaded);
    this.#playing = undefined;
    this.#isStarting = true;
    // A sequence or a video that both scenes have would carry on from where it is.
    this.widget.currentTime = 0;
    this.widget.playback.seek(0, true);
  }

  refresh(): void {
    if (this.#isApplying) return;
    if (!isSameList(this.#given(), this.#seen)) {
      this.#applying(() => this.#apply());
      this.#seen = this.#given();
    }
    this.#styles.write(this.loaded.document, this.#sources.words);
  }

  update(isSeen: boolean): void {
    if (this.#playing) this.#clock.update(this.#playing, isSeen && !this.isStarting);
  }

  tick(): void {
    this.#clock.tick();
  }

  suspend(): void {
    this.#clock.suspend();
    this.#media.release();
    this.#playing = undefined;
  }

  close(): void {
    const { layerList, sources } = this.widget.content;
    this.#clock.reset();
    this.#media.release();
    this.widget.sceneLoader.controller = undefined;
    layerList.inherited = [];
    sources.inherited = {};
    Object.assign(layerList.own.inherited, { motion: undefined, shaders: undefined, soundClock: undefined });
    inheritValues(layerList.own, undefined, false);
    this.#setAttributes(Object.fromEntries(Object.keys(this.attributes).map((name) => [name, undefined])));
    this.#styles.write(undefined);
  }

  #mediaOf(loaded: LoadedScene): SceneMedia {
    const { view, events } = this.widget;
    return new SceneMedia(loaded, view, (error) => emitError(events, error));
  }

  #given(): unknown[] {
    const { widget } = this;
    const { own } = widget.content.layerList;
    const { effect, shader, preset, text } = widget.attributes;
    const steps = this.#playing?.scene.steps;
    const chosen = [effect, shader, preset, own.info, own.has("overlay"), JSON.stringify(this.#timedValues())];
    return [this.#playing, ...chosen, !!text, steps && isReplaced(widget, steps)];
  }

  #applying(apply: () => void): void {
    this.#isApplying = true;
    try {
      apply();
    } finally {
      this.#isApplying = false;
    }
  }

  #apply(): void {
    const { widget } = this;
    const { own } = widget.content.layerList;
    const { fit, seed, speed, trigger } = this.loaded.document;
    this.#setAttributes({ fit, seed: `${seed}`, speed: `${speed}`, trigger });
    // The page's preset and values can be read only once the effect is known.
    const [bottom] = this.#resolve({ params: {} }).scene.layers;
    this.#setAttributes(chooseEffect(own, bottom, widget.attributes.shader ? undefined : this.loaded.shaders[0]));
    own.refresh();
    const preset = (widget.attributes.preset && own.presetName) || undefined;
    const resolver = this.#resolve({ preset, params: this.#timedValues() });
    const { scene } = resolver;
    const hasOwnSteps = !isReplaced(widget, scene.steps);
    this.#sources = hasOwnSteps ? sourcesOf(scene, this.#media, !!widget.attributes.text) : {};
    this.#playing = {
      scene,
      clip: this.#clipOf(resolver, hasOwnSteps),
      media: this.#media,
      hasOwnSteps: hasOwnSteps && !widget.attributes.text,
    };
    this.problem = this.loaded.problem ?? inputProblem(resolver);
    this.#applyLayers(this.#playing);
    this.#applySources(scene);
    widget.sceneChanged();
  }

  /** With the page's own effect or shader, if it has given one. The widget reports any that is not valid. */
  #resolve(overrides: Overrides): Resolver {
    const { attributes, content } = this.widget;
    const { own } = content.layerList;
    const shaders = this.loaded.shaders.map((shader) => shader?.info);
    const shader = attributes.shader?.trim() ? "" : undefined;
    if (shader !== undefined) shaders[0] = own.info;
    const effect = (attributes.effect && own.name) || undefined;
    return resolveScene(this.loaded.document, { shaders }, { effect, shader, ...overrides });
  }

  /** Those of the page's values that change the scene's length, or that take the place of its keys. */
  #timedValues(): Overrides["params"] {
    const { explicit, info } = this.widget.content.layerList.own;
    const { keys } = this.loaded.document.layers[0];
    // Only the page knows a colour such as `currentColor`, and it wins anyway.
    const passed = (name: string): unknown => (TIMED.includes(name) ? explicit[name] : info?.params[name]?.default);
    const names = Object.keys(explicit).filter((name) => TIMED.includes(name) || Object.hasOwn(keys, name));
    return Object.fromEntries(names.map((name) => [name, passed(name)]));
  }

  #clipOf(resolver: Resolver, hasOwnSteps: boolean): SceneClip {
    const { steps, backdrop } = this.loaded.document;
    return {
      timing: resolver.scene.timing,
      backdrop: BACKDROPS[backdrop],
      mutedSteps: hasOwnSteps ? steps.flatMap(({ isMuted }, index) => (isMuted ? index : [])) : [],
      timeAt: (timeS) => resolver.timeInClip(timeS),
    };
  }

  #applyLayers({ scene, clip }: Playing): void {
    const { widget } = this;
    const { layerList } = widget.content;
    const { own } = layerList;
    const [bottom, ...others] = scene.layers;
    const { steps } = this.#sources;
    const isOverlaid = own.has("overlay");
    inheritValues(own, bottom, isOverlaid);
    const motion = motionOf(bottom, this.#media, steps && scene.stepKeyframes);
    own.inherited.motion = { ...motion, sources: steps, audio: this.#media.sound };
    own.inherited.soundClock = () => clip.timeAt(widget.time);
    layerList.inherited = others.map((layer, index) => {
      const layerState = layerList.inherited[index] ?? new LayerState(() => widget.sceneChanged(), own.styled);
      const attributes = chooseEffect(layerState, layer, this.loaded.shaders[index + 1]);
      for (const [name, value] of Object.entries(attributes)) layerState.setAttribute(name, value ?? null);
      inheritValues(layerState, layer, isOverlaid);
      layerState.inherited.motion = motionOf(layer, this.#media);
      return layerState;
    });
  }

  #applySources({ to, mask }: ResolvedScene): void {
    const { source, text } = this.#sources;
    const [toSrc, maskSrc] = [to, mask].map((picture) => (picture ? this.#media.locate(picture).src : undefined));
    this.widget.content.sources.inherited = { source, to: toSrc, mask: maskSrc };
    this.#setAttributes({ text });
  }

  #setAttributes(attributes: Record<string, string | undefined>): void {
    const { widget } = this;
    for (const [name, value] of Object.entries(attributes)) {
      if (value === this.attributes[name]) continue;
      this.attributes[name] = value;
      widget.setAttribute(name, widget.attributes[name] ?? null);
    }
  }
}

function inputProblem(resolver: Resolver): MoteFxError | undefined {
  try {
    resolver.checkInputs();
  } catch (error) {
    return error as MoteFxError;
  }
}
