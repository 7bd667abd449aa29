import { checkElement, checkOptions } from "../common/arguments.js";
import { emitError, failure, logError } from "../common/errors.js";
import { selfAndAncestors } from "../common/flat-tree.js";
import { isInViewport, viewportOf } from "../common/geometry.js";
import type { DissolveOptions, MoteFxElement, Values } from "../common/types.js";
import { readNumber } from "../common/values.js";
import { RESPONSE_MS, waitAtMost } from "../common/waiting.js";
import { prefersReducedMotion } from "../dom/page-state.js";
import { LayerState } from "../layers/layer-state.js";
import { OVERLAY } from "../layout/styles.js";
import { loadCapture } from "../sources/load.js";
import { closeGap } from "./collapse.js";

const MAX_DURATION_S = 60;
const LONGEST_FADE_MS = 400;

const running = new WeakMap<HTMLElement, AbortController>();
/** The inline `display` that each collapsed element had. */
const displays = new WeakMap<HTMLElement, string>();

/** Turns an element to dust in place, and resolves when it is hidden. */
export async function dissolve(element: HTMLElement, options?: DissolveOptions): Promise<void> {
  checkElement("dissolve", element);
  const { duration = 1.5, preset = "dust", params, reverse, collapse, signal } = checkOptions("dissolve", options);
  if (readNumber("duration", duration, 0) > MAX_DURATION_S) {
    throw failure("limit", `A duration of ${duration} is past the limit of ${MAX_DURATION_S}. It is in seconds.`);
  }
  const layerState = new LayerState(() => {}, element);
  layerState.setAttribute("effect", "explode");
  layerState.setAttribute("preset", preset);
  layerState.set(params ?? {});
  if (layerState.problem()) throw layerState.problem();
  // A second call on the same element takes over, and the first resolves.
  running.get(element)?.abort();
  const run = new AbortController();
  running.set(element, run);
  signal?.addEventListener("abort", () => run.abort(), run);

  const { style } = element;
  const before = { visibility: style.visibility, display: style.display, hidden: element.hidden };
  if (reverse) {
    style.visibility = "";
    style.display = displays.get(element) ?? before.display;
    element.hidden = false;
  }
  const { opacity, visibility } = getComputedStyle(element);
  if (reverse && visibility !== "visible") style.visibility = "visible";
  const box = element.getBoundingClientRect();
  const isInView = box.width * box.height > 0 && isInViewport(element) && !document.hidden;
  if (isInView && !prefersReducedMotion() && customElements.get("mote-fx")) {
    // The element fades under its own copy, which hides whatever the copy lacks.
    const direction = reverse ? "reverse" : "normal";
    const fade = element.animate(
      { opacity: [opacity, "0", "0"], offset: [0, 0.08, 1] },
      { duration: Math.max(duration, 0) * 1000, direction, fill: "both" },
    );
    fade.pause();
    run.signal.addEventListener("abort", () => fade.cancel());
    if (collapse) closeGap(element, fade, run.signal);
    await play(element, fade, opacity, layerState.values(), { ...params }, run.signal).catch(() => {});
  }
  const wasOvertaken = run.signal.aborted;
  run.abort();
  if (signal?.aborted) {
    style.visibility = before.visibility;
    style.display = before.display;
    element.hidden = before.hidden;
    throw signal.reason;
  }
  if (reverse) displays.delete(element);
  if (wasOvertaken || reverse) return;
  if (collapse) displays.set(element, displays.get(element) ?? before.display);
  hide(element, collapse);
}

/** At once, whatever the page's rules and transitions. */
function hide(element: HTMLElement, collapses?: boolean): void {
  element.style.setProperty("visibility", "hidden", "important");
  if (collapses) element.style.setProperty("display", "none", "important");
  // The end of one element's transition starts those of its children.
  const showing = (): Animation | undefined =>
    element
      .getAnimations({ subtree: true })
      .find((each) => (each as CSSTransition).transitionProperty === "visibility");
  while (showing()) showing()?.finish();
}

