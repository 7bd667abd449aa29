// A box of ours that lies exactly on an element of the page, and takes no room. It is in the flow if the element is,
// so it is clipped, scrolled and stacked with it.

import { offsetFromMiddle, screenMatrix } from "../common/geometry.js";
import { toAttributeName } from "../common/values.js";

/** All that decides how a box is laid out, or that has no part in how a picture looks. */
const NOT_PAINT = new RegExp(
  "^(-webkit-)?(--|align|anchor|animation|aspect|background-clip|bottom|box-sizing|break|caret|clear|column|contain|" +
    "content|counter|cursor|direction|display|fill|flex|float|font|grid|height|hyph|inset|interactivity|justify|left|" +
    "line|list|margin|m(in|ax)-|object|order|over|pointer|position|resize|right|scroll|stroke|text|top|transition|" +
    "view|width|word|writing)|inline|block|-(start|end)\\b",
);
const CLOSE_ENOUGH_PX = 0.02;
const MAX_TRIES = 8;

let paintNames: string[] | undefined;

const KEYFRAME_FIELDS = ["offset", "computedOffset", "easing", "composite"];

/** Every property that changes how a box is painted, so that the browser does the same to ours. */
export function paintStylesOf(style: CSSStyleDeclaration): string {
  paintNames ??= [...style].filter((name) => !NOT_PAINT.test(name));
  return paintNames.map((name) => `${name}:${style.getPropertyValue(name)};`).join("");
}

export class MirrorBox {
  /** A float of no size. */
  readonly anchor: HTMLElement = Object.assign(document.createElement("div"), { className: "anchor" });
  readonly box: HTMLElement = this.anchor.appendChild(document.createElement("div"));
  #css: string | undefined;
  #offset = [0, 0] as [number, number];
  #animations: Animation[] = [];

  /** Sets its styles, and how it is positioned. */
  setStyle(css: string, position: string): void {
    const whole = `${css}position:${position}`;
    if (whole === this.#css) return;
    this.box.style.cssText = this.#css = whole;
    this.anchor.classList.toggle("idle", !/static|relative/.test(position));
    this.#move(0, 0);
  }

  /** Fills its parent, or leaves the place to what is in it. */
  resetStyle(css: string): void {
    this.#offset = [0, 0];
    this.setStyle(css, "absolute");
    this.mirrorAnimations(undefined);
  }

  /** Has the browser run an element's animations on the box too. Returns whether any has to be followed instead. */
  mirrorAnimations(element: Element | undefined): boolean {
    for (const animation of this.#animations.splice(0)) animation.cancel();
    const running = (element?.getAnimations() ?? []).filter(({ playState }) => playState === "running");
    if (!running.every(canBeMirrored)) return true;
    for (const original of running) {
      // In Chrome a true copy of the effect would send the page the original's events again.
      const source = original.effect as KeyframeEffect;
      const effect = new KeyframeEffect(this.box, source.getKeyframes(), source.getTiming());
      const mirror = new Animation(effect, original.timeline);
      mirror.playbackRate = original.playbackRate;
      mirror.currentTime = original.currentTime;
      original.ready.then(
        ({ startTime }) => {
          if (mirror.playState !== "idle") mirror.startTime = startTime;
        },
        () => {},
      );
      this.#animations.push(mirror);
    }
    return false;
  }

  /** Both have the same transforms, so their middles meet on the screen exactly when they do in the layout. */
  moveOnto(referenceElement: Element): void {
    const { x, y, width, height } = referenceElement.getBoundingClientRect();
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const own = this.box.getBoundingClientRect();
      const miss = Math.hypot(x + width / 2 - own.x - own.width / 2, y + height / 2 - own.y - own.height / 2);
      if (miss < CLOSE_ENOUGH_PX) return;
      const matrix = screenMatrix(this.anchor).scale(Number(getComputedStyle(this.box).zoom) || 1);
      const offset = offsetFromMiddle(own, x + width / 2, y + height / 2, matrix);
      // A box that is scaled to nothing is nowhere, until it grows.
      if (!Number.isFinite(offset.x + offset.y) || Math.hypot(offset.x, offset.y) < CLOSE_ENOUGH_PX) return;
      this.#move(offset.x, offset.y);
    }
  }

  #move(right: number, down: number): void {
    const [left, top] = this.#offset;
    this.#offset = [left + right, top + down];
    this.box.style.margin = `${top + down}px 0 0 ${left + right}px`;
  }
}

/** It changes only paint, and gives every value itself: the box has no values of the page's to start from or add to. */
function canBeMirrored({ effect }: Animation): boolean {
  const frames = (effect as KeyframeEffect).getKeyframes();
  const names = frames.flatMap(Object.keys).filter((name) => !KEYFRAME_FIELDS.includes(name));
  const isGivenAt = (offset: number, name: string): boolean =>
    frames.some((frame) => frame.computedOffset === offset && name in frame);
  const isPaint = (name: string): boolean => !NOT_PAINT.test(toAttributeName(name)) && !/padding|Width/.test(name);
  return (
    (effect as KeyframeEffect).composite === "replace" &&
    names.every((name) => isPaint(name) && isGivenAt(0, name) && isGivenAt(1, name))
  );
}
