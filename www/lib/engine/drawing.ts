// A widget inside the engine, with the page's objects that it draws from.

import { Widget } from "../../generated/engine.js";
import type { Keyframes } from "../../generated/motion.js";
import type { EngineError, Outline, TriggerKind } from "../../generated/types.js";
import { failure, type MoteFxError } from "../common/errors.js";
import type { Media, Picture } from "../pictures/picture.js";
import { type Effect, handleOf } from "./effect.js";
import { callEngine, type Listener, listeners } from "./engine.js";
import { newId } from "./id.js";
import { Rasterizer } from "./rasterizer.js";

/** From 0 to 1 across the drawing, with y up. */
export type Place = readonly [x: number, y: number];

/** What a layer shows inside. */
export type Clip = Picture | "source" | "loading" | undefined;

interface DrawnLayer {
  /** A layer that keeps its id keeps its simulation. */
  readonly id: number;
  tweenS?: number;
  keyframes?: Keyframes;
  periodS?: number;
  box?: readonly number[];
  clip?: Clip;
  /** Unknown until it has been given a clip, or none. */
  isInverted?: boolean;
}

/** Make one only once the engine is ready, and close it. */
export class Drawing {
  /** Why the engine would not take the last change. No other widget is affected. */
  sceneError: MoteFxError | undefined;
  /** By slot: the source, the picture to morph to and the mask, and from `FIRST_STEP_SLOT` the steps. */
  sources: readonly (Media | undefined)[] = [];
  readonly #id = newId();
  #widget: Widget | undefined;
  #outline: Outline | undefined;
  /** From the bottom up. */
  #layers: DrawnLayer[] = [];
  /** By slot. */
  readonly #rasterizers: (Rasterizer | undefined)[] = [];