/** A picture's own pixels are all that shows of it, unless CSS decorates it, or a corner is cut off or covered. */
function isBare(element: HTMLElement, { left, top, right, bottom }: DOMRect): boolean {
  const { filter, boxShadow, maskImage, borderWidth, padding, objectPosition } = getComputedStyle(element);
  const shows = (x: number, y: number): boolean =>
    y < 0 || y > viewportOf(element).height || (element.getRootNode() as Document).elementFromPoint(x, y) === element;
  return (
    /^(none|0px|50%|,| )*$/.test(`${[filter, boxShadow, maskImage, borderWidth, padding, objectPosition]}`) &&
    shows(left + 1, top + 1) &&
    shows(right - 1, bottom - 1)
  );
}

/** Plays `fade`, with dust over it if that can be had. Rejects if nothing can be drawn, or once `signal` has taken it away. */
async function play(
  element: HTMLElement,
  fade: Animation,
  opacity: string,
  values: Values,
  params: object,
  signal: AbortSignal,
): Promise<void> {
  const tag = document.createElement("mote-fx") as MoteFxElement;
  const effect = fade.effect as KeyframeEffect;
  const { body } = element.ownerDocument;
  const isMedia = element.matches("img,video,canvas");
  const follow = (box: DOMRect): void => {
    if (!body.isConnected) tag.remove();
    if (!tag.isConnected) return;
    const { x, y } = element.getBoundingClientRect();
    if (element.isConnected) tag.style.translate = `${x - box.x}px ${y - box.y}px`;
    tag.set({ progress: effect.getComputedTiming().progress ?? 1 });
    requestAnimationFrame(() => follow(box));
  };
  const prepare = async (): Promise<boolean> => {
    const box = element.getBoundingClientRect();
    const bare = [element, box, box] as const;
    const capture = async () => (await loadCapture()).captureInView(element, isMedia, signal);
    // A picture needs no capture, so where it cannot have one it goes without its decoration.
    const [source, area, corner] = await (!isMedia
      ? capture()
      : isBare(element, box)
        ? bare
        : capture().catch(() => bare));
    // It may have given up waiting.
    if (fade.playState !== "paused") return false;
    const { x, y, width, height } = area;
    const fit = (source === element && getComputedStyle(element).objectFit.match(/cover|contain/)?.[0]) || "fill";
    Object.assign(tag, { effect: "explode", fit, source, quality: "full", popover: "manual", ariaHidden: true });
    tag.set({ ...scaled(values, width, height), ...params });
    const faintness = [...selfAndAncestors(element)].slice(1).map((each) => `*${getComputedStyle(each).opacity}`);
    tag.style.cssText = `all:initial;${OVERLAY}left:${x}px;top:${y}px;width:${width}px;height:${height}px;opacity:calc(${opacity}${faintness.join("")})`;
    tag.addEventListener("error", (event) => event.preventDefault());
    // Beside the body, it is not in a copy of the page that is kept for the Back button.
    body.after(tag);
    // The top layer is above any dialog that the element may be in.
    tag.showPopover?.();
    follow(corner);
    return tag.ready.then(() => true);
  };
  signal.addEventListener("abort", () => tag.remove());
  const hasDust = await waitAtMost(RESPONSE_MS, prepare(), signal).catch((error) => {
    if (signal.aborted || error.code === "no-webgl2") throw error;
    // A picture's `error` event would tell the page that the picture is broken.
    if (isMedia) logError(error);
    else emitError(element, error);
  });
  if (!hasDust) {
    tag.remove();
    effect.setKeyframes({ opacity: [opacity, "0"] });
    effect.updateTiming({ duration: Math.min(effect.getTiming().duration as number, LONGEST_FADE_MS) });
  }
  signal.throwIfAborted();
  fade.play();
  await fade.finished;
}

/** Distances are in short sides, so a line of text needs more of them than a picture does. */
function scaled(values: Values, width: number, height: number): Values {
  const reach = Math.min(Math.max(130 / Math.min(width, height), 0.35), 3);
  const scales = {
    count: Math.min((width * height) / 250_000, 1),
    size: 1.15,
    wind: reach * 1.5,
    spread: reach * 1.3,
    gravity: reach * 3,
  };
  const own = Object.entries(scales).map(([name, scale]) => [name, (values[name] as number) * scale]);
  return { ...values, ...Object.fromEntries(own), bleed: reach * 1.1, background: "#0000", pointer: 0 };
}
