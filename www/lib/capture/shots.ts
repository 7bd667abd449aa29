// What of the page is drawn for each use of a capture.

import { selfAndAncestors, textBackgroundOwner } from "../common/flat-tree.js";
import { screenMatrix, viewportOf } from "../common/geometry.js";
import { isHtml, px, rectIn, sizeOf } from "./boxes.js";
import { backgroundAt } from "./canvas-text.js";
import { addStyles } from "./clipped-box.js";
import { uncovered } from "./covers.js";
import { grown, overlap, viewInside } from "./rectangles.js";
import type { Shot } from "./svg.js";

/** A box that is taller than this many viewports is captured only around the one in view. */
const MOST_VIEWPORTS = 3;
/** A drawing stays a vector, so this only has to give its shape closely. */
const DRAWING_PX = 1000;
const NO_BOX_PAINT =
  "background:none;border-color:#0000;border-image:none;box-shadow:none;outline:none;opacity:1;filter:none;backdrop-filter:none;mask:none;clip-path:none;mix-blend-mode:normal";

export interface Framed extends Shot {
  /** The whole picture, of which `area` may be a part. */
  readonly whole: DOMRect;
}

/** A tag's content, in the box that its effect fills. The tag's own background and border stay on the page. */
export function contentShot(tag: HTMLElement): Framed {
  const [width, height] = sizeOf(tag);
  const style = getComputedStyle(tag);
  const [top = 0, right = 0, bottom = 0, left = 0] = ["top", "right", "bottom", "left"].map((side) =>
    px(style.getPropertyValue(`border-${side}-width`)),
  );
  const isInLine = style.display === "inline";
  const shot = isInLine
    ? elementShot(tag)
    : framed(tag, new DOMRect(left, top, width - left - right, height - top - bottom));
  const mend: Shot["mend"] = (copy, only) => {
    for (const each of [copy, only]) if (each) addStyles(each, NO_BOX_PAINT);
    inherit(tag, only ?? copy);
  };
  return { ...shot, tag, mend };
}

/** An element's border box. */
export function elementShot(element: HTMLElement): Framed {
  const root = rootFor(element);
  const whole =
    root === element ? new DOMRect(0, 0, ...sizeOf(element)) : rectIn(root, element.getBoundingClientRect());
  return { ...framed(root, whole), ...alone(root, element) };
}

/** As much of an element as shows, with its shadows. `screen` is where that is, and `corner` where the element is. */
export function visibleShot(element: HTMLElement): Shot & { screen: DOMRect; corner: DOMRect } {
  const corner = element.getBoundingClientRect();
  // Inside a transform, the transform is the page's to draw. It is taken from as far out as it reaches.
  const turned = [...selfAndAncestors(element)].findLast((each) => screenMatrix(each).b || screenMatrix(each).a < 0);
  const root = rootFor(turned?.parentElement ?? element);
  let view = viewportOf(element);
  for (const around of selfAndAncestors(element)) {
    if (around !== element) view = viewInside(around, view);
    if (getComputedStyle(around).position === "fixed" || around.matches(":modal")) break;
  }
  const { x, y, right, bottom } = uncovered(element, overlap(grown(corner, reachOf(element)), view));
  const screen = new DOMRect(
    Math.floor(x),
    Math.floor(y),
    Math.ceil(right) - Math.floor(x),
    Math.ceil(bottom) - Math.floor(y),
  );
  const { only, mend } = alone(root, element);
  const unfade: Shot["mend"] = (copy, onlyCopy) => {
    mend(copy, onlyCopy);
    // It is being faded, and its dust is given its opacity.
    addStyles(onlyCopy ?? copy, "opacity:1");
  };
  return { root, only, view: screen, area: rectIn(root, screen), screen, corner, mend: unfade };
}

