// The computed styles that a copy is given, since it has none of the page's style sheets.

import { selfAndAncestors } from "../common/flat-tree.js";

/** These have no part in a still picture, or say again what another property does. */
const NOT_COPIED =
  /^(--|anchor|animation|app-region|caret|container|content-visibility|contain-intrinsic|cursor|d$|forced|inter|math|offset-|overscroll|pointer|position-|print|reading|scroll|speak|timeline|touch|transition|user|view|will|-webkit-(locale|tap|user))|(^|-)(inline|block)(-|$)|-(start|end)-(start|end)/;
/** What is in a drawing takes these from its parent or, in a symbol, from wherever that is used. */
const INHERITED_IN_SVG =
  /^(fill|stroke|color$|visibility|font|letter-spacing|word-spacing|text-anchor|marker|paint-order|clip-rule|dominant|shape-rendering|direction|writing-mode)/;
const OWN_IN_SVG =
  /^(display|opacity|stop|flood|mask-(image|type)|clip-path|filter|mix|vector|text-decoration-line|transform|translate|rotate|scale)/;
/** A script cannot always see the attribute of this name in its computed value. */
const UNLESS_NONE = /^(transform|translate|rotate|scale)$/;

const DECORATION = ["line", "style", "color", "thickness"].map((part) => `text-decoration-${part}`);
/** CSS can set these as well as attributes can. */
const GEOMETRY: Record<string, string[]> = {
  circle: ["cx", "cy", "r"],
  ellipse: ["cx", "cy", "rx", "ry"],
  rect: ["x", "y", "width", "height", "rx", "ry"],
};

let names: { box: string[]; drawing: string[] } | undefined;

function namesFor(style: CSSStyleDeclaration): NonNullable<typeof names> {
  const all = names ? [] : [...style];
  names ??= {
    box: all.filter((name) => !NOT_COPIED.test(name)),
    drawing: all.filter((name) => INHERITED_IN_SVG.test(name) || OWN_IN_SVG.test(name)),
  };
  return names;
}

export function declarationsOf(style: CSSStyleDeclaration, properties: readonly string[]): string {
  return properties.map((name) => `${name}:${style.getPropertyValue(name)};`).join("");
}

/** Under forced colours the computed ones are already those that show. */
export function boxStyles(style: CSSStyleDeclaration): string {
  return `${declarationsOf(style, namesFor(style).box)}forced-color-adjust:none;`;
}

/** A line under or through text reaches every box in the flow of the element that has it, such as a link. */
export function decorationAround(element: Element): string {
  for (const each of selfAndAncestors(element)) {
    const style = getComputedStyle(each);
    if (style.textDecorationLine !== "none") return declarationsOf(style, DECORATION);
    if (/absolute|fixed/.test(style.position) || style.float !== "none" || style.display.startsWith("inline-")) break;
  }
  return "";
}

/** For an element inside an <svg>. With no parent it inherits nothing. */
export function drawingStyles(element: Element, parent: Element | null): string {
  const style = getComputedStyle(element);
  const around = parent && getComputedStyle(parent);
  const isOwn = (name: string): boolean => {
    const value = style.getPropertyValue(name);
    const attribute = element.getAttribute(name);
    if (attribute?.toLowerCase() === "currentcolor" && value === style.color) return false;
    if (UNLESS_NONE.test(name)) return value !== "none";
    return !INHERITED_IN_SVG.test(name) || attribute !== null || value !== around?.getPropertyValue(name);
  };
  return declarationsOf(style, [...namesFor(style).drawing.filter(isOwn), ...(GEOMETRY[element.localName] ?? [])]);
}
