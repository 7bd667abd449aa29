// Lays our boxes out in a tag. The drawing takes the place and the styles of the tag's picture, or else fills the tag.
// The tag itself is given no style unless it has to hold the drawing under other content.

import { isContent } from "../common/flat-tree.js";
import { CORNERS, contentBox, pxOf, radiiOf, screenMatrix } from "../common/geometry.js";
import type { Attachment } from "./attachment.js";
import type { ChildMedia } from "./child-media.js";
import { MirrorBox, paintStylesOf } from "./mirror-box.js";
import { borderBoxSize } from "./outline.js";
import { adoptStyles, OVERLAY_LEVEL } from "./styles.js";

const TRANSFORMS = ["transform", "transform-origin", "translate", "rotate", "scale"];
const SIDES = ["top", "right", "bottom", "left"];

export interface Placing {
  isOverlay: boolean;
  /** The drawing hides none of the tag's content, so it may lie over that. */
  isInFront: boolean;
  followsOutline: boolean;
}

export class ShadowLayout {
  /** For a <picture>, whose own styles act on its <img>. */
  readonly #wrapper = new MirrorBox();
  readonly #frame = new MirrorBox();
  /** For the button and the words, which take the picture's place but not its styles. */
  readonly #panel = new MirrorBox();
  readonly frame: HTMLElement = this.#frame.box;
  readonly panel: HTMLElement = this.#panel.box;
  readonly beforeSlot: HTMLElement = this.#wrapper.anchor;
  /** An animation of the picture changes more than a box of ours can by itself. */
  needsFollowing = false;
  #level = 0;

