import type { ParamAttributes } from "../../generated/catalogue.js";
import type { Attributes, LayerAttributes, MoteFxElement, MoteLayerElement, Player } from "../common/types.js";

type Ref<Tag> = { current: Tag | null } | ((element: Tag | null) => void) | null;

/** What the framework allows on a `<div>`, and the parameters. */
type Props<Elements, Tag> = (Elements extends { div: infer Div } ? Omit<Div, "ref"> : unknown) &
  ParamAttributes & { ref?: Ref<Tag> };
type TagProps<Elements> = Props<Elements, MoteFxElement> &
  Partial<
    Omit<Attributes, "scrollTarget"> & Pick<Player, "source" | "sources" | "layers"> & { "scroll-target": string }
  >;
type LayerProps<Elements> = Props<Elements, MoteLayerElement> & LayerAttributes & { tween?: number };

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
