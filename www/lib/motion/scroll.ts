// Scrolling that an element's own box does not tell: a pinned section, a target, and pages that scroll by transform.

import { selfAndAncestors } from "../common/flat-tree.js";
import { contentBox, pxOf } from "../common/geometry.js";
import { isSameList } from "../common/lists.js";
import { rangeOf, type Scrollport, scrollPosition, scrollportsOf, scrolls } from "../dom/scrolling.js";

/** A sequence that is neither pinned nor given a target runs while its middle crosses this much of the view. */
const CROSSING = 0.6;
const LISTENING = { passive: true };

export class Scroll {
  /** How many transitions are moving it, which tell of no frame. */
  #transitions = 0;
  #watched: HTMLElement[] = [];
  #pin: { sizes: string; offsetPx: number } | undefined;
  readonly #observer = new MutationObserver(() => this.wake());

  constructor(private readonly wake: () => void) {}

  get isGliding(): boolean {
    return this.#transitions > 0;
  }

  /** Hears of all that could move these. */
  watch(elements: readonly Element[]): void {
    const around = [...new Set(elements.flatMap((element) => [...selfAndAncestors(element)]))];
    if (isSameList(around, this.#watched)) return;
    this.#observer.disconnect();
    for (const type of ["scroll", "transitionrun"]) {
      for (const old of this.#watched) old.removeEventListener(type, this);
      for (const next of around) next.addEventListener(type, this, LISTENING);
    }
    for (const next of around) this.#observer.observe(next, { attributeFilter: ["style", "class"] });
    this.#watched = around;
  }

  handleEvent({ type, target, currentTarget }: Event): void {
    if (type === "transitionrun" && target === currentTarget) {
      const runs = (target as Element).getAnimations().filter((animation) => "transitionProperty" in animation);
      this.#transitions++;
      Promise.allSettled(runs.map(({ finished }) => finished)).then(() => {
        this.#transitions--;
        this.wake();
      });
    }
    this.wake();
  }

  /** From 0 to 1 over the range that drives it, and below 0 on the way there. */
  position(element: HTMLElement, target: Element | undefined, isSequence: boolean): number {
    const [own, ...sideways] = scrollportsOf(target ?? element);
    const upright = movedPort(target ?? element, own);
    const pinned = target ? undefined : this.#pinned(element, upright);
    if (pinned !== undefined || !(target || isSequence))
      return pinned ?? scrollPosition(element, [upright, ...sideways]);
    const port = sideways[0] ?? upright;
    const [start, length] = port.spanOf(target ?? element);
    if (target) return along(port.size - start, port.size + length, port);
    return along((port.size * (1 + CROSSING)) / 2 - start - length / 2, port.size * CROSSING, port);
  }

  #pinned(element: HTMLElement, port: Scrollport): number | undefined {
    const styled = [...selfAndAncestors(element)].map((each) => ({ each, style: getComputedStyle(each) }));
    const at = styled.findIndex(({ style }) => style.position === "sticky" && style.top !== "auto");
    const sticky = styled[at];
    const holder = styled.slice(at + 1).find(({ style }) => style.display !== "contents")?.each;
    if (!sticky || !holder) return;
    const content = contentBox(holder);
    const outer = holder.getBoundingClientRect();
    const holderTop = outer.top - (holder === holder.ownerDocument.scrollingElement ? 0 : holder.scrollTop);
    const holderStart = port.spanOf(holder)[0] + holderTop - outer.top;
    const sizes = `${[content.width, content.height, sticky.each.offsetHeight]}`;
    if (sizes !== this.#pin?.sizes) this.#pin = { sizes, offsetPx: restingTop(sticky.each) - holderTop };
    // In a scroller it is pinned for all of that one's content.
    const bottom = scrolls(holder) ? holder.scrollHeight : content.top + content.height;
    const transitionTo = bottom - pxOf(sticky.style, "margin-bottom") - sticky.each.offsetHeight - this.#pin.offsetPx;
    const inset = pxOf(sticky.style, "top") * (sticky.style.top.endsWith("%") ? port.size / 100 : 1);
    return transitionTo >= 1 ? along(inset - holderStart - this.#pin.offsetPx, transitionTo, port) : undefined;
  }
}

/** Where a sticky element would be if it did not stick. An animation asks that with no change to the page's markup. */
function restingTop(element: HTMLElement): number {
  const loosening = element.animate({ top: ["auto", "auto"], bottom: ["auto", "auto"] }, { fill: "both" });
  const { top } = element.getBoundingClientRect();
  loosening.cancel();
  return top;
}

/** How far `passedPx` is along a range, or along as much of it as the page can scroll through. */
function along(passedPx: number, lengthPx: number, port: Scrollport): number {
  const first = Math.max(passedPx - port.passed, 0);
  const last = Math.min(passedPx + port.left, lengthPx);
  // A scroll position may be a fraction of a pixel short of its end.
  if (passedPx < first + 1) return Math.min(Math.max(Math.trunc(passedPx - first) / (port.size / 2), -1), 0);
  return passedPx > last - 1 ? 1 : (passedPx - first) / (last - first);
}

/** A smooth-scrolling library moves one tall element by a transform, and that is then the page. */
function movedPort(element: Element, own: Scrollport): Scrollport {
  for (const movedPage of [...selfAndAncestors(element)].slice(1)) {
    if (scrolls(movedPage)) break;
    const { transform, translate } = getComputedStyle(movedPage);
    if (transform === "none" && translate === "none") continue;
    // Where nothing really scrolls, it may be seen through a box that clips it.
    const [, frame] = selfAndAncestors(movedPage);
    const isFrame =
      frame && frame !== frame.ownerDocument.body && /hidden|clip/.test(getComputedStyle(frame).overflowY);
    const [frameStart, size] = isFrame && rangeOf(own) < 1 ? own.spanOf(frame) : [0, own.size];
    const spanOf: Scrollport["spanOf"] = (each) => {
      const [start, length] = own.spanOf(each);
      return [start - frameStart, length];
    };
    const passed = -spanOf(movedPage)[0];
    const range = movedPage.scrollHeight - size;
    if (range > 0)
      return { size, passed: Math.max(passed, own.passed), left: Math.max(range - passed, own.left), spanOf };
  }
  return own;
}
