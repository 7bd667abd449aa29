import type { ParamAttributes } from "../../generated/catalogue.js";
import type { LABELS } from "../common/attributes.js";
import type {
  Attributes,
  LayerAttributes,
  MoteFxElement,
  MoteLayerElement,
  PageValue,
  Player,
  PlayerEventMap,
} from "../common/types.js";

type Ref<Tag> = { current: Tag | null } | ((element: Tag | null) => void) | null;
type DivOf<Elements> = Elements extends { div: infer Div } ? Div : unknown;
type OrPageValues<Values> = { [Name in keyof Values]?: Values[Name] | PageValue };

/** React takes these for its own events, and never calls them for the tag's. */
type SilentHandler = `on${Capitalize<keyof PlayerEventMap>}` | "onChangeCapture";

/** React 19 attaches these when it renders the tag, but not when it hydrates one. `MoteFx` has events for both. */
type Listeners = { [Name in keyof PlayerEventMap as `on${Name}`]?: (event: PlayerEventMap[Name]) => void };

/** React 18 attaches none. It is told from 19 by its refs, which may be strings. */
type ListenersFor<Div> = "ref" extends keyof Div ? (string extends Div["ref"] ? unknown : Listeners) : unknown;

/** What the framework allows on a `<div>`, and the parameters. React 18 needs `class` in place of `className`. */
type Props<Elements, Tag> = Omit<DivOf<Elements>, "ref" | SilentHandler> &
  OrPageValues<ParamAttributes> & { ref?: Ref<Tag>; class?: string };
type TagProps<Elements> = Props<Elements, MoteFxElement> &
  ListenersFor<DivOf<Elements>> &
  OrPageValues<Pick<Attributes, "speed" | "seed">> &
  Partial<
    Omit<Attributes, "speed" | "seed" | "scrollTarget" | "clipInvert" | "pixelRatio" | `label${string}`> &
      Pick<Player, "source" | "sources" | "layers"> &
      Record<"scroll-target" | keyof typeof LABELS, string> &
      Record<"pixel-ratio", Attributes["pixelRatio"]> &
      Record<"clip-invert", boolean | "">
  >;
type LayerProps<Elements> = Props<Elements, MoteLayerElement> &
  Omit<LayerAttributes, "opacity" | "clipInvert"> & {
    opacity?: number | PageValue;
    tween?: number;
    "clip-invert"?: boolean | "";
  };

declare global {
  interface HTMLElementTagNameMap {
    "mote-fx": MoteFxElement;
    "mote-layer": MoteLayerElement;
  }
  namespace JSX {
    interface IntrinsicElements {
      "mote-fx": TagProps<this>;
      "mote-layer": LayerProps<this>;
    }
  }
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "mote-fx": TagProps<this>;
      "mote-layer": LayerProps<this>;
    }
  }
}
