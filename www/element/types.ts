import type { ParamsByEffect, PresetsByEffect } from "../generated/catalogue.js";
import type { MoteFxError } from "./errors.js";

export type EffectName = keyof ParamsByEffect;
export type ParamValue = number | string | boolean | readonly number[];
export type Values = Record<string, ParamValue>;
export type Params<E extends EffectName = EffectName> = ParamsByEffect[E];
/** `null` clears a value. */
export type Changes<E extends EffectName = EffectName> = E extends EffectName
  ? { [Name in keyof Params<E>]?: Params<E>[Name] | null }
  : never;

export type ShaderChanges = Record<string, ParamValue | null>;

export interface ParamInfo {
  readonly type: "number" | "integer" | "color" | "choice" | "boolean" | "vector";
  readonly default: ParamValue;
  readonly min?: number;
  readonly max?: number;
  readonly options?: readonly string[];
  /** For a shader's menu: the numbers that it can be, and their names. */
  readonly values?: readonly number[];
  readonly labels?: readonly string[];
  /** For a shader's input: its attribute's name. */
  readonly attribute?: string;
  /** The effect animates it until it is set. */
  readonly driven?: boolean;
}

export interface EffectInfo {
  readonly needsPicture: boolean;
  readonly params: Readonly<Record<string, ParamInfo>>;
  readonly presets: Readonly<Record<string, Readonly<Values>>>;
}

export type Source = Blob | ImageBitmap | HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;

/** The fixed attributes. Each is also a property of a player and an option of `mount`. */
export interface Attributes<E extends EffectName = EffectName> {
  /** The effect to run. */
  effect: E | null;
  /** The URL of your own shader, in place of `effect`. */
  shader: string | null;
  /** A named set of values, between the effect's defaults and your own. */
  preset: PresetsByEffect[E] | null;
  /** The URL of a picture, a video or an OBJ model. */
  src: string | null;
  /** Words to use as the source, drawn in the element's CSS font and colour. */
  text: string | null;
  /** The URL of a second picture, which explode morphs into. */
  to: string | null;
  /** The URL of a picture that is white where haze should ripple. */
  mask: string | null;
  /** What drives explode's progress, or fades another effect in. */
  trigger: "loop" | "hover" | "click" | "visible" | "scroll";
  /** How the picture fills the box, as in CSS `object-fit`. */
  fit: "cover" | "contain" | "fill";
  /** Another number gives another arrangement. */
  seed: number;
  /** Multiplies time. */
  speed: number;
  /** Starts paused, and stays so until it is played. */
  paused: boolean;
  /** Shows a pause button. */
  controls: boolean;
  /** `auto` trades resolution and particle count for frame rate. */
  quality: "auto" | "full";
}

export type BlendMode = "normal" | "screen" | "add" | "multiply" | "overlay" | "lighten" | "darken" | "difference";

export interface LayerAttributes<E extends EffectName = EffectName> {
  /** The layer's effect. */
  effect?: E | null;
  /** The URL of your own shader, in place of `effect`. */
  shader?: string | null;
  /** A named set of values. */
  preset?: PresetsByEffect[E] | null;
  /** How it mixes with what is beneath it. */
  blend?: BlendMode;
  /** From 0 to 1. */
  opacity?: number;
}

export type LayerOptions =
  | { [E in EffectName]: LayerAttributes<E> & { params?: Changes<E> } }[EffectName]
  | (LayerAttributes & { shader: string; params?: ShaderChanges });

export type MoteLayerElement = HTMLElement & LayerAttributes & Pick<Player, "info" | "params" | "set">;

export interface DissolveOptions {
  /** Seconds. */
  duration?: number;
  /** Gathers a hidden element from dust. */
  reverse?: boolean;
  /** Stops it, puts the element back as it was, and rejects. */
  signal?: AbortSignal;
}

export interface SnapshotOptions {
  /** In pixels. Give one side to keep the widget's shape, or neither for its present size. */
  width?: number;
  height?: number;
  /** Seconds. Without it, the present frame. */
  time?: number;
}

export interface PlayerEventMap {
  ready: Event;
  play: Event;
  pause: Event;
  ended: Event;
  error: CustomEvent<MoteFxError>;
}

export interface PlayerEvents {
  addEventListener<Name extends keyof PlayerEventMap>(
    type: Name,
    listener: (event: PlayerEventMap[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Name extends keyof PlayerEventMap>(
    type: Name,
    listener: (event: PlayerEventMap[Name]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
}

/** What `<mote-fx>` and the result of `mount` have in common. */
export interface Player<E extends EffectName = EffectName> extends Attributes<E> {
  /** The current effect and source are drawn or, out of sight, could be. */
  readonly ready: Promise<void>;
  /** Seconds. Setting it seeks. */
  currentTime: number;
  /** Wins over `src` and a child picture. */
  source: Source | null;
  /** Effects stacked over this one. They win over `<mote-layer>` children. */
  layers: readonly LayerOptions[] | null;
  /** The parameters of the current effect or shader. */
  readonly info: EffectInfo | undefined;
  /** Every parameter's current value. */
  readonly params: Params<E>;
  play(): Promise<void>;
  pause(): void;
  /** A bad call applies nothing and emits `error`. */
  set(changes: Changes<E> | (EffectName extends E ? ShaderChanges : never)): void;
  /** A PNG at full quality, made without disturbing playback. */
  snapshot(options?: SnapshotOptions): Promise<Blob>;
}

export type MoteFxElement<E extends EffectName = EffectName> = PlayerEvents & HTMLElement & Player<E>;

export type MountedPlayer<E extends EffectName = EffectName> = PlayerEvents &
  EventTarget &
  Player<E> & {
    /** Stops the effect and frees the canvas's context. */
    destroy(): void;
  };

export interface MountOptions<E extends EffectName = EffectName> extends Partial<Attributes<E>> {
  params?: Changes<E> | (EffectName extends E ? ShaderChanges : never);
  source?: Source | null;
  layers?: readonly LayerOptions[] | null;
}
