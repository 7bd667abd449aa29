// The rules that give a server-rendered tag, before the script arrives, the box that it will have afterwards.

import { createElement, type ReactElement } from "react";
import { AROUND_CONTROL } from "../common/around-control.js";

// An inline `display` would defeat the page's classes. A rule in a cascade layer yields to every rule outside one, and
// `base` is the layer that Tailwind and others put under their classes. The element stays in the body, because in
// the head it could name that layer before the page does, and so change the order of the page's own layers.
const RULES = [
  "@layer base.motefx{",
  `mote-fx:not(:defined,[hidden],${AROUND_CONTROL}){display:block}`,
  "mote-fx[overlay]:not(:defined){position:fixed}",
  "mote-fx[sequence]:not(:defined)>:nth-child(n+2 of :not(mote-layer)){display:none!important}",
  "}",
].join("");

export function earlyStyle(): ReactElement {
  // Rules that space siblings pass over a hidden one. As a child, the text would be escaped by React 18.
  // biome-ignore lint/security/noDangerouslySetInnerHtml: The text is a constant.
  return createElement("style", { hidden: true, dangerouslySetInnerHTML: { __html: RULES } });
}
