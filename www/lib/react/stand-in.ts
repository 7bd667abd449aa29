// The stand-in that a server writes on the tag, from what the props and the children tell.

import { Children, type CSSProperties, Fragment, isValidElement, type ReactElement, type ReactNode } from "react";
import { toCamelCase } from "../common/values.js";
import { standInStyle } from "../stand-in/stand-in.js";
import { type Props, splitProps } from "./attributes.js";

/** These are the tag's, also when the look is a layer's. */
const OF_TAG = ["trigger", "overlay", "poster"];

/** The tag's own `style`, with the stand-in if it should have one. */
export function styleWithStandIn(attributes: Props, children: ReactNode): CSSProperties | undefined {
  const style = attributes.style as CSSProperties | undefined;
  const elements = elementsOf(children);
  if (style?.background || style?.backgroundImage || (!attributes.capture && isPicture(elements[0]))) return style;
  const layer = attributes.effect || attributes.shader || attributes.scene ? undefined : elements.find(isLayer);
  const look = layer ? splitProps(layer.props).attributes : attributes;
  const isFaint = !!layer && Number(look.opacity ?? 1) < 1;
  const read = (name: string): string | undefined => {
    if (name === "effect" && isFaint) return undefined;
    return (OF_TAG.includes(name) ? attributes : look)[name]?.toString();
  };
  const entries = Object.entries(standInStyle(read)).map(([property, value]) => [toCamelCase(property), value]);
  return entries.length ? { ...Object.fromEntries(entries), ...style } : style;
}

function elementsOf(children: ReactNode): ReactElement<Props>[] {
  return Children.toArray(children)
    .filter((child) => isValidElement<Props>(child))
    .flatMap((child) => (child.type === Fragment ? elementsOf(child.props.children as ReactNode) : child));
}

// A component that a server component renders, such as next/image or MoteLayer, arrives here as an opaque
// reference. So both are told by their props.

function isLayer({ type, props }: ReactElement<Props>): boolean {
  return typeof type === "string" ? type === "mote-layer" : !!(props.effect || props.shader);
}

function isPicture(element: ReactElement<Props> | undefined): boolean {
  if (typeof element?.type === "string") return ["img", "picture", "video", "canvas"].includes(element.type);
  return !!element?.props.src && !isLayer(element);
}
