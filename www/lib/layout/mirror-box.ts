// A box of ours that lies exactly on an element of the page, and takes no room. It is in the flow if the element is,
// so it is clipped, scrolled and stacked with it.

import { screenMatrix, stepFromMiddle } from "../common/geometry.js";

/** All that decides how a box is laid out, or that has no part in how a picture looks. */
const NOT_LOOKS = new RegExp(
  "^(-webkit-)?(--|align|anchor|animation|aspect|background-clip|bottom|box-sizing|break|caret|clear|column|contain|" +
    "content|counter|cursor|direction|display|fill|flex|float|font|grid|height|hyph|inset|interactivity|justify|left|" +
    "line|list|margin|m(in|ax)-|object|order|over|pointer|position|resize|right|scroll|stroke|text|top|transition|" +
    "view|width|word|writing)|inline|block|-(start|end)\\b",
);
const CLOSE_ENOUGH_PX = 0.02;
const MAX_TRIES = 8;

let lookNames: string[] | undefined;

/** Every property that changes how a box is painted, so that the browser does the same to ours. */
export function looksOf(style: CSSStyleDeclaration): string {
  lookNames ??= [...style].filter((name) => !NOT_LOOKS.test(name));
  return lookNames.map((name) => `${name}:${style.getPropertyValue(name)};`).join("");
}

export class Twin {
  /** A float of no size. */
  readonly anchor: HTMLElement = Object.assign(document.createElement("div"), { className: "anchor" });
  readonly box: HTMLElement = this.anchor.appendChild(document.createElement("div"));
  #css: string | undefined;
  #offset = [0, 0] as [number, number];

  /** Sets its styles, and how it is positioned. */
  dress(css: string, position: string): void {
    const whole = `${css}position:${position}`;
    if (whole === this.#css) return;
    this.box.style.cssText = this.#css = whole;
    this.anchor.classList.toggle("idle", !/static|relative/.test(position));
    this.#move(0, 0);
  }

  /** Fills its parent, or leaves the place to what is in it. */
  undress(css: string): void {
    this.#offset = [0, 0];
    this.dress(css, "absolute");
  }

  /** Both have the same transforms, so their middles meet on the screen exactly when they do in the layout. */
  moveOnto(model: Element): void {
    const { x, y, width, height } = model.getBoundingClientRect();
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const own = this.box.getBoundingClientRect();
      const miss = Math.hypot(x + width / 2 - own.x - own.width / 2, y + height / 2 - own.y - own.height / 2);
      if (miss < CLOSE_ENOUGH_PX) return;
      const matrix = screenMatrix(this.anchor).scale(Number(getComputedStyle(this.box).zoom) || 1);
      const step = stepFromMiddle(own, x + width / 2, y + height / 2, matrix);
      // A box that is scaled to nothing is nowhere, until it grows.
      if (!Number.isFinite(step.x + step.y) || Math.hypot(step.x, step.y) < CLOSE_ENOUGH_PX) return;
      this.#move(step.x, step.y);
    }
  }

  #move(right: number, down: number): void {
    const [left, top] = this.#offset;
    this.#offset = [left + right, top + down];
    this.box.style.margin = `${top + down}px 0 0 ${left + right}px`;
  }
}
