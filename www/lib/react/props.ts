// The components' props. `E` is inferred from `effect` alone, so a mistake is reported at the prop that has it.

import type { HTMLAttributes, Ref, RefObject } from "react";
import type {
  Attributes,
  Changes,
  Colors,
  EffectName,
  LayerAttributes,
  MoteFxElement,
  MoteLayerElement,
  PageValue,
  Player,
  PlayerEventMap,
  ShaderChanges,
} from "../common/types.js";

/** The tag's own DOM event. */
export type MoteFxEvent<Name extends keyof PlayerEventMap> = PlayerEventMap[Name] & {
  readonly target: MoteFxElement;
  readonly currentTarget: MoteFxElement;
};

export interface Handlers {
  /** The effect and its source are drawn. It is called again after a change of either. */
  onReady?: ((event: MoteFxEvent<"ready">) => void) | undefined;
  onPlay?: ((event: MoteFxEvent<"play">) => void) | undefined;
  onPause?: ((event: MoteFxEvent<"pause">) => void) | undefined;
  onEnded?: ((event: MoteFxEvent<"ended">) => void) | undefined;
  /** A sequence has turned. `detail` is the step. */
  onChange?: ((event: MoteFxEvent<"change">) => void) | undefined;
  /** `detail` has a `code` and a `message`. `preventDefault()` keeps it out of the console. */
  onError?: ((event: MoteFxEvent<"error">) => void) | undefined;
}

type Optional<Props> = { [Name in keyof Props]?: Props[Name] | null | undefined };

/** `color` is left out because it looks like a parameter and does nothing. */
type HtmlProps<Tag> = Omit<HTMLAttributes<Tag>, keyof Handlers | "color" | "dangerouslySetInnerHTML">;

type EffectDependent = "effect" | "preset" | "keyframes" | "colors";

/** The page's CSS may decide these too. */
type WithPageValues<Props, Names> = { [Name in keyof Props]: Props[Name] | (Name extends Names ? PageValue : never) };

/** `E` is `never` where there is no `effect`, and then nothing is known of the parameters until the page runs. */
type IfEffect<E, Known, Open> = [E] extends [never] ? Open : Known;

interface LookProps<E extends EffectName> {
  /** The effect to run. It decides which presets and parameters the other props may name. */
  effect?: E | null | undefined;
  /** A named set of values, between the effect's defaults and your own. */
  preset?: NoInfer<IfEffect<E, Attributes<E>["preset"], string | null>> | undefined;
  /** Values over time. */
  keyframes?: NoInfer<IfEffect<E, Attributes<E>, Attributes>["keyframes"]> | undefined;
  /** Seconds after which the effect and its keyframes repeat. */
  period?: number | PageValue | null | undefined;
}

interface OpenParams {
  /** One to eight CSS colours, for the bottom layer of a scene or a shader that has `color1`. */
  colors: Colors;
  /** The inputs of a shader, or the parameters of a scene's bottom layer. */
  params: Optional<ShaderChanges>;
}

/** It has a name of its own so that an error says `ParamsOf<"orb">`, and does not list them all. */
type ParamsOf<E extends EffectName> = { [Name in keyof Changes<E>]?: Changes<E>[Name] | undefined };

type ParamProps<E extends EffectName> = IfEffect<E, E extends EffectName ? ParamsOf<E> : never, Optional<OpenParams>>;

interface TagProps<E extends EffectName>
  extends HtmlProps<MoteFxElement>,
    Handlers,
    LookProps<E>,
    Optional<WithPageValues<Omit<Attributes, EffectDependent>, "speed" | "seed">>,
    Optional<Pick<Player, "source" | "sources" | "layers">> {
  ref?: NoInfer<Ref<IfEffect<E, MoteFxElement<E>, MoteFxElement>>> | RefObject<MoteFxElement | null> | undefined;
}

interface LayerProps<E extends EffectName>
  extends Omit<HtmlProps<MoteLayerElement>, "children">,
    LookProps<E>,
    Optional<WithPageValues<Omit<LayerAttributes, EffectDependent>, "opacity">>,
    Optional<Pick<Attributes, "tween">> {
  ref?: Ref<MoteLayerElement> | undefined;
}

/** Use `never` for a tag with a shader, a scene or only layers. */
export type MoteFxProps<E extends EffectName = EffectName> = TagProps<E> & ParamProps<E>;

export type MoteLayerProps<E extends EffectName = EffectName> = LayerProps<E> & ParamProps<E>;
