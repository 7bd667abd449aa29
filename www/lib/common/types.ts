import type { Mixing, ParamsByEffect, PresetsByEffect, Settings } from "../../generated/catalogue.js";
import type { MoteFxError } from "./errors.js";
import type { EffectInfo, ParamValue } from "./info.js";

export type { EffectInfo, ParamInfo, ParamValue, Values } from "./info.js";

export type EffectName = keyof ParamsByEffect;
export type Params<E extends EffectName = EffectName> = ParamsByEffect[E];
/** One to eight CSS colours: a list, or text with commas between them. */
export type Colors = string | readonly string[];
/** A value that the page's CSS decides, and that is followed when it changes. */
export type PageValue = `${"var" | "calc" | "min" | "max" | "clamp"}(${string})`;
/** `null` clears a value. */
export type Changes<E extends EffectName = EffectName> = E extends EffectName
  ? { [Name in keyof Params<E>]?: Params<E>[Name] | PageValue | null } & (Params<E> extends { color1: string }
      ? { colors?: Colors | null }
      : unknown)
  : never;

export type ShaderChanges = Record<string, ParamValue | Colors | null>;

/** An element other than a picture, a video or a canvas is captured as the page shows it. */
export type Source = Blob | ImageBitmap | Element;

/** Left, top, width and height as shares of the widget: a list, or text such as "0.6 0 0.4 0.4". */
export type Box = string | readonly [left: number, top: number, width: number, height: number];

/** A step of a sequence: a URL, what `source` takes, or one of those or some words with an `interval` of its own. */
export type Step =
  string | Source | { src: string | Source; alt?: string; interval?: number } | { text: string; interval?: number };

/** Values at a time in seconds, and the CSS easing that leads on from there. */
export type Keyframe<E extends EffectName = EffectName> = {
  time: number;
  easing?: string;
  opacity?: number;
  box?: Box;
  step?: number;
} & (Changes<E> | (EffectName extends E ? Record<string, ParamValue | Colors | undefined> : never));

/** A scene file's JSON, parsed. A file's `data` may also be a Blob. */
export interface SceneDocument {
  readonly motefx: number;
  readonly layers: readonly object[];
}

export interface GlideOptions {
  /** Seconds. Without it, `tween`. */
  duration?: number;
  /** Any CSS easing; `ease` unless given. */
  easing?: string;
}

/** The fixed attributes. Each is also a property of a player and an option of `mount`. */
export interface Attributes<E extends EffectName = EffectName> extends Settings {
  /** The URL of a scene file or, as a property, the document. The other attributes win over what it says. */
  scene: string | URL | Blob | SceneDocument | null;
  /** Keeps a scene's sound from being heard. */
  muted: boolean;
  /** The effect to run. */
  effect: E | null;
  /** The URL of your own shader, in place of `effect`. */
  shader: string | null;
  /** A named set of values, between the effect's defaults and your own. */
  preset: PresetsByEffect[E] | null;
  /** One to eight CSS colours, for an effect that has `color1`. An attribute such as `color-2` wins over it. */
  colors: Colors | null;
  /** The URL of a picture that shows until the first frame, and wherever the effect cannot run. It is not a source. */
  poster: string | null;
  /** The URL of a picture, a video or an OBJ model. */
  src: string | null;
  /** Words to use as the source, drawn in the element's CSS font and colour. */
  text: string | null;
  /** A second picture, which explode morphs into: a URL or, as a property, any source. */
  to: string | Source | null;
  /** A picture that is white where haze should ripple: a URL or, as a property, any source. */
  mask: string | Source | null;
  /** The effect's own frame: left, top, width and height as shares of the widget, such as "0.6 0 0.4 0.4". */
  box: Box | null;
  /** The effect shows only where this is opaque: a picture's URL, or `source` for the tag's own picture or words. */
  clip: string | Source | null;
  /** The effect shows outside its clip instead. */
  clipInvert: boolean;
  /** The tag's own HTML content is its source. */
  capture: boolean;
  /** It covers the viewport, with no background, and takes no clicks. */
  overlay: boolean;
  /** For bounce, bokeh and emitter: emoji or picture URLs, separated by spaces, as the particles. */
  sprites: string | readonly string[] | null;
  /** The most frames a second. With `auto` it draws as few as show no step. */
  fps: "auto" | number | PageValue | null;
  /** The most pixels that are drawn for a CSS pixel. With `auto`, a soft look draws fewer than the screen has. */
  pixelRatio: "auto" | number | PageValue | null;
  /** Starts paused, and stays so until it is played. */
  paused: boolean;
  /** Shows a pause button, and makes a sequence a carousel. */
  controls: boolean;
  /** The name of the button that plays. */
  labelPlay: string | null;
  /** The name of the button that pauses. */
  labelPause: string | null;
  /** The name of a carousel's button that goes back. */
  labelPrevious: string | null;
  /** The name of a carousel's button that goes on. */
  labelNext: string | null;
  /** The name of the button that turns a scene's sound off. */
  labelMute: string | null;
  /** The name of the button that turns a scene's sound on. */
  labelUnmute: string | null;
  /** The name of a carousel. */
  labelSlides: string | null;
  /** The word for what a carousel is. */
  labelCarousel: string | null;
  /** What a carousel says of its place, such as "{step} of {count}". */
  labelStatus: string | null;
  /** Values over time: a list, or JSON in the attribute. */
  keyframes: readonly Keyframe<E>[] | string | null;
  /** Seconds over which every later change of parameter or preset glides. */
  tween: number | null;
  /** The element children, other than layers, are the steps of a sequence. */
  sequence: boolean;
  /** The place in a sequence, from 0, with fractions in between. Once set, it wins over the trigger. */
  step: number | null;
  /** Seconds that a step is held in the loop. */
  interval: number | null;
  /** A selector. `trigger="scroll"` runs while that element passes through the view. */
  scrollTarget: string | null;
  /** Sound that drives `energy`: the selector of a media element or, as a property, one of those, a stream or a node. */
  audio: string | HTMLMediaElement | MediaStream | AudioNode | null;
}