  /** From a surface's id it is empty. From another drawing it is a copy, with that one's time, simulations and feedback. */
  constructor(from: number | Drawing, listener?: Listener) {
    if (from instanceof Drawing) {
      this.#widget = from.call((original) => original.copy(this.#id));
      this.sources = from.sources;
    } else {
      this.#widget = callEngine(() => new Widget(this.#id, from));
    }
    if (listener) listeners.set(this.#id, listener);
  }

  /** Does nothing once it is closed, or the engine has crashed. */
  call<Result>(action: (widget: Widget) => Result): Result | undefined {
    const widget = this.#widget;
    return widget && callEngine(() => action(widget));
  }

  close(): void {
    listeners.delete(this.#id);
    this.call((widget) => widget.free());
    this.#widget = undefined;
  }

  /** A layer's place from the bottom, or -1. */
  indexOf(layerId: number): number {
    return this.#layers.findIndex(({ id }) => id === layerId);
  }

  /** Removes every other layer. */
  keepLayers(ids: readonly number[]): void {
    for (let index = this.#layers.length - 1; index >= 0; index--) {
      if (ids.includes((this.#layers[index] as DrawnLayer).id)) continue;
      this.call((widget) => widget.removeLayer(index));
      this.#layers.splice(index, 1);
    }
  }

  /** Brings a layer to this place. Returns whether it had to be made, with its effect's defaults. */
  placeLayer(id: number, effect: Effect, index: number): boolean {
    const isNew = this.indexOf(id) < 0;
    if (isNew) {
      this.call((widget) => widget.addLayer(handleOf(effect)));
      const top = this.#layers.push({ id }) - 1;
      for (const [nth, picture] of (effect.pictures ?? []).entries())
        if (picture) this.call((widget) => widget.setImport(top, nth, new Rasterizer(picture)));
    }
    const from = this.indexOf(id);
    if (from !== index) {
      this.call((widget) => widget.moveLayer(from, index));
      this.#layers.splice(index, 0, ...this.#layers.splice(from, 1));
    }
    return isNew;
  }

  setTween(index: number, tweenS: number): void {
    const layer = this.#layers[index] as DrawnLayer;
    if (tweenS !== (layer.tweenS ?? 0)) this.call((widget) => widget.setTween(index, tweenS));
    layer.tweenS = tweenS;
  }

  setKeyframes(index: number, keyframes: Keyframes | undefined, periodS: number): void {
    const layer = this.#layers[index] as DrawnLayer;
    if (keyframes === layer.keyframes && (!keyframes || periodS === layer.periodS)) return;
    this.call((widget) =>
      keyframes ? widget.setKeyframes(index, keyframes.pack(), periodS) : widget.clearKeyframes(index),
    );
    Object.assign(layer, { keyframes, periodS });
  }

  setLayerBox(index: number, box: readonly number[]): void {
    const layer = this.#layers[index] as DrawnLayer;
    if (box !== layer.box) this.call((widget) => widget.setLayerBox(index, Float64Array.from(box)));
    layer.box = box;
  }

  /** While its clip loads, a layer stays as it was, and a new one does not show. */
  setClip(index: number, clip: Clip, isInverted: boolean): void {
    const layer = this.#layers[index] as DrawnLayer;
    if (clip === "loading") {
      if (layer.isInverted === undefined) this.setClip(index, emptyPicture(), false);
      return;
    }
    if (clip !== layer.clip)
      this.call((widget) =>
        clip === "source" ? widget.clipToSource(index) : widget.clipToPicture(index, clip && new Rasterizer(clip)),
      );
    if (isInverted !== layer.isInverted) this.call((widget) => widget.invertClip(index, isInverted));
    Object.assign(layer, { clip, isInverted });
  }

  /** A source that stays in its slot stays on the GPU. */
  setSources(sources: readonly (Media | undefined)[]): void {
    for (let slot = 0; slot < Math.max(sources.length, this.sources.length); slot++)
      if (sources[slot] !== this.sources[slot]) this.#setSource(slot, sources[slot]);
    this.sources = sources;
  }

  get time(): number | undefined {
    return this.call((widget) => widget.time);
  }

  /** The time that it is next drawn at, which is earlier than `time` while feedback is replayed. */
  get moment(): number | undefined {
    return this.call((widget) => widget.moment);
  }

  /** With no time it goes to a moment that makes a good still. Throws if the time is past an effect's limit. */
  seek(timeS?: number): void {
    this.call((widget) => widget.seek(timeS));
  }

  /** Steps on to a later time. That has no limit. */
  runTo(timeS: number): void {
    this.call((widget) => widget.runTo(timeS));
  }

  setBox(width: number, height: number, bleedPx: number): void {
    this.call((widget) => widget.setBox(width, height, bleedPx, devicePixelRatio));
  }

  setOutline(outline: Outline | undefined): void {
    if (outline !== this.#outline) this.call((widget) => widget.setOutline(outline));
    this.#outline = outline;
  }

  setPace(isVisible: boolean, speed: number, followsScroll = false): void {
    if (!isVisible) for (const rasterizer of this.#rasterizers) rasterizer?.release(true);
    this.call((widget) => widget.setPace(isVisible, speed, followsScroll));
  }

  setPointer(place: Place | undefined, isDown: boolean): void {
    this.call((widget) => widget.setPointer(place?.[0], place?.[1], isDown));
  }

  setTrigger(kind: TriggerKind, value: number, origin?: Place): void {
    this.call((widget) => widget.setTrigger(kind, value, origin?.[0], origin?.[1]));
  }

  refreshPicture(slot: number): void {
    this.call((widget) => widget.refreshPicture(slot));
  }

  /** Fills `image` with the present frame. Ask again while it is false. */
  capture({ width, height, data }: ImageData): boolean {
    if (this.sceneError) throw this.sceneError;
    try {
      return !!this.call((widget) => widget.capture(width, height, new Uint8Array(data.buffer)));
    } catch (error) {
      throw drawFailure(error as EngineError);
    }
  }

  #setSource(slot: number, source: Media | undefined): void {
    const cloud = source?.pointCloud;
    const rasterizer = source?.drawable && new Rasterizer(source);
    this.#rasterizers[slot] = rasterizer;
    if (cloud) this.call((widget) => widget.setModel(slot, cloud.texels, cloud.points, cloud.area));
    else this.call((widget) => widget.setPicture(slot, rasterizer));
  }
}

function emptyPicture(): Picture {
  const size = { width: 1, height: 1 };
  return { ...size, drawable: Object.assign(document.createElement("canvas"), size), feed: "still" };
}

/** A user's shader is compiled before it is drawn, so one that fails in a frame is ours. */
export function drawFailure({ code, message }: EngineError): MoteFxError {
  return failure(
    code,
    code === "shader" ? `This GPU could not compile the effect. Update its driver. ${message}` : message,
  );
}