/** An <svg> by itself, displayed or not. It is laid out in a box of this shape, or with 0 of its own. */
export function drawingShot(svg: SVGSVGElement, shape: number): Shot {
  const lengthOf = (name: string): number | undefined =>
    Number(svg.getAttribute(name)?.replace(/px$/, "")) || undefined;
  const { width: viewWidth, height: viewHeight } = svg.viewBox.baseVal ?? {};
  const width = viewWidth || (lengthOf("width") ?? (svg.clientWidth || 300));
  const height = viewHeight || (lengthOf("height") ?? (svg.clientHeight || 150));
  const mend: Shot["mend"] = (copy) => {
    if (!viewWidth) copy.setAttribute("viewBox", `0 0 ${width} ${height}`);
    for (const name of ["width", "height"]) copy.setAttribute(name, "100%");
    addStyles(copy, "display:inline;visibility:visible;transform:none;translate:none;rotate:none;scale:none");
  };
  const area = new DOMRect(0, 0, DRAWING_PX, Math.max(Math.round(DRAWING_PX / (shape || width / height)), 1));
  return { root: svg as Element as HTMLElement, view: viewportOf(svg), area, isDrawing: true, mend };
}

/** What lies in a line, a table or a list has its shape only inside that. */
function rootFor(element: HTMLElement): HTMLElement {
  const standsAlone = (each: HTMLElement): boolean =>
    isHtml(each) &&
    !/^(inline$|contents|table-|list-item|ruby)/.test(getComputedStyle(each).display) &&
    !each.matches("slot,textarea,iframe,video,canvas");
  return [...selfAndAncestors(element)].find(standsAlone) ?? element;
}

function alone(root: HTMLElement, element: HTMLElement): Pick<Shot, "only" | "mend"> {
  const mend: Shot["mend"] = (copy, only) => {
    if (root !== element) addStyles(copy, NO_BOX_PAINT);
    if (getComputedStyle(element).backgroundImage === "none") inherit(element, only ?? copy);
  };
  return { only: root === element ? undefined : element, mend };
}

/** A background that shows through text may be that of an element further out. */
function inherit(root: HTMLElement, copy: HTMLElement): void {
  const backgroundOwner = textBackgroundOwner(root);
  if (!backgroundOwner) return;
  const { x, y } = rectIn(backgroundOwner, root.getBoundingClientRect());
  copy.style.removeProperty("background");
  Object.assign(copy.style, backgroundAt(backgroundOwner, x, y), {
    backgroundClip: "text",
    webkitBackgroundClip: "text",
    backgroundOrigin: "border-box",
  });
}

/** The screen puts a box's edges on whole pixels, and its text where it falls between them. */
function framed(root: HTMLElement, box: DOMRect): Pick<Framed, "root" | "view" | "area" | "whole"> {
  const outer = root.getBoundingClientRect();
  const scale = outer.width / sizeOf(root)[0] || 1;
  const snap = (from: number, length: number): number =>
    scale === 1 ? Math.round((from + length) * devicePixelRatio) / devicePixelRatio - from : length;
  const left = snap(outer.x, box.left);
  const top = snap(outer.y, box.top);
  const whole = new DOMRect(left, top, snap(0, box.width), snap(0, box.height));
  const { height: viewportPx } = viewportOf(root);
  if (outer.height <= MOST_VIEWPORTS * viewportPx) return { root, view: outer, area: whole, whole };
  // One that is out of view has its nearest end captured.
  const height = MOST_VIEWPORTS * viewportPx;
  const view = new DOMRect(
    outer.x,
    Math.min(Math.max(-viewportPx, outer.top), outer.bottom - height),
    outer.width,
    height,
  );
  return { root, view, area: overlap(whole, rectIn(root, view)), whole };
}

/** How far its shadows, and small things such as a bubble's tail, may lie outside it. */
function reachOf(element: Element): number {
  const { boxShadow, filter, textShadow } = getComputedStyle(element);
  const shadows = [
    ...`${boxShadow},${filter},${textShadow}`.matchAll(/(-?[\d.]+)px (-?[\d.]+)px ([\d.]+)px(?: (-?[\d.]+)px)?/g),
  ];
  const reaches = shadows.map(
    ([, x = "", y = "", blur = "", spread = ""]) =>
      Math.max(Math.abs(px(x)), Math.abs(px(y))) + px(blur) * 1.2 + px(spread),
  );
  return Math.min(Math.max(12, ...reaches), 120);
}