  constructor(
    private readonly host: HTMLElement,
    private readonly root: ShadowRoot,
    private readonly attachment: Attachment,
  ) {
    this.frame.ariaHidden = "true";
    this.#wrapper.box.append(this.#frame.anchor);
    for (const mirror of [this.#wrapper, this.#panel]) mirror.resetStyle("display:contents;");
    this.#frame.resetStyle("");
    root.append(this.#wrapper.anchor, document.createElement("slot"), this.#panel.anchor);
  }

  /** A move to another document drops a shadow root's style sheets. */
  restoreStyles(): void {
    adoptStyles(this.root, this.#level);
  }

  /** Returns the drawing's size. The rest is put off while nothing of ours could be seen. */
  layOut(child: ChildMedia | undefined, isInSight: boolean, placing: Placing): { width: number; height: number } {
    const { host } = this;
    const { isOverlay } = placing;
    this.needsFollowing = false;
    const { display } = getComputedStyle(host);
    const outer = host.firstElementChild as HTMLElement;
    const isApart = !!child && /absolute|fixed/.test(positionOf(outer, child.element));
    const hasContent = !child && (isOverlay || this.panel.firstChild || holdsContent(host));
    const { subject, isLoose } = this.attachment;
    // To hold one that the page has positioned would move it.
    const isPositioned = isLoose && !!subject && /absolute|fixed/.test(getComputedStyle(subject).position);
    // In a row or a grid, even a box of no size would be an item.
    const holds = (!!hasContent && !isPositioned) || (!!child && !isApart && /flex|grid/.test(display));
    this.#hold(holds, isOverlay);

    if (hasContent) {
      this.#wrapper.resetStyle("display:contents;");
      this.#panel.resetStyle("display:contents;pointer-events:inherit;");
      const depth = `z-index:${depthOf(subject, placing)};`;
      if (subject && isLoose) this.#coverSubject(subject, depth);
      else this.#frame.resetStyle(`inset:0;${depth}${cornersOf(getComputedStyle(host), 0)}`);
      this.needsFollowing = this.attachment.isMoving;
      return contentBox(this.frame);
    }
    if (!child) return this.#fillHost(isInSight);
    if (isInSight || this.panel.firstChild) this.#mirrorChild(child, outer, holds || display === "contents");
    return contentBox(child.element);
  }

  #hold(holds: boolean, isOverlay: boolean): void {
    this.#level = isOverlay ? OVERLAY_LEVEL : holds ? this.#level % OVERLAY_LEVEL || 1 : 0;
    adoptStyles(this.root, this.#level);
    if (this.#level !== 1 || getComputedStyle(this.host).position !== "static") return;
    this.#level = 2;
    adoptStyles(this.root, this.#level);
  }

  #coverSubject(subject: HTMLElement, depth: string): void {
    const style = getComputedStyle(subject);
    const [width, height] = borderBoxSize(subject, subject.getBoundingClientRect(), screenMatrix(subject));
    const transforms = TRANSFORMS.map((name) => `${name}:${style.getPropertyValue(name)};`).join("");
    const css = `width:${width.toFixed(2)}px;height:${height.toFixed(2)}px;${depth}${transforms}`;
    this.#frame.setStyle(css, style.position === "fixed" ? "fixed" : "absolute");
    this.#frame.moveOnto(subject);
  }

  #fillHost(isInSight: boolean): { width: number; height: number } {
    const style = getComputedStyle(this.host);
    const content = contentBox(this.host);
    const px = (side: string) => pxOf(style, `padding-${side}`);
    const isShown = this.host.getClientRects().length;
    const size = { width: content.width + px("left") + px("right"), height: content.height + px("top") + px("bottom") };
    if (isInSight) {
      const border = SIDES.map((side) => style.getPropertyValue(`border-${side}-width`)).join(" ");
      const box = `width:${size.width}px;height:${size.height}px;border:solid;border-width:${border};`;
      for (const mirror of [this.#wrapper, this.#panel]) mirror.resetStyle("display:contents;");
      this.#frame.setStyle(box + cornersOf(style, 0), "static");
      this.#frame.mirrorAnimations(undefined);
      this.#frame.moveOnto(this.host);
    }
    return isShown ? size : { width: 0, height: 0 };
  }

  #mirrorChild({ element, isFaded }: ChildMedia, outer: HTMLElement, isOutOfFlow: boolean): void {
    const style = getComputedStyle(element);
    const outerStyle = getComputedStyle(outer);
    const ownPosition = ({ position }: CSSStyleDeclaration, isFirst: boolean): string =>
      /absolute|fixed/.test(position)
        ? position
        : isFirst && isOutOfFlow
          ? "absolute"
          : position.replace("sticky", "relative");
    // What is out of the flow only for our sake still lies under the content.
    const depth = ({ position, zIndex }: CSSStyleDeclaration, isFirst: boolean): string =>
      isFirst && this.#level && position === "static" && zIndex === "auto" ? "z-index:-1;" : "";

    const isWrapped = outer !== element && outerStyle.display !== "contents";
    if (isWrapped) {
      const size = `width:${outer.offsetWidth}px;height:${outer.offsetHeight}px;`;
      const isBox = outerStyle.display !== "inline";
      const box = isBox ? `${sizeOf(outer)}overflow:${outerStyle.overflow.replace(/auto|scroll/g, "hidden")};` : size;
      const paintStyles =
        paintStylesOf(outerStyle) + (isBox ? "" : "transform:none;translate:none;rotate:none;scale:none;");
      this.#wrapper.setStyle(paintStyles + box + depth(outerStyle, true), ownPosition(outerStyle, true));
      this.needsFollowing = this.#wrapper.mirrorAnimations(outer);
      this.#wrapper.moveOnto(outer);
    } else {
      this.#wrapper.resetStyle("display:contents;");
    }

    const paintStyles = isFaded
      ? paintStylesOf(style).replace(/(;filter:[^;]*)opacity\(0\)/, "$1opacity(1)")
      : paintStylesOf(style);
    const corners = cornersOf(style, pxOf(style, "padding-top"));
    this.#frame.setStyle(
      paintStyles + sizeOf(element) + corners + depth(style, !isWrapped),
      ownPosition(style, !isWrapped),
    );
    this.frame.classList.toggle("whole", isFaded);
    if (this.#frame.mirrorAnimations(element)) this.needsFollowing = true;
    this.#frame.moveOnto(element);

    if (!this.panel.firstChild) return;
    const { width, height } = contentBox(element);
    const above = Math.max(Number(style.zIndex) || 0, Number(outerStyle.zIndex) || 0, 0);
    const place = isOutOfFlow || /absolute|fixed/.test(positionOf(outer, element)) ? "absolute" : "relative";
    this.#panel.setStyle(
      `width:${width}px;height:${height}px;z-index:${above};direction:${style.direction};${width ? "" : "display:none;"}`,
      place,
    );
    this.#panel.moveOnto(element);
  }
}

/** Light on an outline has to show. Other particles lie over a lone element unless the page raises that, and under a hero's words. */
function depthOf(subject: HTMLElement | undefined, { isInFront, followsOutline }: Placing): number {
  if (!isInFront || !(subject || followsOutline)) return -1;
  return 1 + ((subject && followsOutline && Number(getComputedStyle(subject).zIndex)) || 0);
}

export function holdsContent({ childNodes }: Element): boolean {
  return Array.prototype.some.call(childNodes, isContent);
}

/** That of the <picture>, if it is positioned and so holds the <img>. */
function positionOf(outer: Element, inner: Element): string {
  const { position } = getComputedStyle(outer);
  return position === "static" ? getComputedStyle(inner).position : position;
}

function sizeOf(element: HTMLElement): string {
  const { width, height } = contentBox(element);
  return `width:${width}px;height:${height}px;`;
}

/** The canvas is as round as the inside of the border and of this much padding. */
function cornersOf(style: CSSStyleDeclaration, paddingPx: number): string {
  const insetPx = paddingPx + pxOf(style, "border-top-width");
  const radii = CORNERS.map((corner) => radiiOf(style, corner));
  const inner = (radius = "0px"): string => (radius.endsWith("%") ? radius : `max(0px,${radius} - ${insetPx}px)`);
  return `--corners:${[0, -1].map((axis) => radii.map((pair) => inner(pair.at(axis))).join(" ")).join("/")};`;
}
