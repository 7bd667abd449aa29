// Closes the gap that a dissolving element leaves. It keeps its size, and a margin takes its room away.

/** The share of the run for which the gap stays whole. Most of the dust has left by then. */
const HOLD = 0.45;
const EASING = "cubic-bezier(.45, 0, .2, 1)";
/** More than this is no gap, but the next thing going to another row. */
const WIDEST_GAP_PX = 120;
const SETTLE_MS = 200;
/** Only so many of the elements after it are eased over what a margin cannot do. */
const MOST_FOLLOWERS = 100;

/** It keeps in step with `timeline`, which may yet be paused, until `signal` aborts. */
export function closeGap(element: HTMLElement, timeline: Animation, signal: AbortSignal): void {
  if (signal.aborted || /absolute|fixed/.test(getComputedStyle(element).position)) return;
  const [name, from, to] = marginToClose(element);
  const closing = element.animate([
    { [name]: `${from}px` },
    { [name]: `${from}px`, offset: HOLD, easing: EASING },
    { [name]: `${to}px` },
  ]);
  closing.pause();
  const isGoing = timeline.effect?.getTiming().direction === "normal";
  const follow = (): void => {
    if (signal.aborted) return;
    closing.effect?.updateTiming(timeline.effect?.getTiming() as OptionalEffectTiming);
    closing.currentTime = timeline.currentTime;
    requestAnimationFrame(follow);
  };
  follow();
  signal.addEventListener("abort", () => {
    const before = followersOf(element).map((follower) => [follower, follower.getBoundingClientRect()] as const);
    closing.cancel();
    // By then the element is gone.
    if (isGoing) queueMicrotask(() => settle(before));
  });
}

/** The margin on the side where the next thing lies, and the values at which it takes all of its room and none. */
function marginToClose(element: HTMLElement): [name: string, from: number, to: number] {
  const style = getComputedStyle(element);
  const parent = element.parentElement ?? element;
  const { display, flexDirection } = getComputedStyle(parent);
  const isInRow = display.includes("flex") ? flexDirection.startsWith("row") : style.display.startsWith("inline");
  const name = isInRow ? "marginInlineEnd" : "marginBottom";
  const from = Number.parseFloat(style[name]) || 0;
  const box = element.getBoundingClientRect();
  const [next] = followersOf(element);
  // Margins may collapse into each other, and a parent may add a gap, so the room is measured and not worked out.
  const extent = (): number => {
    const around = parent.getBoundingClientRect();
    const after = next?.getBoundingClientRect();
    if (isInRow)
      return after ? (style.direction === "rtl" ? around.right - after.right : after.left - around.left) : around.width;
    return after && !flexDirection.endsWith("reverse")
      ? after.top - around.top + parent.scrollTop
      : parent.scrollHeight;
  };
  const guess = from - (isInRow ? box.width : box.height);
  const gone = measureWith(element, { position: "fixed", width: style.width, height: style.height }, extent);
  const nearly = measureWith(element, { [name]: `${guess}px` }, extent);
  return [name, from, guess - Math.min(Math.max(nearly - gone, 0), WIDEST_GAP_PX)];
}

/** An animation sets off none of the page's transitions or observers. */
function measureWith(element: HTMLElement, frame: Keyframe, read: () => number): number {
  const scrolls = scrollsAround(element);
  const trial = element.animate([frame, frame], { fill: "both" });
  const measured = read();
  trial.cancel();
  // A shorter page may have been scrolled back meanwhile.
  for (const [scroller, top] of scrolls)
    if (scroller.scrollTop !== top) scroller.scrollTo({ top, behavior: "instant" });
  return measured;
}

function scrollsAround({ parentElement }: Element): [Element, number][] {
  return parentElement ? [[parentElement, parentElement.scrollTop], ...scrollsAround(parentElement)] : [];
}

function followersOf(element: Element): Element[] {
  const followers = [];
  for (let next = element.nextElementSibling; next && followers.length < MOST_FOLLOWERS; next = next.nextElementSibling)
    if (next.getClientRects().length) followers.push(next);
  return followers;
}

/** In a grid, or where a row wraps, things move to other places as the element goes. They glide there. */
function settle(before: readonly (readonly [Element, DOMRect])[]): void {
  const moves = before.map(([follower, { x, y }]) => {
    const now = follower.getBoundingClientRect();
    return [follower, x - now.x, y - now.y] as const;
  });
  for (const [follower, x, y] of moves)
    if (Math.hypot(x, y) > 1)
      follower.animate(
        { translate: [`${x}px ${y}px`, "0 0"] },
        { duration: SETTLE_MS, easing: "ease-out", composite: "add" },
      );
}
