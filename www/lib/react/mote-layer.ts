import { createElement, forwardRef, type ReactElement, type Ref } from "react";
import type { EffectName, LayerOptions, MoteLayerElement } from "../common/types.js";
import { type Props, splitProps } from "./attributes.js";
import type { MoteLayerProps } from "./props.js";
import { useTag } from "./use-tag.js";

const Layer = forwardRef((props: Props, forwarded: Ref<MoteLayerElement>): ReactElement => {
  const { attributes, objects } = splitProps(props);
  const ref = useTag(forwarded, attributes, objects);
  // Hidden, it takes no cell in a tag that is a grid or a row.
  return createElement("mote-layer", { hidden: true, ...attributes, ref });
});
Layer.displayName = "MoteLayer";

/** An effect that is stacked over those before it. Make it a child of `MoteFx`. */
export const MoteLayer = Layer as <E extends EffectName = never>(props: MoteLayerProps<E>) => ReactElement;

/** The `layers` prop as elements, which a server can write. Their keys let each carry on through a reorder. */
export function layerElements(layers: readonly LayerOptions[]): ReactElement[] {
  return layers.map((layer, index) => {
    const earlier = layers.slice(0, index).filter(({ effect }) => effect === layer.effect);
    return createElement(Layer, { ...layer, key: `${layer.effect} ${earlier.length}` });
  });
}