export type BlendMode = Mixing["blend"];

export interface LayerAttributes<E extends EffectName = EffectName> extends Partial<Mixing> {
  /** The layer's effect. */
  effect?: E | null;
  /** The URL of your own shader, in place of `effect`. */
  shader?: string | null;
  /** One to eight CSS colours, for an effect that has `color1`. */
  colors?: Colors | null;
  /** A named set of values. */
  preset?: PresetsByEffect[E] | null;
  /** For bounce, bokeh and emitter: emoji or picture URLs, separated by spaces, as the particles. */
  sprites?: string | readonly string[] | null;
  /** Values over time: a list, or JSON in the attribute. */
  keyframes?: readonly Keyframe<E>[] | string | null;
  /** The layer's own frame: left, top, width and height as shares of the widget, such as "0.6 0 0.4 0.4". */
  box?: Box | null;
  /** It shows only where this is opaque: a picture's URL, or `source` for the tag's own picture or words. */
  clip?: string | Source | null;
  /** It shows outside its clip instead. */
  clipInvert?: boolean;
}

export type LayerOptions =
  | { [E in EffectName]: LayerAttributes<E> & { params?: Changes<E> } }[EffectName]
  | (LayerAttributes & { shader: string; params?: ShaderChanges });

export type MoteLayerElement = HTMLElement & LayerAttributes & Pick<Player, "info" | "params" | "set" | "tween">;

export interface DissolveOptions {
  /** Seconds. */
  duration?: number;
  /** A preset of explode; `dust` unless given. Its distances are scaled to suit the element. */
  preset?: PresetsByEffect["explode"];
  /** Parameters of explode, which are taken as they are. */
  params?: Changes<"explode">;
  /** Closes the gap that the element leaves or, with `reverse`, opens it. */
  collapse?: boolean;
  /** Gathers a hidden element from dust. */
  reverse?: boolean;
  /** Stops it, puts the element back as it was, and rejects. */
  signal?: AbortSignal;
}

/** An element, a pointer event, or a point in the viewport. */
export type BurstOrigin = Element | Event | { x: number; y: number };

export interface BurstOptions {
  preset?: PresetsByEffect["emitter"];
  /** Any of `emitter`'s parameters. Lengths are shares of 500 CSS pixels. */
  params?: Changes<"emitter">;
  /** The number of pieces. */
  count?: number;
  /** Any number of CSS colours. */
  colors?: readonly string[] | string;
  /** Emoji or picture URLs, as the pieces. */
  sprites?: readonly string[] | string;
  /** Where pieces are thrown, in degrees anticlockwise from the right. */
  direction?: number;
  /** The angle of the fan that they are thrown in, in degrees. */
  spread?: number;
  /** Multiplies the size of a piece. */
  size?: number;
  /** Multiplies how far they are thrown. */
  power?: number;
  /** Seconds until the last is gone. */
  duration?: number;
  /** Takes its pieces away, and rejects. */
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
  change: CustomEvent<number>;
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
  /** The steps of a sequence. They win over every other source. */
  sources: readonly Step[] | null;
  /** Effects stacked over this one. They win over `<mote-layer>` children. */
  layers: readonly LayerOptions[] | null;
  /** The parameters of the current effect or shader, once it has loaded. */
  readonly info: EffectInfo | undefined;
  /** Every parameter's value at the moment of reading. Writing to a member sets it. */
  readonly params: Params<E>;
  play(): Promise<void>;
  pause(): void;
  /** With options or `tween` it glides, and its promise resolves on arrival or when it is overtaken. A bad call applies nothing and emits `error`. */
  set<Options extends GlideOptions | undefined = undefined>(
    changes: Changes<E> | (EffectName extends E ? ShaderChanges : never),
    options?: Options,
  ): Options extends GlideOptions ? Promise<void> : void;
  /** Goes on to the next step, and resolves on arrival. */
  next(): Promise<void>;
  /** Goes back a step, and resolves on arrival. */
  previous(): Promise<void>;
  /** Goes straight to a step, and resolves on arrival. */
  goTo(step: number): Promise<void>;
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
  sources?: readonly Step[] | null;
  layers?: readonly LayerOptions[] | null;
}
