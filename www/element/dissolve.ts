import { loadPart } from "./engine/wasm-file.js";
import { failure } from "./errors.js";
import { readNumber } from "./look/values.js";
import { prefersReducedMotion } from "./player/page.js";
import type { DissolveOptions, MoteFxElement, Source } from "./types.js";
import { delay } from "./waiting.js";

const MAX_DURATION_S = 60;
/** An effect that is not up by then is not worth making the user wait for. */
const PATIENCE_MS = 3000;

const running = new WeakMap<HTMLElement, AbortController>();

/** Turns an element to dust in place, and resolves when it is hidden. It keeps its place in the layout. */
export async function dissolve(
  element: HTMLElement,
  { duration = 1.5, reverse, signal }: DissolveOptions = {},
): Promise<void> {
  if (readNumber("duration", duration, 0) > MAX_DURATION_S) {
    throw failure("limit", `A duration of ${duration} is past the limit of ${MAX_DURATION_S}. It is in seconds.`);
  }
  signal?.throwIfAborted();
  // A second call on the same element takes over, and the first resolves.
  running.get(element)?.abort();
  const run = new AbortController();
  running.set(element, run);
  const stop = (): void => run.abort();
  signal?.addEventListener("abort", stop);

  const { style } = element;
  const before = [style.visibility, element.hidden] as const;
  if (reverse) {
    element.hidden = false;
    style.visibility = "hidden";
  }
  const box = element.getBoundingClientRect();
  const isInView = box.width * box.height > 0 && box.bottom > 0 && box.top < innerHeight && !document.hidden;
  if (isInView && !prefersReducedMotion() && customElements.get("mote-fx")) {
    await playDust(element, box, Math.max(duration, 0) * 1000, !!reverse, run.signal);
  }
  signal?.removeEventListener("abort", stop);
  if (signal?.aborted) {
    [style.visibility, element.hidden] = before;
    throw signal.reason;
  }
  if (run.signal.aborted) return;
  style.visibility = reverse ? "" : "hidden";
  if (reverse && getComputedStyle(element).visibility !== "visible") style.visibility = "visible";
}

async function playDust(
  element: HTMLElement,
  box: DOMRect,
  durationMs: number,
  reverse: boolean,
  signal: AbortSignal,
): Promise<void> {
  const stopped = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
  const patience = delay(PATIENCE_MS);
  const inTime = <Result>(work: Promise<Result>): Promise<Result | undefined> =>
    Promise.race([work, patience, stopped]).catch(() => {}) as Promise<Result | undefined>;
  const source = element.matches("img,video,canvas")
    ? (element as Source)
    : (await inTime(loadPart("capture.js", () => import("../capture/index.js"))))?.paintElement(element, box);
  if (!source) return;
  const tag = createDust(element, source, box, reverse);
  const isReady = await inTime(tag.ready.then(() => true));
  if (isReady) {
    // The element fades under its own copy, which hides what the copy lacks, such as shadows.
    const { opacity } = getComputedStyle(element);
    const keyframes = {
      opacity: [opacity, "0", "0"],
      visibility: ["visible", "visible", "visible"],
      offset: [0, 0.08, 1],
    };
    const timeline = element.animate(keyframes, {
      duration: durationMs,
      direction: reverse ? "reverse" : "normal",
      fill: "forwards",
    });
    const follow = (): void => {
      if (!tag.isConnected) return;
      const { x, y } = element.getBoundingClientRect();
      if (element.isConnected) tag.style.translate = `${x - box.x}px ${y - box.y}px`;
      tag.set({ progress: timeline.effect?.getComputedTiming().progress ?? 1 });
      requestAnimationFrame(follow);
    };
    follow();
    await Promise.race([timeline.finished.catch(() => {}), stopped]);
    timeline.cancel();
  }
  tag.remove();
}

function createDust(element: HTMLElement, source: Source, box: DOMRect, reverse: boolean): MoteFxElement {
  const tag = document.createElement("mote-fx") as MoteFxElement;
  const { x, y, width, height } = box;
  const fit = source === element && getComputedStyle(element).objectFit.match(/cover|contain/)?.[0];
  Object.assign(tag, {
    effect: "explode",
    preset: "dust",
    fit: fit || "fill",
    source,
    quality: "full",
    popover: "manual",
    ariaHidden: true,
  });
  // Distances are in short sides, so a line of text needs more of them than a picture does.
  const reach = Math.min(Math.max(130 / Math.min(width, height), 0.35), 3);
  const count = Math.min(width * height * 0.6, 150_000);
  tag.set({
    progress: Number(reverse),
    count,
    size: 1.3,
    bleed: reach * 1.1,
    wind: reach * 0.45,
    spread: reach * 0.45,
    gravity: Math.max(reach * -0.9, -2),
    pointer: 0,
  });
  tag.style.cssText = `all:initial;position:fixed;left:${x}px;top:${y}px;width:${width}px;height:${height}px;z-index:2147483647;pointer-events:none`;
  tag.addEventListener("error", (event) => event.preventDefault());
  document.body.append(tag);
  // The top layer is above any dialog that the element may be in.
  tag.showPopover?.();
  return tag;
}
