import type { ParamAttributes } from "../generated/catalogue.js";
import type { Attributes, MoteFxElement, Source } from "./types.js";

type Ref = { current: MoteFxElement | null } | ((element: MoteFxElement | null) => void) | null;

/** What the framework allows on a `<div>`, and the tag's own attributes. */
type TagProps<Elements> = (Elements extends { div: infer Div } ? Omit<Div, "ref"> : unknown) &
  Partial<Attributes> &
  ParamAttributes & { ref?: Ref; source?: Source | null };

declare global {
  interface HTMLElementTagNameMap {
    "mote-fx": MoteFxElement;
  }
  namespace JSX {
    interface IntrinsicElements {
      "mote-fx": TagProps<this>;
    }
  }
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "mote-fx": TagProps<this>;
    }
  }
}
