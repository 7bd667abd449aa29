import type { Mixing, ParamsByEffect, PresetsByEffect, Settings } from "../generated/catalogue.js";
import type { MoteFxError } from "./errors.js";
import type { EffectInfo, ParamValue } from "./info.js";

export type * from "./info.js";

export type EffectName = keyof ParamsByEffect;
export type Params<E extends EffectName = EffectName> = ParamsByEffect[E];
/** `null` clears a value. */
export type Changes<E extends EffectName = EffectName> = E extends EffectName
  ? { [Name in keyof Params<E>]?: Params<E>[Name] | null }
  : never;

export type ShaderChanges = Record<string, ParamValue | null>;

export type Source = Blob | ImageBitmap | HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;

/** The fixed attributes. Each is also a property of a player and an option of `mount`. */
export interface Attributes<E extends EffectName = EffectName> extends Settings {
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
  /** A second picture, which explode morphs into: a URL or, as a property, any source. */
  to: string | Source | null;
  /** A picture that is white where haze should ripple: a URL or, as a property, any source. */
  mask: string | Source | null;
  /** Starts paused, and stays so until it is played. */
  paused: boolean;
  /** Shows a pause button. */
  controls: boolean;
}

export type BlendMode = Mixing["blend"];

export interface LayerAttributes<E extends EffectName = EffectName> extends Partial<Mixing> {
  /** The layer's effect. */
  effect?: E | null;
  /** The URL of your own shader, in place of `effect`. */
  shader?: string | null;
  /** A named set of values. */
  preset?: PresetsByEffect[E] | null;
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
  /** The parameters of the current effect or shader, once it has loaded. */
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
